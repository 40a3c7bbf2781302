package dialogue

import (
	"image"

	"example.com/maid/components"
)

// lineImages are pictures that appear with a layout's rows, such as ruled lines.
type lineImages struct {
	handles   components.Range   `stored:"handles"` // one for each row
	described bool               `stored:"described"`
	at        image.Point        `stored:"at"` // of the first, from the layout's origin
	part      components.Surface `stored:"part"`
	color     components.Color   `stored:"color"`
	fade      components.Fade    `stored:"fade"` // or none, if it has no duration
}

func (lines *lineImages) describe(at image.Point, part components.Surface) {
	*lines = lineImages{
		handles: lines.handles, described: true, at: at, part: part,
		color: components.Color{ARGB: components.White},
	}
}

func (s *Service) showLineImage(by Author, l *layout, row int, how entrance) {
	lines := &l.lines
	h := lines.handles.First + components.Handle(row)
	if !lines.described || !lines.handles.Contains(h) {
		return
	}
	at := l.origin.Add(lines.at)
	s.bind(by, h, lines.part, at.X, at.Y+row*s.state.style.pitch())
	switch {
	case lines.fade.Duration <= 0:
		s.World.Color.Set(h, lines.color)
	case how.again:
		s.World.Color.Set(h, components.Color{ARGB: lines.fade.To, Mode: lines.color.Mode})
	default:
		s.World.Color.Set(h, lines.color)
		s.World.Fade.Set(h, lines.fade)
	}
}
