package input

import (
	"slices"

	"example.com/maid/components"
)

// pollGrace is how long a tap waits for a script to poll. An older one was
// meant for whatever came before the menu.
const pollGrace components.Millis = 250

func (s *Service) down(c control) bool {
	if c >= firstDirection {
		return s.state.leaning[c-firstDirection]
	}
	return s.input.Holds(c.event(true))
}

// PollKey reports whether a key is down, and whether it was pressed since the last call for it.
func (s *Service) PollKey(k components.Key) (down, pressed bool) {
	key := &s.state.controls[k]
	pressed, key.unasked = key.unasked, false
	return s.down(control(k)), pressed
}

// Holding reports whether an action is held, or was tapped in this tick.
func (s *Service) Holding(a Action) bool {
	return slices.ContainsFunc(s.state.active, func(c control) bool {
		return s.state.controls[c].action == a && s.counts(c, 0)
	})
}

// PollActions returns the actions that are held, and those of recent taps that
// no poll has reported. The presses behind the answer are used up, so they do
// not also turn the page that a menu leads to.
func (s *Service) PollActions() Actions {
	var held Actions
	for _, c := range s.state.active {
		if a := s.state.controls[c].action; a.Valid() && s.poll(c) {
			held |= 1 << a
		}
	}
	return held
}

// PollButtons is PollActions for some buttons, of which the first is bit 0.
func (s *Service) PollButtons(first, count components.Button) (held uint32) {
	for n := range count {
		if s.poll(buttonControl(first + n)) {
			held |= 1 << n
		}
	}
	return held
}

func (s *Service) counts(c control, grace components.Millis) bool {
	state := &s.state.controls[c]
	return s.down(c) || state.unseen && s.clock.Now-state.pressedAt <= grace
}

func (s *Service) poll(c control) bool {
	if !s.counts(c, pollGrace) {
		return false
	}
	st := s.state
	st.controls[c].reported = true
	st.controls[c].owesClick = false
	st.presses = slices.DeleteFunc(st.presses, func(p Press) bool { return p.source == c && !p.kept })
	return true
}
