package input

import (
	"errors"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

// State is what a script has made of the keyboard, the mouse and the joystick. Which keys and
// buttons are down is in [world.Input].
type State struct {
	pointer image.Point    `stored:"pointer"` // in canvas pixels
	picture pointerPicture `stored:"picture"`

	controls   [controlCount]controlState `stored:"controls"`
	active     []control                  `stored:"active"`     // those that are down or unseen
	presses    []Press                    `stored:"presses"`    // that nothing has used, the oldest first
	anyPressed bool                       `stored:"anyPressed"` // a key or button, in this tick
	leaning    [4]bool                    `stored:"leaning"`    // the stick's directions that count as down

	// The turns since they were last read.
	wheel         int32    `stored:"wheel"`
	sidewaysWheel int32    `stored:"sidewaysWheel"`
	joystick      joystick `stored:"joystick"`
	menu          Menu     `stored:"menu"`
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "actions" }

// control numbers all that can be pressed.
type control uint16

const (
	firstButton control = 256 // after the keys
	// The joystick's first stick is four controls, in the order of the actions Up to Left.
	firstDirection = firstButton + 256
	controlCount   = firstDirection + 4
	// wheel is the source of a press, but is never down.
	wheel = controlCount
)

func buttonControl(b components.Button) control { return firstButton + control(b) }

func (c control) isMouseButton() bool {
	return c >= firstButton && c < buttonControl(components.ButtonJoystick)
}

type controlState struct {
	action    Action            `stored:"action"`
	pressedAt components.Millis `stored:"pressedAt"`
	// unseen is set from a press until the end of the tick in which a poll
	// reports it, so that a tap between two polls is not lost.
	unseen   bool `stored:"unseen"`
	reported bool `stored:"reported"`
	// unasked is set from a press until a script asks for this key's state.
	unasked bool `stored:"unasked"`
	// owesClick is set while a button's release is still to count as a click.
	owesClick bool `stored:"owesClick"`
}

type pointerPicture struct {
	file   program.Asset          `stored:"file"`
	chosen bool                   `stored:"chosen"`
	tried  map[program.Asset]bool `stored:"tried"` // files that have been paid for
}

var defaultKeys = map[components.Key]Action{
	components.KeyArrowUp:    Up,
	components.KeyArrowRight: Right,
	components.KeyArrowDown:  Down,
	components.KeyArrowLeft:  Left,
	components.KeyEnter:      Advance,
	components.KeySpace:      HideWindow,
	components.KeyBackspace:  FastForward,
}

// start leaves nothing pressed, and the default mapping.
func (s *State) start() {
	*s = State{menu: Menu{ActionCount: defaultActionCount}}
	for c := range controlCount {
		switch {
		case c < firstButton:
			s.controls[c].action = NoAction
		case c < firstDirection:
			s.controls[c].action = Advance
		default:
			s.controls[c].action = Action(c - firstDirection)
		}
	}
	for key, action := range defaultKeys {
		s.controls[key].action = action
	}
}

// Check refuses a state that would make the service panic.
func (s *State) Check() error {
	if slices.ContainsFunc(s.active, func(c control) bool { return c >= controlCount }) ||
		slices.ContainsFunc(s.presses, func(p Press) bool { return p.source > wheel }) {
		return errors.New("the input names a key or button that does not exist")
	}
	return s.menu.ActionCount.Check()
}
