package dialogue

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
)

// glyph is one step of a reveal. Number i of a page gets its layout's handle number i.
type glyph struct {
	kind glyphKind       `stored:"kind"`
	part image.Rectangle `stored:"part"` // of the layout's surface
	row  int             `stored:"row"`
}

type glyphKind uint8

const (
	textGlyph  glyphKind = iota
	rubyGlyph            // has no margins, and adds nothing to its row's width
	breakGlyph           // only uses up a handle
)

// addGlyphs adds a glyph like a given one for each cluster of a row.
func (s *Service) addGlyphs(l *layout, row []text.Cluster, like glyph) {
	for i, part := range s.typesetter.Parts(s.state.style.Pen, row, l.latestParts) {
		like.part = part
		l.add(like, row[i].Advance)
	}
}

// latestParts yields the parts of the last glyphs, far enough back to pass some ruby.
func (l *layout) latestParts(yield func(image.Rectangle) bool) {
	const maxRuby = 64
	for _, g := range slices.Backward(l.glyphs[max(len(l.glyphs)-maxRuby, 0):]) {
		if !yield(g.part) {
			return
		}
	}
}

func (l *layout) add(g glyph, advance int) {
	if len(l.glyphs) == maxGlyphs {
		return
	}
	l.glyphs = append(l.glyphs, g)
	for len(l.rowWidths) <= g.row {
		l.rowWidths = append(l.rowWidths, 0)
	}
	if g.kind == textGlyph {
		l.rowWidths[g.row] += advance
	}
}

// entrance says how the objects of a layout appear.
type entrance struct {
	glyphFade int32 // ms
	again     bool  // they were shown before, so line images have finished their fades
}

// show makes objects of a layout's glyphs until so many are shown.
func (s *Service) show(by service.Caller, l *layout, count int, how entrance) {
	for ; l.shown < count && by.Pay(1); l.shown++ {
		g := l.glyphs[l.shown]
		if g.kind == breakGlyph {
			continue
		}
		for ; l.rowsShown <= g.row && by.Pay(1); l.rowsShown++ {
			s.showLineImage(by, l, l.rowsShown, how)
		}
		if h := l.handles.First + components.Handle(l.shown); l.handles.Contains(h) {
			s.showGlyph(by, l, h, g, how)
		}
	}
}

func (s *Service) showGlyph(by service.Caller, l *layout, h components.Handle, g glyph, how entrance) {
	part := g.part
	switch style := &s.state.style; {
	case style.UseMargins && g.kind == textGlyph:
		part = s.state.margins.around(part)
	case hasLaterGlyphs(by):
		part.Max.Y += max(style.Pen.Offset.Y, 0)
	}
	part = part.Intersect(image.Rectangle{Max: l.surfaceSize()})
	shown := components.Surface{
		Slot: l.slot(),
		Source: components.Rect{
			X: int32(part.Min.X), Y: int32(part.Min.Y), W: int32(part.Dx()), H: int32(part.Dy()),
		},
		Blank: part.Empty(), // under the scene rules, no size would mean the whole surface
	}
	at := l.origin.Add(part.Min)
	s.bind(by, h, shown, at.X, at.Y)

	if shift, aligned := l.alignment.shift(l.rowWidths[g.row]); aligned {
		pose := components.NeutralPose()
		pose.Translation.X = float32(shift)
		s.World.Pose.Set(h, pose)
	}
	if how.glyphFade > 0 {
		s.World.Color.Set(h, components.Color{ARGB: components.White.RGB().WithAlpha(0)})
		s.World.Fade.Set(h, fadeIn(how.glyphFade))
	}
}

func fadeIn(duration int32) components.Fade {
	return components.Fade{Timing: components.Timing{Duration: duration}, To: components.White}
}

// rewind erases a layout's objects, but keeps its text.
func (s *Service) rewind(l *layout) {
	s.erase(world.SpanOf(l.handles))
	s.erase(world.SpanOf(l.lines.handles))
	l.shown, l.rowsShown = 0, 0
	l.loop.since = s.World.Now()
}

// Rewind erases a layout's objects, so that its text can be revealed again.
func (s *Service) Rewind(n Layout) { s.rewind(s.layout(n)) }

// Publish makes the objects of a layout's revealed text anew.
func (s *Service) Publish(by service.Caller, n Layout) error {
	l := s.layout(n)
	shown := l.shown
	s.rewind(l)
	s.show(by, l, shown, entrance{again: true})
	if l.indicator.running {
		s.startIndicator(by, l)
	}
	return s.World.Err()
}

// hasLaterGlyphs reports whether glyphs are a little dimmer, and their objects
// reach down over the shadow or outline.
func hasLaterGlyphs(by service.Caller) bool { return by.AGE >= 4433 }
