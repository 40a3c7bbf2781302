package dialogue

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

const (
	maxLayout = 9
	firstSlot = 20 // layout n paints on slot firstSlot + n
	// maxGlyphs bounds the glyphs of a page, and of a string.
	maxGlyphs = 1 << 16
)

// layout is a place for text. Its flow and its glyphs count from its origin.
type layout struct {
	text.Flow
	slot      components.Slot
	size      image.Point // zero until it is defined
	overhang  int         // by which the surface is wider, for a closing mark
	origin    image.Point
	top       int // the y at which a page starts
	handles   components.Range
	indicator indicator

	align     alignment
	loop      loop
	lines     lineImages
	glyphs    []glyph
	row       int
	widths    []int // of each row
	rowsShown int
	later     bool
	site      vm.Site
	shown     int
	painted   bool
}

func (s *Service) layoutHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.DefineLayout:    s.defineLayout,
		opcode.SetLayoutOrigin: vm.Always(func(m *vm.Machine) { s.layout(m).origin = point(m, 1) }),
		opcode.SetCursor:       vm.Always(func(m *vm.Machine) { s.layout(m).MoveTo(point(m, 1)) }),
		opcode.SetLayoutBounds: vm.Always(func(m *vm.Machine) { s.layout(m).Bound = point(m, 1) }),
		opcode.SetResetCursor: vm.Always(func(m *vm.Machine) {
			l, start := s.layout(m), point(m, 1)
			l.Margin, l.top = start.X, start.Y
		}),
		opcode.SetLayoutHandles: vm.Always(func(m *vm.Machine) {
			s.numbered(m.Int(0)).handles = components.Range{First: components.Handle(m.Int(1)), Count: m.Int(2)}
		}),
		opcode.SelectLayout:  vm.Always(func(m *vm.Machine) { s.current = m.Int(0) }),
		opcode.Newline:       vm.Always(func(m *vm.Machine) { m.Charge(objectSteps); s.newline(s.layout(m)) }),
		opcode.Page:          s.newPage,
		opcode.PublishLayout: s.publish,
	}
}

func point(m *vm.Machine, first int) image.Point {
	return image.Pt(int(m.Int(first)), int(m.Int(first+1)))
}

// layout returns the layout that the first operand names.
func (s *Service) layout(m *vm.Machine) *layout {
	if n := m.Int(0); n != 0 {
		return s.numbered(n)
	}
	return s.numbered(s.current)
}

func (s *Service) numbered(n int32) *layout {
	if n < 0 || n > maxLayout {
		n = 0
	}
	return &s.layouts[n]
}

// prepareScene lays layout 1 across the foot of the canvas and gives every
// layout handles above all others. The surface waits for the first text, so
// that a scene without any has slot 21 to itself.
func (s *Service) prepareScene() {
	for n := 1; n <= maxLayout; n++ {
		s.layouts[n].handles = components.Range{First: components.Handle(math.MaxInt32 - n*maxGlyphs + 1), Count: maxGlyphs}
	}
	const oneLine, fourLines = 32, 150
	canvas := s.world.Config.Size
	size := image.Pt(canvas.X, max(canvas.Y/4, min(canvas.Y/2, fourLines), min(canvas.Y, oneLine)))
	margin := image.Pt(size.X/25, min(size.Y/8, 16))
	l := &s.layouts[1]
	l.size, l.origin, l.top = size, image.Pt(0, canvas.Y-size.Y), margin.Y
	l.Flow = text.Flow{Cursor: margin, Margin: margin.X, Bound: image.Pt(size.X-margin.X, size.Y)}
	s.style.pen.Effect, s.style.pen.Offset = text.Outlined, image.Pt(1, 1)
}

func (s *Service) defineLayout(m *vm.Machine) error {
	l, size := s.layout(m), point(m, 1)
	if l == &s.layouts[0] {
		m.Warnf("layouts go from 1 to %d; this one is not defined", maxLayout)
		return nil
	}
	if err := surface.CheckSize(size); err != nil {
		return err
	}
	l.Flow, l.size, l.origin, l.top = text.Flow{Bound: size}, size, point(m, 3), 0
	s.history.StartPage(l.number())
	return s.wipe(m, l)
}

func (l *layout) number() int32 { return int32(l.slot - firstSlot) }

func (l *layout) surfaceSize() image.Point { return l.size.Add(image.Pt(l.overhang, 0)) }

// wipe gives a layout a clear surface without glyphs.
func (s *Service) wipe(m *vm.Machine, l *layout) error {
	l.glyphs, l.shown, l.painted = l.glyphs[:0], 0, true
	l.row, l.rowsShown, l.widths = 0, 0, l.widths[:0]
	l.overhang = 0
	return s.createSurface(m, l)
}

func (s *Service) createSurface(m *vm.Machine, l *layout) error {
	if s.config.Skim {
		return nil
	}
	if m.Charge(int64(l.size.X) * int64(l.size.Y) / pixelsPerStep); m.Err() != nil {
		return nil
	}
	return s.surfaces.Create(l.slot, l.surfaceSize().X, l.size.Y, surface.Texture)
}

func (s *Service) newPage(m *vm.Machine) error {
	l := s.layout(m)
	s.skip.page, s.skip.wasRead = m.Site(), s.read[m.Site()]
	if s.wait.layout == l {
		s.stopIndicator(l)
	}
	s.eraseText(l)
	s.history.StartPage(l.number())
	l.Cursor, l.row = image.Pt(l.Margin, l.top), 0
	if !l.painted {
		return nil
	}
	return s.wipe(m, l)
}

func (s *Service) publish(m *vm.Machine) error {
	l := s.layout(m)
	shown := l.shown
	s.eraseText(l)
	s.show(m, l, shown, settled)
	if l.indicator.running {
		s.startIndicator(m, l)
	}
	return s.world.Err()
}
