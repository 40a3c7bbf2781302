package dialogue

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/surface"
)

// reveal is the state of the string that is appearing.
type reveal struct {
	layout *layout
	since  components.Millis // the last glyph
	rushed bool              // by a press, until the next wait

	inBlock, heldBack bool

	fade    int32 // the length of the last glyph's fade
	fadedAt components.Millis
}

// glyph is what one object shows of a layout's surface.
type glyph struct {
	part       image.Rectangle
	row, width int
	ruby, none bool
}

type alignment struct{ mode, x int32 }

type loop struct {
	on    bool
	pause components.Millis
	since components.Millis
}

type lineImages struct {
	described bool
	handles   components.Range
	at        image.Point
	part      components.Surface
	color     components.Color
	fade      components.Fade
}

// settled stands for no fade at all, not even that of a line image.
const settled = -1

func (s *Service) revealHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Text: s.showText, opcode.RubyText: s.showText,
		opcode.BeginTextBlock: vm.Always(func(*vm.Machine) { s.reveal.inBlock, s.reveal.heldBack = true, false }),
		opcode.EndTextBlock: func(m *vm.Machine) error {
			r := &s.reveal
			if !m.Resumed() {
				heldBack := r.heldBack
				r.inBlock, r.heldBack, r.since = false, false, s.world.Now()
				if !heldBack {
					return nil
				}
			}
			return s.goOn(m)
		},
		opcode.LoopText: vm.Always(func(m *vm.Machine) {
			s.layout(m).loop = loop{on: m.Int(1)&1 != 0, pause: components.Millis(max(m.Int(2), 0)), since: s.world.Now()}
		}),
		opcode.RewindText:   vm.Always(func(m *vm.Machine) { s.eraseText(s.layout(m)) }),
		opcode.SetAlignment: vm.Always(func(m *vm.Machine) { s.layout(m).align = alignment{m.Int(1), m.Int(2)} }),
		opcode.SetLineImages: func(m *vm.Machine) error {
			slot, lines := components.Slot(m.Int(3)), &s.layout(m).lines
			if err := surface.CheckSlot(slot); err != nil {
				return err
			}
			*lines = lineImages{
				described: true, handles: lines.handles, at: point(m, 1), color: components.Color{ARGB: components.White},
				part: components.Surface{Slot: slot, Source: components.Rect{X: m.Int(4), Y: m.Int(5), W: m.Int(6), H: m.Int(7)}},
			}
			return nil
		},
		opcode.SetLineImageHandles: vm.Always(func(m *vm.Machine) {
			s.numbered(m.Int(0)).lines.handles = components.Range{First: components.Handle(m.Int(1)), Count: m.Int(2)}
		}),
		opcode.SetLineImageFade: vm.Always(func(m *vm.Machine) {
			lines := &s.layout(m).lines
			lines.fade = components.Fade{Timing: components.Timing{Delay: m.Int(1), Duration: m.Int(2)}, To: color(m, 3, lines.color.ARGB)}
		}),
		opcode.SetLineImageColor: vm.Always(func(m *vm.Machine) {
			lines := &s.layout(m).lines
			lines.color = components.Color{ARGB: color(m, 2, lines.color.ARGB)}
			if mode := m.Int(1); mode >= 0 && mode <= int32(components.ModeSubtract) {
				lines.color.Mode = components.Mode(mode)
			}
		}),
	}
}

func color(m *vm.Machine, i int, stored components.ARGB) components.ARGB {
	alpha, rgb := stored.Alpha(), stored.RGB()
	if a := m.Int(i); a >= 0 {
		alpha = uint8(min(a, 255))
	}
	if c := m.Int(i + 1); c >= 0 {
		rgb = components.RGB(c)
	}
	return rgb.WithAlpha(alpha)
}

func (s *Service) showText(m *vm.Machine) error {
	r := &s.reveal
	if !m.Resumed() {
		r.layout, r.since = s.layout(m), s.world.Now()
		if err := s.write(m, r.layout); err != nil {
			return err
		}
		if r.inBlock {
			r.heldBack = true
			return nil
		}
	}
	return s.goOn(m)
}

func (s *Service) goOn(m *vm.Machine) error {
	r, l := &s.reveal, s.reveal.layout
	if l.loop.on {
		l.later = isLater(m)
		return nil
	}
	if m.Resumed() && s.input.TakeIf(s.advances) {
		r.rushed = true
	}
	s.revealDue(m, l, &r.since, r.rushed || s.FastForward())
	if l.shown < len(l.glyphs) {
		m.Repeat()
	}
	return s.world.Err()
}

