package story

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/nameentry"
	"example.com/maid/internal/service/widget"
)

// Asking returns what the field of an ask holds, if one is open.
func (s *Service) Asking() (typed string, isOpen bool) {
	if !s.Entry.IsField() {
		return "", false
	}
	return s.Entry.Shown(), true
}

// Prompt starts the question of an ask, as [Service.Say] does a page. [Service.PollField] follows it.
func (s *Service) Prompt(by service.Caller, line Line) error { return s.tell(by, line, true) }

// PollField lets the reader edit a string of the script, in each tick until there is an answer.
func (s *Service) PollField(by service.Caller, old string) (answer string, isGiven bool, err error) {
	d, before, wait := s.Dialogue, *s.Entry, dialogue.Wait{Layout: dialogue.NoLayout}
	if before.IsField() {
		d.ResumeWait(by, wait)
	} else {
		s.Entry.Start(markup.Plain(markup.BreakLines(old)), nameentry.Rule{InStory: true})
		d.ClearHotspots()
		d.SuspendSkipping(true)
		d.BeginWait(by, wait)
	}
	var typed string
	if d.HasBeenSeen() {
		typed, isGiven = s.Entry.Feed(s.fieldEvents(), nil)
	}
	d.Input.Flush() // so that no later page sees these presses
	if !isGiven {
		return "", false, s.showField(by, *s.Entry != before)
	}
	s.endField()
	d.SetSkip(false)
	answer = cmp.Or(Typed(strings.TrimSpace(typed)), old)
	s.remember(history.Record{Kind: history.Chosen, Text: Shown(answer)})
	s.state.page.records = 0
	return answer, true, s.transcribe(by, answer)
}

// fieldEvents returns the tick's events, and then Enter if the answer is accepted in another way.
func (s *Service) fieldEvents() []components.Event {
	events := s.core.Input.Events
	isOnOK := func(p input.Press) bool {
		return p.IsClick() && p.Action == input.Advance && p.At.In(s.fieldShape().ok) && !s.isBeside()
	}
	isPads := func(e components.Event) bool {
		return e.Kind == components.ButtonDown && e.Button >= components.ButtonJoystick
	}
	if !s.Dialogue.Interactive() || s.Dialogue.Input.TakeIf(isOnOK) || slices.ContainsFunc(events, isPads) {
		return slices.Concat(events, components.Tap(components.KeyEnter))
	}
	return events
}

func (s *Service) closeField() {
	if s.Entry.IsField() {
		*s.Entry = nameentry.State{}
		s.endField()
	}
}

func (s *Service) endField() {
	s.Dialogue.EndWait()
	s.Dialogue.SuspendSkipping(false)
	s.World.EraseRange(between(field, okMark))
}

// fieldShape is where the field and its button lie: side by side, in the room above the box.
type fieldShape struct {
	text, ok     image.Rectangle
	size, radius int
}

func (s *Service) fieldShape() fieldShape {
	const widest = 22 // in letters
	b, canvas, size := s.boxShape(), s.core.Config.Size, s.sizeOf(s.state.look.Button)
	height := within(b.Min.Y-2*s.usualSize(), 2, 2*size)
	width := within(canvas.X-2*b.margin, 1, size*widest)
	whole := image.Rect(0, 0, width, height).Add(s.answerCorner(image.Pt(width, height)))
	f := fieldShape{text: whole, ok: whole, size: min(size, height*3/4), radius: min(height, width/3) / 4}
	f.ok.Min.X = whole.Max.X - min(2*height, width/3)
	f.text.Max.X = f.ok.Min.X - f.radius/2
	return f
}

func (s *Service) showField(by service.Caller, hasChanged bool) error {
	if !hasChanged && !s.isBeside() && s.World.Has(field) {
		return nil
	}
	s.World.EraseRange(between(field, okMark))
	if s.isBeside() {
		return nil
	}
	f, look := s.fieldShape(), &s.state.look
	border, noGround := s.ground(by, buttonSlot, look.Button, f.radius)
	litBorder, noLit := s.ground(by, litSlot, look.Lit, f.radius)
	t, noFont := s.textOf(look.Button, s.Entry.Line(), f.size, f.text.Dx()-4*f.radius)
	tick := tickMark(f.size)
	noMark := s.paint(arrowSlot, tick, look.Lit.Ink.WithAlpha(255))
	if err := cmp.Or(noGround, noLit, noFont, noMark); err != nil || s.isUnseen() {
		return err
	}
	w := s.worldFor(by)
	widget.PutPanel(w, field, widget.NoParent, buttonSlot, border, f.text)
	widget.PutPanel(w, okButton, widget.NoParent, litSlot, litBorder, f.ok)
	widget.Put(w, okMark, okButton, arrowSlot, f.ok.Size().Sub(tick.Size).Div(2))

	width := s.shrink(by, &t, 0).Width
	at := image.Pt(2*f.radius, (f.text.Dy()-int(t.Size))/2)
	if s.Entry.HasSelection() {
		area := image.Rect(0, 0, width, int(t.Size)).Add(at).Inset(-f.radius / 2)
		widget.PutPanel(w, fieldSelection, field, litSlot, min(litBorder, int32(area.Dx()/2)), area)
		t.Color = look.Lit.Ink.WithAlpha(255)
	}
	t.Width = 0
	return s.putText(by, fieldText, field, t, at)
}

// tickMark stands for OK in every language and font.
func tickMark(size int) widget.Shape {
	knee, stroke := size/3, size/5+1
	return widget.Shape{Size: image.Pt(size, size-knee+stroke+1), Coverage: func(x, y int) float64 {
		top := size - knee - max(x-knee, knee-x)
		return float64(min(y-top+1, top+stroke-y+1)) / 2
	}}
}
