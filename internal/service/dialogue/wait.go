package dialogue

import (
	"example.com/maid/components"
	"example.com/maid/internal/service/input"
)

// wait is the state of the wait for the player.
type wait struct {
	active bool              `stored:"active"`
	layout Layout            `stored:"layout"` // that waited last
	bare   bool              `stored:"bare"`   // it has no indicator, and neither Skip nor Auto ends it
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

func (s *Service) beginWait(by Author, l *layout, bare bool) {
	s.suspendWait()
	w := &s.state.wait
	*w = wait{active: true, layout: l.number, bare: bare, since: s.World.Clock.Now, voiced: w.voiced}
	if !bare {
		s.startIndicator(by, l)
	}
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
	w.whole, w.wholeTick = true, s.World.Clock.Tick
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

func (s *Service) suspendWait() {
	if w := &s.state.wait; w.active {
		w.active = false
		s.stopIndicator(s.numbered(w.layout))
	}
}

func (s *Service) endWait() {
	s.suspendWait()
	s.state.wait.voiced = false
}