func (s *Service) revealDue(m *vm.Machine, l *layout, since *components.Millis, all bool) {
	now, delay := s.world.Now(), s.style.glyphDelay
	fade := int32(min(int64(max(delay, 0))*int64(max(s.settings.GlyphFade, 0))/100, math.MaxInt32))
	switch {
	case l.shown == len(l.glyphs):
	case delay <= 0 || all:
		*since = now
		s.show(m, l, len(l.glyphs), 0)
	case now-*since >= components.Millis(delay):
		*since = now
		s.show(m, l, l.shown+1, fade)
		if !l.loop.on {
			s.reveal.fade, s.reveal.fadedAt = fade, now
		}
	}
}

func (s *Service) runLoops() {
	for i := range s.layouts {
		l := &s.layouts[i]
		switch {
		case !l.loop.on || len(l.glyphs) == 0:
		case l.shown < len(l.glyphs):
			s.journal.Origin = journal.Origin(l.site)
			s.revealDue(nil, l, &l.loop.since, false)
		case s.world.Now()-l.loop.since >= l.loop.pause:
			s.eraseText(l)
		}
	}
}

func (s *Service) fading() bool {
	return s.reveal.fade > 0 && s.world.Now()-s.reveal.fadedAt < components.Millis(s.reveal.fade)
}

func (s *Service) endFades() {
	r := &s.reveal
	if r.fade == 0 {
		return
	}
	for h := range r.layout.shown {
		h := r.layout.handles.First + components.Handle(h)
		if fade, ok := s.world.Fade.Get(h); ok && fade.Timing == (components.Timing{Duration: r.fade}) && fade.To == components.White {
			s.world.Fade.Remove(h)
			s.world.Color.Set(h, components.Color{ARGB: components.White})
		}
	}
	r.fade = 0
}

func (l *layout) add(g glyph) {
	if len(l.glyphs) == maxGlyphs {
		return
	}
	l.glyphs = append(l.glyphs, g)
	for len(l.widths) <= g.row {
		l.widths = append(l.widths, 0)
	}
	if !g.ruby {
		l.widths[g.row] += g.width
	}
}

func (s *Service) eraseText(l *layout) {
	s.world.EraseRange(l.handles)
	s.world.EraseRange(l.lines.handles)
	l.shown, l.rowsShown, l.loop.since = 0, 0, s.world.Now()
}

// show makes objects of a layout's glyphs until so many are shown.
func (s *Service) show(m *vm.Machine, l *layout, count int, fade int32) {
	if m != nil {
		l.later = isLater(m)
	}
	for ; l.shown < count; l.shown++ {
		g, h := l.glyphs[l.shown], l.handles.First+components.Handle(l.shown)
		for ; l.rowsShown <= g.row && !g.none; l.rowsShown++ {
			s.showLineImage(m, l, fade == settled)
		}
		if g.none || !l.handles.Contains(h) {
			continue
		}
		part := g.part
		switch {
		case s.style.useMargins && !g.ruby:
			part.Min = part.Min.Sub(image.Pt(s.margins.left, s.margins.top))
			part.Max = part.Max.Add(image.Pt(s.margins.right, s.margins.bottom))
		case l.later:
			part.Max.Y += max(s.style.pen.Offset.Y, 0)
		}
		part = part.Intersect(image.Rectangle{Max: l.surfaceSize()})
		source := components.Rect{X: int32(part.Min.X), Y: int32(part.Min.Y), W: int32(part.Dx()), H: int32(part.Dy())}
		// Under the scene rules, a source of no size would show the whole surface.
		s.bind(m, h, components.Surface{Slot: l.slot, Source: source, Blank: part.Empty()}, l.origin.X+part.Min.X, l.origin.Y+part.Min.Y)
		if mode := l.align.mode; mode == 1 || mode == 2 {
			pose := components.NeutralPose()
			pose.Translation.X = float32(int(l.align.x) - l.widths[g.row]*int(mode)/2)
			s.world.Pose.Set(h, pose)
		}
		if fade > 0 {
			s.world.Color.Set(h, components.Color{ARGB: components.White.RGB().WithAlpha(0)})
			s.world.Fade.Set(h, components.Fade{Timing: components.Timing{Duration: fade}, To: components.White})
		}
	}
}

func (s *Service) showLineImage(m *vm.Machine, l *layout, settled bool) {
	lines := &l.lines
	h := lines.handles.First + components.Handle(l.rowsShown)
	if !lines.described || !lines.handles.Contains(h) {
		return
	}
	at := l.origin.Add(lines.at)
	s.bind(m, h, lines.part, at.X, at.Y+l.rowsShown*s.style.pitch())
	color, fades := lines.color, lines.fade.Duration > 0
	if fades && settled {
		color.ARGB = lines.fade.To
	}
	s.world.Color.Set(h, color)
	if fades && !settled {
		s.world.Fade.Set(h, lines.fade)
	}
}
