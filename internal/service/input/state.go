// Package input turns the player's events into what a script can ask about:
// numbered actions, presses, the pointer and the wheel. It also reads and
// writes recordings of those events.
package input

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
)

// Action is a numbered thing that the player can ask for.
type Action int32

// The actions that the engine itself gives a meaning or a key.
const (
	Up Action = iota
	Right
	Down
	Left
	Advance
	HideWindow
	FastForward
	_ // a game's menu
	WheelUp
	WheelDown

	// ActionLimit is above every action.
	ActionLimit Action = 32
	// NoAction is what a key does that is not mapped.
	NoAction Action = -1
)

// Valid reports whether a is an action's number.
func (a Action) Valid() bool { return a >= 0 && a < ActionLimit }

// Actions is a set of actions.
type Actions uint32

// Has reports whether a is in the set.
func (s Actions) Has(a Action) bool { return a.Valid() && s&(1<<a) != 0 }

// Press is one push of a key or button, or one turn of the wheel.
type Press struct {
	Action Action
	Click  bool        // it came from a mouse button
	At     image.Point // where the pointer was
	source control
	wheel  int32
	kept   bool
}

// ByWheel reports whether the press is a turn of the wheel.
func (p Press) ByWheel() bool { return p.source == wheel }

// control numbers the keys and then the buttons.
type control uint16

const (
	firstButton control = 256
	// The joystick's first stick is four controls, in the order of the actions Up to Left.
	firstDirection control = 512
	wheel                  = firstDirection + 4
)

func (c control) isMouseButton() bool {
	return c >= firstButton && c < firstButton+control(components.ButtonJoystick)
}

type controlState struct {
	action Action
	down   bool
	// unseen is set from a press until the end of the tick in which a poll
	// reports it, so that a tap between two polls is not lost.
	unseen, reported bool
	pressedAt        components.Millis
	unasked          bool // it was pressed since a script last asked for its state
	// owesClick is set while a button's release is still to count as a click.
	owesClick bool
}

// State is the state of the keyboard, the mouse and the joystick as of one tick.
type State struct {
	// ClickOnRelease makes a mouse button count as pressed when it is let go.
	ClickOnRelease bool
	// Pointer is the pointer's position in canvas pixels.
	Pointer image.Point

	now      components.Millis
	controls [wheel]controlState
	active   []control // those that are down or unseen
	presses  []Press
	wheel    int32
	sideways int32
	joystick joystick
}

// NewState returns a state with nothing pressed and the default mapping.
func NewState() *State {
	s := &State{}
	for c := range wheel {
		s.controls[c].action = NoAction
		if c >= firstDirection {
			s.controls[c].action = Action(c - firstDirection)
		} else if c >= firstButton {
			s.controls[c].action = Advance
		}
	}
	for key, action := range map[components.Key]Action{
		components.KeyArrowUp: Up, components.KeyArrowRight: Right, components.KeyArrowDown: Down, components.KeyArrowLeft: Left,
		components.KeyEnter: Advance, components.KeySpace: HideWindow, components.KeyBackspace: FastForward,
	} {
		s.MapKey(key, action)
	}
	return s
}

// MapKey makes a key give an action.
func (s *State) MapKey(k components.Key, a Action) { s.controls[k].action = a }

// MapButton makes a button give an action.
func (s *State) MapButton(b components.Button, a Action) {
	s.controls[firstButton+control(b)].action = a
}

// Feed starts a tick. The last tick's presses lapse, unless they were kept.
func (s *State) Feed(now components.Millis, events []components.Event) {
	s.now = now
	s.presses = slices.DeleteFunc(s.presses, func(p Press) bool { return !p.kept })
	s.active = slices.DeleteFunc(s.active, func(c control) bool {
		state := &s.controls[c]
		state.unseen, state.reported = state.unseen && !state.reported, false
		return !state.down && !state.unseen
	})
	for _, e := range events {
		switch e.Kind {
		case components.KeyDown:
			s.push(control(e.Key))
		case components.KeyUp:
			s.release(control(e.Key))
		case components.WheelTilt:
			s.sideways = int32(min(max(int64(s.sideways)+int64(e.Wheel), math.MinInt32), math.MaxInt32))
		case components.AxisMove:
			s.tilt(e.Axis, e.Tilt)
		case components.ButtonDown:
			s.joystick.present = s.joystick.present || e.Button >= components.ButtonJoystick
			s.push(firstButton + control(e.Button))
		case components.ButtonUp:
			s.release(firstButton + control(e.Button))
		case components.PointerMove:
			s.Pointer = image.Pt(int(e.X), int(e.Y))
		case components.WheelTurn:
			s.turn(e.Wheel)
		}
	}
}

