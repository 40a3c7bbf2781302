package story

import (
	"fmt"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/syntax"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/settings"
)

// choice is the options that are being listed, or are on offer.
type choice struct {
	speaker Speaker  `stored:"speaker"`
	prompt  string   `stored:"prompt"`
	options []option `stored:"options"`
	isOpen  bool     `stored:"isOpen"`
	lit     int      `stored:"lit"`     // the option that Enter takes
	pointed int      `stored:"pointed"` // the one under the pointer, or noButton

	since components.Millis `stored:"since"` // when it opened
}

type option struct {
	number int32  `stored:"number"` // among all that are written
	text   string `stored:"text"`
}

func (c *choice) isValid() bool {
	return len(c.options) <= syntax.MaxOptions && (!c.isOpen || c.lit >= 0 && c.lit < len(c.options))
}

// Options returns how many options are on offer, which is 0 unless a choice waits.
func (s *State) Options() int32 {
	if !s.choice.isOpen {
		return 0
	}
	return int32(len(s.choice.options))
}

// BeginChoice starts a list of options.
func (s *Service) BeginChoice(who Speaker, prompt string) {
	s.state.choice = choice{speaker: who, prompt: prompt}
}

// AddOption adds to the list.
func (s *Service) AddOption(number int32, text string) {
	s.state.choice.options = append(s.state.choice.options, option{number, Shown(text)})
}

// Ask starts the prompt, if there is one, as [Service.Say] does a page. It reports false if the
// list is empty, so that there is nothing to choose.
func (s *Service) Ask(by service.Caller, id uint32, look Look) (asked bool, err error) {
	c := &s.state.choice
	switch {
	case len(c.options) == 0:
		return false, nil
	case c.prompt != "":
		return true, s.tell(by, Line{ID: id, Speaker: c.speaker.Name, Text: c.prompt, Look: look.For(c.speaker)}, true)
	}
	p := &s.state.page
	s.state.look, p.phase, p.isAgain, p.records = look, Over, false, 0
	return true, nil
}

// given returns the answer that the waiting choice has without a player, or 0.
func (s *Service) given() (int32, error) {
	st := s.state
	if st.Answer != 0 || st.Answered >= len(s.Choose) {
		return st.Answer, nil
	}
	answer := s.Choose[st.Answered]
	if answer < 1 || answer > len(st.choice.options) {
		return 0, fmt.Errorf("--choose gives %d for choice %d of the run: expected 1 to %d, the options that it shows",
			answer, st.Answered+1, len(st.choice.options))
	}
	return int32(answer), nil
}

// Poll offers the options, in each tick until one is taken. The step is then [dialogue.TurnPage],
// and the number is that option's.
func (s *Service) Poll(by service.Caller) (step dialogue.Step, number int32, err error) {
	d, c := s.Dialogue, &s.state.choice
	given, err := s.given()
	if err != nil || len(c.options) == 0 {
		return dialogue.TurnPage, -1, err
	}
	opens, begin := !c.isOpen, d.ResumeWait
	if opens {
		if err := s.open(by); err != nil {
			return dialogue.Stay, 0, err
		}
		begin = d.BeginWait
	}
	// An answer that is given beside a player is not waited for, and so makes no page.
	if given == 0 || !d.Interactive() {
		begin(by, dialogue.Wait{Layout: dialogue.NoLayout})
	}
	if d.Waiting() {
		if d.HasBeenSeen() {
			step = s.answerPresses(by)
		}
		if step == dialogue.TurnPage {
			given = int32(c.lit) + 1
		}
		s.point(by, d.Input.Pointer())
	}
	if opens || step == dialogue.HideWindow || given == 0 && d.Interactive() {
		return step, 0, nil
	}
	chosen := c.options[max(given, 1)-1]
	s.close()
	d.SetSkip(false)
	s.state.Answered++
	s.remember(history.Record{Kind: history.Chosen, Text: chosen.text})
	s.state.page.records = 0
	return dialogue.TurnPage, chosen.number, d.Transcribe(by, markup.Plain(chosen.text))
}

func (s *Service) open(by service.Caller) error {
	c := &s.state.choice
	c.isOpen, c.lit, c.pointed, c.since = true, 0, noButton, s.World.Now()
	s.Dialogue.ClearHotspots()
	s.Dialogue.SuspendSkipping(true)
	return s.showButtons(by)
}

func (s *Service) close() {
	if s.state.choice.isOpen {
		s.Dialogue.EndWait()
		s.Dialogue.SuspendSkipping(false)
	}
	s.World.EraseRange(between(buttons, lastUsed))
	s.state.choice, s.state.Answer = choice{}, 0
}

// answerPresses goes through the player's presses, up to one that hides the window or takes the lit option.
func (s *Service) answerPresses(by service.Caller) dialogue.Step {
	in, c := s.Dialogue.Input, &s.state.choice
	for press, ok := in.Peek(); ok; press, ok = in.Peek() {
		if press.IsClick() && s.point(by, press.At) {
			in.Keep() // as at any hotspot
		}
		in.Next()
		switch {
		case press.Action == input.Up:
			s.light(by, c.lit-1)
		case press.Action == input.Down:
			s.light(by, c.lit+1)
		case press.Action == input.HideWindow:
			return dialogue.HideWindow
		case press.Action != input.Advance:
		case !press.IsClick():
			s.dropSecondPress()
			return dialogue.TurnPage
		case c.pointed != noButton && !s.isTooNew():
			s.light(by, c.pointed)
			s.dropSecondPress()
			return dialogue.TurnPage
		}
	}
	return dialogue.Stay
}

// isTooNew reports whether a click on the choice was more likely meant for the page before it.
func (s *Service) isTooNew() bool {
	const moment = 250
	return s.Dialogue.Settings.Reading.Is(settings.HasReader) && s.World.Now()-s.state.choice.since < moment
}

// dropSecondPress uses up the waiting presses through the next that advances, so that a double
// click on an option does not turn the page after it. Recordings rely on that.
func (s *Service) dropSecondPress() {
	in := s.Dialogue.Input
	for press, ok := in.Peek(); ok; press, ok = in.Peek() {
		if in.Next(); press.Action == input.Advance {
			return
		}
	}
}
