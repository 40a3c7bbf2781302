package story

import (
	"cmp"
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/widget"
)

// boxShape is where the text box lies, and how it holds its text.
type boxShape struct {
	image.Rectangle
	size, pitch, lines      int
	margin, padding, indent int
}

func (s *Service) boxShape() boxShape {
	canvas, usual, size := s.core.Config.Size, s.usualSize(), s.sizeOf(s.state.look.Box)
	b := boxShape{size: size, pitch: size + size*2/5, margin: usual * 2 / 3, padding: size * 4 / 5, indent: size * 6 / 5}
	b.lines = within(s.state.look.Lines, 1, (canvas.Y-b.margin-size*5/2)/b.pitch)
	// Some 65 Latin letters go to a line of 30 ems. A picture has been drawn for a box of its own width.
	const lineEms, pictureEms = 30, 44
	widest := lineEms*max(size, usual) + 2*b.indent
	if s.state.look.Box.Picture.Name != "" {
		widest = pictureEms * usual
	}
	w, h := within(canvas.X-2*b.margin, 1, widest), (b.lines-1)*b.pitch+size+2*b.padding
	b.Rectangle = image.Rect(0, 0, w, h).Add(image.Pt((canvas.X-w)/2, canvas.Y-b.margin-h))
	return b
}

func (s *Service) hideBox() {
	s.World.EraseRange(between(box, lastUsed))
	s.state.page.inBox = ""
}

// showBox shows the box with as much of a text as it holds, and returns the rest.
func (s *Service) showBox(by service.Caller, speaker, str string) (shown components.Text, rest string, err error) {
	s.hideBox()
	t, err := s.inBox(str)
	if err != nil {
		return t, "", err
	}
	c := s.cut(by, t, s.boxShape().lines)
	t.String, s.state.page.inBox = c.Head, c.Head
	return t, c.Rest, s.putBox(by, speaker, t)
}

// Redraw makes the box's objects anew, or removes them, after a change to the reader's preferences.
func (s *Service) Redraw(by service.Caller) error {
	p := &s.state.page
	if p.inBox == "" {
		return nil
	}
	s.World.EraseRange(between(box, name))
	t, err := s.inBox(p.inBox)
	if err == nil {
		// The text was cut for another size, and the next page is the first to have the new one in full.
		for t.Size > widget.SmallestText && s.cut(by, t, s.boxShape().lines).Rest != "" {
			t.Size--
		}
		err = s.putBox(by, p.speaker, t)
	}
	s.uncover(p.pacing.shown)
	if err == nil && p.phase == Waiting {
		return s.showArrow(by)
	}
	return err
}

// inBox returns a Text as the box sets it.
func (s *Service) inBox(str string) (components.Text, error) {
	b := s.boxShape()
	t, err := s.textOf(s.state.look.Box, str, b.size, b.Dx()-2*b.indent)
	t.Pitch = int32(b.pitch)
	return t, err
}

// hasObjects reports whether the box is to be on the canvas.
func (s *Service) hasObjects() bool { return !s.isUnseen() && !s.isBeside() }

func (s *Service) putBox(by service.Caller, speaker string, t components.Text) error {
	b := s.boxShape()
	border, err := s.ground(by, boxSlot, s.state.look.Box, min(b.size/2, b.Dx()/2))
	if err == nil && speaker != "" {
		err = s.showPlate(by, b, speaker)
	}
	if err != nil || !s.hasObjects() {
		return err
	}
	widget.PutPanel(s.worldFor(by), box, widget.NoParent, boxSlot, border, b.Rectangle)
	at := image.Pt(b.indent, b.padding)
	return cmp.Or(s.putText(by, boxText, box, t, at), s.putText(by, boxLine, box, t, at))
}

// showPlate shows a name on the box's top edge.
func (s *Service) showPlate(by service.Caller, b boxShape, speaker string) error {
	style := s.state.look.Plate
	size := s.sizeOf(style)
	height, side := size*8/5, size*4/5
	t, err := s.textOf(style, speaker, size, b.Dx()-2*b.padding-2*side)
	if err != nil {
		return err
	}
	width := s.shrink(by, &t, 0).Width + 2*side + 1
	border, err := s.ground(by, plateSlot, style, min(height/4, width/2))
	if err != nil || !s.hasObjects() {
		return err
	}
	area := image.Rect(0, -height, width, 0).Add(image.Pt(b.padding/2, b.padding/2))
	widget.PutPanel(s.worldFor(by), plate, box, plateSlot, border, area)
	t.Width = 0
	return s.putText(by, name, plate, t, image.Pt(side, (height-int(t.Size))/2))
}

// uncover shows some steps of the box's text. It is painted only once, and two clips do the rest.
func (s *Service) uncover(steps int) {
	w := s.World
	t, has := w.Text.Get(boxText)
	label, err := s.core.LayOut(t)
	if !has || err != nil || steps >= min(label.Steps(), s.state.page.pacing.steps) {
		w.Clip.Remove(boxText)
		w.Erase(boxLine)
		return
	}
	outer, _ := w.Transform.Get(box)
	inner, _ := w.Transform.Get(boxText)
	corner := image.Pt(int(outer.X+inner.X), int(outer.Y+inner.Y))
	widget.Reveal(w, boxText, boxLine, label, corner, steps)
}

// showArrow shows that the page waits.
func (s *Service) showArrow(by service.Caller) error {
	b := s.boxShape()
	rows := b.size/3 + 1
	color := s.state.look.Plate.Ground.RGB().WithAlpha(255)
	triangle := widget.Shape{Size: image.Pt(2*rows, rows), Coverage: func(x, y int) float64 {
		return float64(rows-y) - math.Abs(float64(x-rows)+0.5) + 1.0/256
	}}
	err := s.paint(arrowSlot, triangle, color)
	if err == nil && s.World.Has(box) {
		widget.Put(s.worldFor(by), arrow, box, arrowSlot, b.Size().Sub(image.Pt(3*rows, 2*rows)))
	}
	return err
}
