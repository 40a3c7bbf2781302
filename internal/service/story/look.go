package story

import (
	"cmp"
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/widget"
)

// Look is how a story's box and buttons are to be drawn.
type Look struct {
	Box    Style `stored:"box"`
	Plate  Style `stored:"plate"`
	Button Style `stored:"button"`
	Lit    Style `stored:"lit"` // its font and size are the button's
	Lines  int   `stored:"lines"`
}

// Style is the look of a panel with some text on it.
type Style struct {
	Ground  components.ARGB `stored:"ground"`
	Picture program.Asset   `stored:"picture"` // in the place of the ground, if it has a name
	Ink     components.RGB  `stored:"ink"`
	Font    string          `stored:"font"` // as a Text names it
	Size    int             `stored:"size"` // 0 suits the canvas
}

// Look returns that of the last page.
func (s *Service) Look() Look { return s.state.look }

// TextSize returns the size of text that suits a canvas.
func TextSize(canvas image.Point) int {
	side := min(canvas.Y, canvas.X*3/4)
	return max(1, min((side+150)/30, side/6, text.MaxSize))
}

func (s *Service) usualSize() int { return TextSize(s.core.Config.Size) }

func (s *Service) sizeOf(style Style) int {
	size := min(cmp.Or(max(style.Size, 0), s.usualSize()), text.MaxSize)
	return min(s.Dialogue.Settings.Reading.Sized(size), text.MaxSize)
}

// within is a clamp in which the least value wins.
func within(n, least, most int) int { return max(min(n, most), least) }

// ground fills a slot with what a panel of a style shows, and returns the panel's border.
func (s *Service) ground(by service.Caller, slot components.Slot, style Style, radius int) (border int32, err error) {
	if style.Picture.Name != "" {
		return 0, s.Graphics.LoadUnsaved(by, slot, style.Picture, components.NoColorkey)
	}
	return int32(radius), s.paint(slot, widget.Rounded(radius), style.Ground)
}

// paint is [widget.Paint], unless nobody sees the run.
func (s *Service) paint(slot components.Slot, shape widget.Shape, c components.ARGB) error {
	if s.isUnseen() {
		return nil
	}
	return widget.Paint(s.World, slot, shape, c)
}

// worldFor returns the world, whose next objects count as a caller's.
func (s *Service) worldFor(by service.Caller) *ecs.World {
	s.core.Origin = by.Origin
	return s.World
}

// textOf returns a Text in a style, with its font loaded.
func (s *Service) textOf(style Style, str string, size, width int) (components.Text, error) {
	t := components.Text{Font: style.Font, Size: int32(size), Color: style.Ink.WithAlpha(255)}
	_, err := s.core.LayOut(t)
	t.String, t.Width = str, int32(within(width, 1, program.MaxSide))
	return t, err
}

// cut is [text.Typesetter.Cut], at a caller's cost.
func (s *Service) cut(by service.Caller, t components.Text, lines int) text.Cut {
	if s.isUnseen() {
		return text.Cut{Head: t.String, Lines: 1}
	}
	const stepsPerByte = 100
	c := s.core.Host.Typesetter().Cut(t, lines)
	by.Pay(stepsPerByte * int64(c.Measured))
	return c
}

// shrink makes a text small enough for its width and some height, and cuts off what still is too much.
func (s *Service) shrink(by service.Caller, t *components.Text, height int) text.Cut {
	return widget.Shrink(t, height, widget.SmallestText, func(t components.Text, lines int) text.Cut { return s.cut(by, t, lines) })
}

// IsLight reports whether dark ink shows better on a colour than light ink does.
func IsLight(c components.RGB) bool {
	_, r, g, b := c.WithAlpha(0).Unpack()
	return 3*int(r)+6*int(g)+int(b) >= 10*128
}

// putText is [widget.PutText], and warns a caller of the characters that no font has.
func (s *Service) putText(by service.Caller, h, parent components.Handle, t components.Text, at image.Point) error {
	label, err := widget.PutText(s.worldFor(by), h, parent, t, at)
	if err != nil {
		return err
	}
	for c := range label.Missing {
		if s.core.Labels.IsNewlyLacking(c.Char()) {
			by.Warnf("%s", s.core.Host.Typesetter().Lacks(c.Char(), c.Face))
		}
	}
	return nil
}