func (s *State) push(c control) {
	state := &s.controls[c]
	if state.down {
		return
	}
	if !slices.Contains(s.active, c) {
		s.active = append(s.active, c)
	}
	state.down, state.unseen, state.pressedAt = true, true, s.now
	state.unasked = true
	state.owesClick = s.ClickOnRelease && c.isMouseButton()
	if !state.owesClick {
		s.queue(c)
	}
}

func (s *State) release(c control) {
	state := &s.controls[c]
	if state.owesClick {
		s.queue(c)
	}
	state.down, state.owesClick = false, false
}

func (s *State) queue(c control) {
	s.presses = append(s.presses, Press{Action: s.controls[c].action, Click: c.isMouseButton(), At: s.Pointer, source: c})
}

func (s *State) turn(amount int32) {
	if amount == 0 {
		return
	}
	s.addWheel(int64(amount))
	action := WheelUp
	if amount < 0 {
		action = WheelDown
	}
	s.presses = append(s.presses, Press{Action: action, At: s.Pointer, source: wheel, wheel: amount})
}

func (s *State) addWheel(amount int64) {
	s.wheel = int32(min(max(int64(s.wheel)+amount, math.MinInt32), math.MaxInt32))
}

// Peek returns the oldest press that nothing has used.
func (s *State) Peek() (Press, bool) {
	if len(s.presses) == 0 {
		return Press{}, false
	}
	return s.presses[0], true
}

// Next uses up the oldest press, so that no later wait or poll sees it.
func (s *State) Next() { s.use(0) }

// Take uses up the oldest press of an action, and reports whether there was one.
func (s *State) Take(a Action) bool {
	return s.take(func(p Press) bool { return p.Action == a })
}

// TakeIf is Take for any kind of press.
func (s *State) TakeIf(wanted func(Press) bool) bool { return s.take(wanted) }

// TakeAny uses up the oldest press of a mapped key or a button, and reports
// whether there was one.
func (s *State) TakeAny() bool {
	return s.take(func(p Press) bool { return p.Action.Valid() && p.source != wheel })
}

func (s *State) take(wanted func(Press) bool) bool {
	i := slices.IndexFunc(s.presses, wanted)
	if i >= 0 {
		s.use(i)
	}
	return i >= 0
}

func (s *State) use(i int) {
	if p := s.presses[i]; p.source != wheel {
		s.controls[p.source].unseen = false
	} else if s.wheel != 0 {
		s.addWheel(-int64(p.wheel))
	}
	s.presses = slices.Delete(s.presses, i, i+1)
}

// Keep stops the waiting presses from lapsing, for a caller that will get to
// them in a later tick.
func (s *State) Keep() {
	for i := range s.presses {
		s.presses[i].kept = true
	}
}

// Flush forgets the presses and the wheel movement that nothing has used.
// What is held stays held.
func (s *State) Flush() {
	s.presses, s.wheel = s.presses[:0], 0
	s.sideways = 0
	for _, c := range s.active {
		s.controls[c].unseen, s.controls[c].owesClick = false, false
	}
}

// Holding reports whether an action is held, or was tapped in this tick.
func (s *State) Holding(a Action) bool {
	return slices.ContainsFunc(s.active, func(c control) bool {
		return s.controls[c].action == a && s.counts(c, 0)
	})
}

// PollActions returns the actions that are held. A tap that no poll has
// reported counts too if it is at most grace old. The presses behind the
// answer are used up, so they do not also turn the page that a menu leads to.
func (s *State) PollActions(grace components.Millis) Actions {
	var held Actions
	for _, c := range s.active {
		if a := s.controls[c].action; a.Valid() && s.poll(c, grace) {
			held |= 1 << a
		}
	}
	return held
}

// PollButton is PollActions for one button.
func (s *State) PollButton(b components.Button, grace components.Millis) bool {
	return s.poll(firstButton+control(b), grace)
}

func (s *State) counts(c control, grace components.Millis) bool {
	state := &s.controls[c]
	return state.down || state.unseen && s.now-state.pressedAt <= grace
}

func (s *State) poll(c control, grace components.Millis) bool {
	if !s.counts(c, grace) {
		return false
	}
	s.controls[c].reported, s.controls[c].owesClick = true, false
	s.presses = slices.DeleteFunc(s.presses, func(p Press) bool { return p.source == c && !p.kept })
	return true
}

// TakeWheel returns the wheel's movement since the last call, 120 a notch and
// positive upward.
func (s *State) TakeWheel() int32 {
	moved := s.wheel
	s.wheel = 0
	return moved
}

// TakeSidewaysWheel is TakeWheel for movement to the right.
func (s *State) TakeSidewaysWheel() int32 {
	moved := s.sideways
	s.sideways = 0
	return moved
}
