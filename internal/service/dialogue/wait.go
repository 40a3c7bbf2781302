package dialogue

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/input"
)

// waitState is the state of the wait for the player.
type waitState struct {
	active bool              `stored:"active"`
	layout Layout            `stored:"layout"` // that waited last
	bare   bool              `stored:"bare"`   // it has no indicator, and neither Skip nor Auto ends it
	glyphs int               `stored:"glyphs"` // beside its layout's
	since  components.Millis `stored:"since"`  // from which Auto counts
	voiced bool              `stored:"voiced"` // a voice has played since the last wait ended

	whole     bool  `stored:"whole"`     // its page has been on show with all its text, and is counted
	wholeTick int64 `stored:"wholeTick"` // in which it was
}

// Pages returns how many pages have waited for input. The frame of the tick in
// which it grows shows that page whole.
func (s *Service) Pages() int { return s.state.pages }

// Waiting reports whether a page is waiting for the player.
func (s *Service) Waiting() bool { return s.state.wait.active }

// Wait says how to wait for the player.
type Wait struct {
	Layout Layout
	Bare   bool // it has no indicator, and neither Skip nor Auto ends it
	Glyphs int  // that Auto counts, beside those of the layout
}

// BeginWait starts a wait. Call [Service.PollWait] in this tick and each later one, until the page turns.
func (s *Service) BeginWait(by service.Caller, wait Wait) {
	s.state.reveal.rushed = false
	s.startWait(by, wait)
}

// ResumeWait starts a wait again if a callback has suspended it or waited itself. Its page is counted already.
func (s *Service) ResumeWait(by service.Caller, wait Wait) {
	if w := &s.state.wait; !w.active {
		s.startWait(by, wait)
		w.whole, w.wholeTick = true, s.core.Clock.Tick
	}
}

func (s *Service) startWait(by service.Caller, wait Wait) {
	s.SuspendWait()
	l, w := s.layout(wait.Layout), &s.state.wait
	*w = waitState{
		active: true, layout: l.number, bare: wait.Bare, glyphs: wait.Glyphs,
		since: s.World.Now(), voiced: w.voiced,
	}
	if !wait.Bare {
		s.startIndicator(by, l)
	}
}

// Step is what the caller of a wait is to do next.
type Step uint8

// The steps. After the last two, resume the wait and poll again in the same tick.
const (
	Stay       Step = iota // until the next tick
	TurnPage               // go on, since the wait is over
	CallBack               // run a hotspot's callback
	HideWindow             // hide the text window, if it can
)

// PollWait answers the player, and returns the next step with its callback.
func (s *Service) PollWait(by service.Caller) (step Step, callback program.Callback) {
	seen := s.HasBeenSeen()
	if !s.state.wait.whole {
		return Stay, callback
	}
	if seen {
		if step, callback = s.answerPresses(by); step != Stay {
			return step, callback
		}
	}
	if callback, stepped := s.state.hotspots.hover(by, s.Input.Pointer()); stepped {
		return CallBack, callback
	}
	if seen && s.endsUnasked() {
		return s.turnPage(), callback
	}
	return Stay, callback
}

// HasBeenSeen reports whether the waiting page was whole in an earlier frame. Every page is drawn
// once, so the presses of its first tick wait for the next.
func (s *Service) HasBeenSeen() bool {
	s.Input.TakeSidewaysWheel()
	if !s.completePage() {
		return false
	}
	isFirstTick := s.state.wait.wholeTick == s.core.Clock.Tick
	if isFirstTick {
		s.Input.Keep()
	}
	return !isFirstTick
}

// answerPresses goes through the player's presses, up to the first that does something.
func (s *Service) answerPresses(by service.Caller) (_ Step, none program.Callback) {
	spots := &s.state.hotspots
	for press, ok := s.Input.Peek(); ok; press, ok = s.Input.Peek() {
		if press.IsClick() {
			if callback, stepped := spots.hover(by, press.At); stepped {
				s.Input.Keep()
				return CallBack, callback
			}
		}
		s.Input.Next()
		switch spot := spots.pressedBy(press); {
		case s.advances(press) && (spot == nil || press.IsWheel()):
			return s.turnPage(), none
		case spot != nil:
			return CallBack, spot.click
		case press.Action == input.HideWindow:
			return HideWindow, none
		}
	}
	return Stay, none
}

func (s *Service) turnPage() Step {
	s.EndWait()
	return TurnPage
}

// EndWait ends a wait whose caller has answered the player itself.
func (s *Service) EndWait() {
	s.SuspendWait()
	s.state.wait.voiced = false
}

// CancelWait takes back a wait that is to start again, and with it the count of its page.
func (s *Service) CancelWait() {
	if w := &s.state.wait; w.active && w.whole {
		s.state.pages--
	}
	s.SuspendWait()
	s.state.hiding = Hiding{}
}

// completePage counts the waiting page once its last glyph has faded in, or
// sooner for a player in a hurry. It reports whether the page is whole.
func (s *Service) completePage() bool {
	w := &s.state.wait
	if w.whole {
		return true
	}
	_, pressed := s.Input.Peek()
	if s.glyphsAreFading() && !pressed && !s.FastForward() {
		return false
	}
	s.endGlyphFades()
	s.state.pages++
	w.whole, w.wholeTick = true, s.core.Clock.Tick
	return true
}

// advances reports whether a press completes a reveal or turns a page.
func (s *Service) advances(press input.Press) bool {
	if press.IsWheel() {
		return s.Settings.WheelAdvances && press.Action == input.WheelDown
	}
	return press.Action == input.Advance
}

// endsUnasked reports whether the wait is over without a press.
func (s *Service) endsUnasked() bool {
	return !s.config.Interactive || s.FastForward() || s.autoIsDue()
}

// SuspendWait takes a wait off the screen, until [Service.ResumeWait].
func (s *Service) SuspendWait() {
	if w := &s.state.wait; w.active {
		w.active = false
		s.stopIndicator(s.numbered(w.layout))
	}
}
