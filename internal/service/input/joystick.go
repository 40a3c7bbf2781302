package input

import "math"

// What a script can read of a joystick.
const (
	JoystickAxes    = 6
	JoystickButtons = 32
)

// MaxTilt is an axis at one of its ends.
const MaxTilt = math.MaxInt16

type joystick struct {
	present      bool                `stored:"present"`      // it has been heard from
	stickIgnored bool                `stored:"stickIgnored"` // it gives no actions
	axes         [JoystickAxes]int16 `stored:"axes"`
}

// stickDirections are the actions of the first two axes, below and above their middle.
var stickDirections = [2][2]Action{{Left, Right}, {Up, Down}}

// moveAxis sets an axis. Past half its way, the first stick holds a direction as a key would.
func (s *Service) moveAxis(axis uint8, tilt int16) {
	j := &s.state.joystick
	j.present = true
	if axis < JoystickAxes {
		j.axes[axis] = max(tilt, -MaxTilt)
	}
	if int(axis) >= len(stickDirections) {
		return
	}
	for side, past := range [2]bool{tilt < -MaxTilt/2, tilt > MaxTilt/2} {
		direction := firstDirection + control(stickDirections[axis][side])
		if past && !j.stickIgnored {
			s.push(direction)
		} else {
			s.release(direction)
		}
	}
}

// Joystick returns the joystick's axes, and whether there is one.
func (s *Service) Joystick() (axes [JoystickAxes]int16, present bool) {
	return s.state.joystick.axes, s.state.joystick.present
}

// IgnoreStick says whether the first stick gives no actions.
func (s *Service) IgnoreStick(ignored bool) { s.state.joystick.stickIgnored = ignored }
