package dialogue

import (
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
)

// Style is the look of text.
type Style struct {
	Pen         text.Pen `stored:"pen"`
	Font        string   `stored:"font"` // see [Service.AddFont]
	Size        int      `stored:"size"`
	RubySize    int      `stored:"rubySize"`
	Bold        bool     `stored:"bold"`
	Cells       bool     `stored:"cells"` // as a game's text always has
	LineSpacing int      `stored:"lineSpacing"`
	UseMargins  bool     `stored:"useMargins"`
}

// Margins say how far a glyph's object reaches past its cell.
type Margins struct {
	Left   int `stored:"left"`
	Right  int `stored:"right"`
	Top    int `stored:"top"`
	Bottom int `stored:"bottom"`
}

func defaultStyle() Style {
	return Style{Pen: text.Pen{Color: 0xffffff}, Size: 24, RubySize: 8, LineSpacing: 6}
}

// Style returns the style of later text.
func (s *Service) Style() Style { return s.state.style }

// SetStyle sets the style of later text. Sizes and offsets are held to their limits.
func (s *Service) SetStyle(st Style) { s.state.style = st.withinLimits() }

// SetMargins sets the margins that a style may use.
func (s *Service) SetMargins(m Margins) { s.state.margins = m }

func (st Style) withinLimits() Style {
	st.Size = within(st.Size, 1, text.MaxSize)
	st.RubySize = within(st.RubySize, 1, text.MaxSize)
	st.Pen.Offset = image.Pt(
		within(st.Pen.Offset.X, -text.MaxOffset, text.MaxOffset),
		within(st.Pen.Offset.Y, -text.MaxOffset, text.MaxOffset),
	)
	return st
}

func within(n, least, most int) int { return min(max(n, least), most) }

// pitch returns the distance from one line to the next.
func (st Style) pitch() int { return st.Size + st.LineSpacing }

func (st Style) face(by service.Caller) text.Face {
	return text.Face{Font: st.Font, Size: st.Size, Bold: st.Bold, Cells: st.Cells || by.IsGame()}
}

func (st Style) rubyFace(by service.Caller) text.Face {
	return text.Face{Size: st.RubySize, Cells: st.face(by).Cells}
}

func (m Margins) around(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: r.Min.Sub(image.Pt(m.Left, m.Top)), Max: r.Max.Add(image.Pt(m.Right, m.Bottom))}
}
