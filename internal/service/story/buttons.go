package story

import (
	"cmp"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/widget"
)

const noButton = -1

// buttonGrid is where the buttons lie: in the room above the box, in as few columns as keeps them readable.
type buttonGrid struct {
	corner, size image.Point
	gap, rows    int
	textSize     int
}

func (s *Service) buttonGrid() buttonGrid {
	const mostColumns, widest = 4, 22 // the latter in letters
	b, canvas, count := s.boxShape(), s.core.Config.Size, len(s.state.choice.options)
	size := s.sizeOf(s.state.look.Button)
	best, room, columns := size*12/5, b.Min.Y-2*s.usualSize(), 1
	g := buttonGrid{rows: count}
	for g.rows > 1 && g.rows*best*3/5 > room && columns < mostColumns {
		columns++
		g.rows = (count + columns - 1) / columns
	}
	pitch := within(room/g.rows, 2, best)
	g.gap = pitch / 6
	g.size = image.Pt(within((canvas.X-2*b.margin+g.gap)/columns-g.gap, 1, size*widest), pitch-g.gap)
	g.textSize = within(size, 1, g.size.Y*3/4)
	all := image.Pt(columns*(g.size.X+g.gap)-g.gap, g.rows*pitch-g.gap)
	g.corner = s.answerCorner(all)
	return g
}

// answerCorner returns where the buttons or the field of an ask lie, in the room above the box.
func (s *Service) answerCorner(size image.Point) image.Point {
	canvas, room := s.core.Config.Size, s.boxShape().Min.Y-size.Y
	top := room / 2
	if slices.ContainsFunc(s.state.pictures, func(p picture) bool { return p.Quarter != 0 }) {
		top = max(top, room-s.sizeOf(s.state.look.Plate)*8/5) // just above the plate, and so away from the faces
	}
	return image.Pt((canvas.X-size.X)/2, within(top, 0, canvas.Y))
}

func (g buttonGrid) area(n int) image.Rectangle {
	return image.Rectangle{Max: g.size}.Add(g.corner).Add(image.Pt(n/g.rows*(g.size.X+g.gap), n%g.rows*(g.size.Y+g.gap)))
}

func (g buttonGrid) radius() int { return min(g.size.Y/4, g.size.X/2) }

func (s *Service) showButtons(by service.Caller) error {
	g, look := s.buttonGrid(), &s.state.look
	_, noLit := s.ground(by, litSlot, look.Lit, g.radius())
	_, noGround := s.ground(by, buttonSlot, look.Button, g.radius())
	fullSize, noFont := s.textOf(look.Button, "", g.textSize, g.size.X-2*(g.size.Y/4))
	isAway := s.Dialogue.Settings.Reading.Is(settings.OptionsAway)
	if err := cmp.Or(noLit, noGround, noFont); err != nil || s.isUnseen() || isAway {
		return err
	}
	for n, o := range s.state.choice.options {
		t := fullSize
		t.String, t.Align = o.text, components.AlignCenter
		lines := s.shrink(by, &t, g.size.Y).Lines
		t.Pitch = t.Size * 6 / 5
		top := (g.size.Y - widget.Height(t, lines)) / 2
		if err := s.putText(by, buttonOf(n)+1, buttonOf(n), t, image.Pt(g.size.Y/4, top)); err != nil {
			return err
		}
		s.dress(by, n)
	}
	return s.World.Err()
}

// Option is one that is on offer.
type Option struct {
	Text string
	Area image.Rectangle // in which a click takes it, even if its button is away
}

// Offered returns the options of the waiting choice.
func (s *Service) Offered() (options []Option) {
	for n := range int(s.state.Options()) {
		options = append(options, Option{s.state.choice.options[n].text, s.buttonGrid().area(n)})
	}
	return options
}

// Lit returns the option that Enter takes, counting from 0.
func (s *Service) Lit() int { return s.state.choice.lit }

func buttonOf(n int) components.Handle { return buttons + 2*components.Handle(n) }

// dress gives a button the style of a lit or a plain one.
func (s *Service) dress(by service.Caller, n int) {
	g, style, slot := s.buttonGrid(), s.state.look.Button, buttonSlot
	if n == s.state.choice.lit {
		style, slot = s.state.look.Lit, litSlot
	}
	t, has := s.World.Text.Get(buttonOf(n) + 1)
	if !has {
		return
	}
	border := int32(g.radius())
	if style.Picture.Name != "" {
		border = 0
	}
	widget.PutPanel(s.worldFor(by), buttonOf(n), widget.NoParent, slot, border, g.area(n))
	t.Color = style.Ink.WithAlpha(255)
	s.World.Text.Set(buttonOf(n)+1, t)
}

func (s *Service) light(by service.Caller, n int) {
	c := &s.state.choice
	before := c.lit
	c.lit = (n + len(c.options)) % len(c.options)
	s.dress(by, before)
	s.dress(by, c.lit)
}

// point lights a button as the pointer enters it. It reports whether the pointer has entered or left one.
func (s *Service) point(by service.Caller, at image.Point) (crossed bool) {
	c, g, under := &s.state.choice, s.buttonGrid(), noButton
	for n := range c.options {
		if at.In(g.area(n)) {
			under = n
		}
	}
	crossed, c.pointed = under != c.pointed, under
	if crossed && under != noButton {
		s.light(by, under)
	}
	return crossed
}
