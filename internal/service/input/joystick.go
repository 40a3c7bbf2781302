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
	present      bool `stored:"present"`      // it has been heard from
	stickIgnored bool `stored:"stickIgnored"` // it gives no actions
}

// stickDirections are the actions of the first two axes, below and above their middle.
var stickDirections = [2][2]Action{{Left, Right}, {Up, Down}}

// moveAxis follows an axis. Past half its way, the first stick holds a direction as a key would.
func (s *Service) moveAxis(axis uint8, tilt int16) {
	j := &s.state.joystick
	j.present = true
	if int(axis) >= len(stickDirections) {
		return
	}
	for side, past := range [2]bool{tilt < -MaxTilt/2, tilt > MaxTilt/2} {
		direction, leans := stickDirections[axis][side], past && !j.stickIgnored
		if leans && !s.state.leaning[direction] {
			s.push(firstDirection + control(direction))
		}
		s.state.leaning[direction] = leans
	}
}

// Joystick returns the joystick's axes, and whether there is one.
func (s *Service) Joystick() (axes [JoystickAxes]int16, present bool) {
	for i := range axes {
		axes[i] = max(s.input.Tilts[i], -MaxTilt)
	}
	return axes, s.state.joystick.present
}

// IgnoreStick says whether the first stick gives no actions.
func (s *Service) IgnoreStick(ignored bool) { s.state.joystick.stickIgnored = ignored }
