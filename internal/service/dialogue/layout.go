package dialogue

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// Layout is the number of a place for text, from 1 to 9. Text for any other is not shown.
type Layout int32

// Current stands for the layout that was selected last.
const Current Layout = 0

// NoLayout is a number that names none.
const NoLayout Layout = -1

const (
	lastLayout = 9
	firstSlot  = 20 // layout n paints on slot firstSlot + n
	// maxGlyphs bounds the glyphs and the rows of a page, and the glyphs of a string.
	maxGlyphs = 1 << 16
)

// layout is a place for text. Its flow and its glyphs count from its origin.
type layout struct {
	number    Layout           `stored:"number"`
	size      image.Point      `stored:"size"` // zero until it is defined
	origin    image.Point      `stored:"origin"`
	flow      text.Flow        `stored:"flow"`
	top       int              `stored:"top"` // the y at which a page starts
	handles   components.Range `stored:"handles"`
	alignment Alignment        `stored:"alignment"`
	loop      loop             `stored:"loop"`
	lines     lineImages       `stored:"lines"`
	indicator indicator        `stored:"indicator"`

	// The page.
	painted   bool    `stored:"painted"`  // it has had a surface
	overhang  int     `stored:"overhang"` // by which the surface is wider, for a closing mark
	glyphs    []glyph `stored:"glyphs"`
	rowWidths []int   `stored:"rowWidths"` // without ruby
	row       int     `stored:"row"`       // that the cursor is on
	shown     int     `stored:"shown"`     // glyphs
	rowsShown int     `stored:"rowsShown"`

	// Of the last text's caller, for a loop to go on without it.
	writtenAt  world.Origin `stored:"writtenAt"`
	writtenFor int          `stored:"writtenFor"` // service.Caller.AGE
}

// Alignment shifts each row by its width, after it has been laid out from the left.
type Alignment struct {
	Mode AlignMode `stored:"mode"`
	X    int       `stored:"x"` // from the start of the row
}

// AlignMode says which point of a row goes to an alignment's X.
type AlignMode int32

// The modes. Any other leaves rows where they are.
const (
	AlignCenter AlignMode = 1
	AlignEnd    AlignMode = 2
)

func (a Alignment) shift(width int) (x int, aligned bool) {
	switch a.Mode {
	case AlignCenter:
		return a.X - width/2, true
	case AlignEnd:
		return a.X - width, true
	}
	return 0, false
}

func (s *Service) layout(n Layout) *layout {
	if n == Current {
		n = s.state.current
	}
	return s.numbered(n)
}

// numbered is layout for the opcodes that take 0 literally.
func (s *Service) numbered(n Layout) *layout {
	if n < 0 || n > lastLayout {
		n = 0
	}
	return &s.state.layouts[n]
}

func (l *layout) slot() components.Slot { return firstSlot + components.Slot(l.number) }

func (l *layout) surfaceSize() image.Point { return l.size.Add(image.Pt(l.overhang, 0)) }

// prepareScene lays layout 1 across the foot of the canvas and gives every
// layout handles above all others. The surface waits for the first text, so
// that a scene without any has slot 21 to itself.
func (s *Service) prepareScene() {
	for n := 1; n <= lastLayout; n++ {
		first := components.Handle(math.MaxInt32 - n*maxGlyphs + 1)
		s.SetHandles(Layout(n), components.Range{First: first, Count: maxGlyphs})
	}
	const oneLine, fourLines = 32, 150
	canvas := s.core.Config.Size
	size := image.Pt(canvas.X, max(canvas.Y/4, min(canvas.Y/2, fourLines), min(canvas.Y, oneLine)))
	margin := image.Pt(size.X/25, min(size.Y/8, 16))

	l := s.numbered(1)
	l.size = size
	l.origin = image.Pt(0, canvas.Y-size.Y)
	l.flow = text.Flow{Cursor: margin, Margin: margin.X, Bound: image.Pt(size.X-margin.X, size.Y)}
	l.top = margin.Y
	s.state.style.Pen.Effect = text.Outlined
	s.state.style.Pen.Offset = image.Pt(1, 1)
}

