// Package input turns the player's events into what a script can ask about:
// numbered actions, presses, the pointer, the wheel and the joystick. It also
// reads and writes recordings of those events.
package input

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/clock"
)

// Config sets up a [Service]. Any field may be zero.
type Config struct {
	// ClickOnRelease makes a mouse button count as pressed when it is let go.
	ClickOnRelease bool
	// Read returns the file of a pointer's picture.
	Read func(program.Asset) ([]byte, error)
}

// Service answers questions about the player's input.
type Service struct {
	state    *State
	input    *world.Input
	clock    *clock.Clock
	config   Config
	pictures map[program.Asset]decodedPicture
}

// New returns a service over a state, which it makes that of a new run.
func New(state *State, input *world.Input, clock *clock.Clock, c Config) *Service {
	state.start()
	return &Service{state: state, input: input, clock: clock, config: c, pictures: map[program.Asset]decodedPicture{}}
}

// DropCaches forgets all that is not in the state.
func (s *Service) DropCaches() { clear(s.pictures) }

// Reset forgets callbacks, presses and the pointer's picture, as a game starts afresh.
func (s *Service) Reset() {
	s.state.menu = Menu{ActionCount: s.state.menu.ActionCount}
	s.ClearPointerPicture()
	s.Flush()
}

// MapKey makes a key give an action.
func (s *Service) MapKey(k components.Key, a Action) { s.state.controls[k].action = a }

// MapButton makes a button give an action.
func (s *Service) MapButton(b components.Button, a Action) {
	s.state.controls[buttonControl(b)].action = a
}

// Begin starts a tick, with the world's events. The last tick's presses lapse, unless they were kept.
func (s *Service) Begin() {
	st := s.state
	st.anyPressed = false
	st.presses = slices.DeleteFunc(st.presses, func(p Press) bool { return !p.kept })
	st.active = slices.DeleteFunc(st.active, func(c control) bool {
		state := &st.controls[c]
		if state.reported {
			state.unseen, state.reported = false, false
		}
		return !s.down(c) && !state.unseen
	})
	for e, repeats := range s.input.Each {
		s.apply(e, repeats)
	}
}

func (s *Service) apply(e components.Event, repeats bool) {
	st := s.state
	switch e.Kind {
	case components.KeyDown:
		st.anyPressed = true
		if !repeats {
			s.push(control(e.Key))
		}
	case components.ButtonDown:
		st.anyPressed = true
		st.joystick.present = st.joystick.present || e.Button >= components.ButtonJoystick
		if !repeats {
			s.push(buttonControl(e.Button))
		}
	case components.ButtonUp:
		s.release(buttonControl(e.Button))
	case components.PointerMove:
		st.pointer = image.Pt(int(e.X), int(e.Y))
	case components.WheelTurn:
		s.turnWheel(e.Wheel)
	case components.WheelTilt:
		addSaturating(&st.sidewaysWheel, int64(e.Wheel))
	case components.AxisMove:
		s.moveAxis(e.Axis, e.Tilt)
	}
}

func (s *Service) push(c control) {
	state := &s.state.controls[c]
	if !slices.Contains(s.state.active, c) {
		s.state.active = append(s.state.active, c)
	}
	state.unseen, state.unasked = true, true
	state.pressedAt = s.clock.Now
	state.owesClick = s.config.ClickOnRelease && c.isMouseButton()
	if !state.owesClick {
		s.queue(Press{Action: state.action, source: c})
	}
}

func (s *Service) release(c control) {
	state := &s.state.controls[c]
	if state.owesClick {
		s.queue(Press{Action: state.action, source: c})
	}
	state.owesClick = false
}

func (s *Service) turnWheel(amount int32) {
	addSaturating(&s.state.wheel, int64(amount))
	switch {
	case amount > 0:
		s.queue(Press{Action: WheelUp, source: wheel, turn: amount})
	case amount < 0:
		s.queue(Press{Action: WheelDown, source: wheel, turn: amount})
	}
}

func addSaturating(sum *int32, amount int64) {
	*sum = int32(min(max(int64(*sum)+amount, math.MinInt32), math.MaxInt32))
}

// TakeWheel returns the wheel's movement since the last call, 120 a notch and
// positive upward.
func (s *Service) TakeWheel() int32 {
	moved := s.state.wheel
	s.state.wheel = 0
	return moved
}

// TakeSidewaysWheel is TakeWheel for movement to the right.
func (s *Service) TakeSidewaysWheel() int32 {
	moved := s.state.sidewaysWheel
	s.state.sidewaysWheel = 0
	return moved
}
