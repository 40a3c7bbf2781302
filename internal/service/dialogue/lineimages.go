package dialogue

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service"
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

// SetLineImages gives a layout's rows a picture, which is white and has no fade.
func (s *Service) SetLineImages(n Layout, at image.Point, part components.Surface) {
	lines := &s.layout(n).lines
	*lines = lineImages{
		handles: lines.handles, described: true, at: at, part: part,
		color: components.Color{ARGB: components.White},
	}
}

// SetLineImageHandles gives a layout a handle for each row. It does not take [Current].
func (s *Service) SetLineImageHandles(n Layout, handles components.Range) {
	s.numbered(n).lines.handles = handles
}

// LineImageColor returns the colour with which a layout's line images appear.
func (s *Service) LineImageColor(n Layout) components.ARGB { return s.layout(n).lines.color.ARGB }

// SetLineImageColor sets that colour.
func (s *Service) SetLineImageColor(n Layout, c components.Color) { s.layout(n).lines.color = c }

// SetLineImageFade sets the fade that each line image starts as it appears.
func (s *Service) SetLineImageFade(n Layout, fade components.Fade) { s.layout(n).lines.fade = fade }

func (s *Service) showLineImage(by service.Caller, l *layout, row int, how entrance) {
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