// Define gives a layout a clear surface and a place on the canvas.
func (s *Service) Define(by service.Caller, n Layout, size, origin image.Point) error {
	l := s.layout(n)
	if l.number == 0 {
		by.Warnf("layouts go from 1 to %d; this one is not defined", lastLayout)
		return nil
	}
	if err := surface.CheckSize(size); err != nil {
		return err
	}
	l.size, l.origin = size, origin
	l.flow = text.Flow{Bound: size}
	l.top = 0
	s.History.StartPage(int32(l.number))
	return s.wipe(by, l)
}

// Select makes a layout the current one.
func (s *Service) Select(n Layout) { s.state.current = n }

// SetOrigin moves a layout, for the glyphs that appear from now on.
func (s *Service) SetOrigin(n Layout, origin image.Point) { s.layout(n).origin = origin }

// SetCursor says where a layout's next text goes.
func (s *Service) SetCursor(n Layout, at image.Point) { s.layout(n).flow.MoveTo(at) }

// SetStart says where a layout's pages start. Its x is also the left margin.
func (s *Service) SetStart(n Layout, start image.Point) {
	l := s.layout(n)
	l.flow.Margin, l.top = start.X, start.Y
}

// SetBounds sets the edges at which a layout's text wraps and ends.
func (s *Service) SetBounds(n Layout, bound image.Point) { s.layout(n).flow.Bound = bound }

// SetHandles gives a layout the handles for its glyphs. It does not take [Current].
func (s *Service) SetHandles(n Layout, handles components.Range) { s.numbered(n).handles = handles }

// SetAlignment aligns the glyphs that appear from now on.
func (s *Service) SetAlignment(n Layout, a Alignment) { s.layout(n).alignment = a }

// NewPage clears a layout and resets its cursor.
func (s *Service) NewPage(by service.Caller, n Layout) error {
	l := s.layout(n)
	if s.state.wait.layout == l.number {
		s.stopIndicator(l)
	}
	s.rewind(l)
	s.History.StartPage(int32(l.number))
	l.flow.MoveTo(image.Pt(l.flow.Margin, l.top))
	l.row = 0
	if !l.painted {
		return nil
	}
	return s.wipe(by, l)
}

// Newline moves a layout's cursor to the start of the next line.
func (s *Service) Newline(by service.Caller, n Layout) {
	by.Pay(RecordSteps)
	s.newline(s.layout(n))
}

func (s *Service) newline(l *layout) {
	l.flow.Newline(s.state.style.pitch())
	s.endRow(l)
}

func (s *Service) endRow(l *layout) {
	l.nextRow()
	s.rememberBreak(l)
}

func (l *layout) nextRow() { l.row = min(l.row+1, maxGlyphs) }

// wipe gives a layout a clear surface without glyphs.
func (s *Service) wipe(by service.Caller, l *layout) error {
	l.painted = true
	l.overhang = 0
	l.glyphs, l.rowWidths = l.glyphs[:0], l.rowWidths[:0]
	l.row, l.shown, l.rowsShown = 0, 0, 0
	return s.createSurface(by, l)
}

func (s *Service) createSurface(by service.Caller, l *layout) error {
	size := l.surfaceSize()
	if s.omitsText() || !by.Pay(int64(size.X*size.Y/pixelsPerStep)) {
		return nil
	}
	return s.core.Surfaces.Create(l.slot(), size.X, size.Y, surface.Texture)
}

// hasSurface reports whether a layout can be painted on. A scene's layout has
// no surface at first, and any script can take one away.
func (s *Service) hasSurface(l *layout) bool {
	return l.painted && (s.omitsText() || s.core.Surfaces.Size(l.slot()) == l.surfaceSize())
}
