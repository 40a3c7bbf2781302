package input

import (
	"image"
	"slices"
)

// Press is one push of a key or button, or one turn of the wheel. Whatever
// acts on it uses it up, so that no later wait or poll sees it.
type Press struct {
	Action Action      `stored:"action"`
	At     image.Point `stored:"at"` // where the pointer was

	source control `stored:"source"`
	turn   int32   `stored:"turn"` // of the wheel
	kept   bool    `stored:"kept"`
}

// IsClick reports whether the press came from a mouse button.
func (p Press) IsClick() bool { return p.source.isMouseButton() }

// IsWheel reports whether the press is a turn of the wheel.
func (p Press) IsWheel() bool { return p.source == wheel }

func (s *Service) queue(p Press) {
	p.At = s.state.pointer
	s.state.presses = append(s.state.presses, p)
}

// AnyPressed reports whether a key or button went down in this tick.
func (s *Service) AnyPressed() bool { return s.state.anyPressed }

// Peek returns the oldest press that nothing has used.
func (s *Service) Peek() (Press, bool) {
	if len(s.state.presses) == 0 {
		return Press{}, false
	}
	return s.state.presses[0], true
}

// Next uses up the press that Peek has returned.
func (s *Service) Next() { s.use(0) }

// Take uses up the oldest press of an action, and reports whether there was one.
func (s *Service) Take(a Action) bool {
	return s.TakeIf(func(p Press) bool { return p.Action == a })
}

// TakeAny is Take for any mapped key or button.
func (s *Service) TakeAny() bool {
	return s.TakeIf(func(p Press) bool { return p.Action.Valid() && !p.IsWheel() })
}

// TakeIf is Take for any press that is wanted.
func (s *Service) TakeIf(wanted func(Press) bool) bool {
	i := slices.IndexFunc(s.state.presses, wanted)
	if i >= 0 {
		s.use(i)
	}
	return i >= 0
}

func (s *Service) use(i int) {
	st := s.state
	if p := st.presses[i]; !p.IsWheel() {
		st.controls[p.source].unseen = false
	} else if st.wheel != 0 {
		addSaturating(&st.wheel, -int64(p.turn))
	}
	st.presses = slices.Delete(st.presses, i, i+1)
}

// Keep stops the waiting presses from lapsing, for a caller that will get to
// them in a later tick.
func (s *Service) Keep() {
	for i := range s.state.presses {
		s.state.presses[i].kept = true
	}
}

// Flush forgets the presses and the wheel movement that nothing has used.
// What is held stays held.
func (s *Service) Flush() {
	st := s.state
	st.presses = st.presses[:0]
	st.anyPressed = false
	st.wheel, st.sidewaysWheel = 0, 0
	for _, c := range st.active {
		st.controls[c].unseen, st.controls[c].owesClick = false, false
	}
}
