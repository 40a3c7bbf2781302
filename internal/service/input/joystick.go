package input

import "math"

// joystickAxes is how many axes a script can read.
const joystickAxes = 6

type joystick struct {
	present bool // it has been heard from
	ignored bool // its axes give no actions
	axes    [joystickAxes]int16
}

// stickDirections are the actions of the first two axes, below and above their middle.
var stickDirections = [2][2]Action{{Left, Right}, {Up, Down}}

// tilt moves an axis. Past half its way, a stick holds a direction as a key would.
func (s *State) tilt(axis uint8, to int16) {
	s.joystick.present = true
	if axis >= joystickAxes {
		return
	}
	s.joystick.axes[axis] = max(to, -math.MaxInt16)
	if int(axis) >= len(stickDirections) {
		return
	}
	const half = math.MaxInt16 / 2
	for side, past := range [2]bool{to < -half, to > half} {
		direction := firstDirection + control(stickDirections[axis][side])
		if past && !s.joystick.ignored {
			s.push(direction)
		} else {
			s.release(direction)
		}
	}
}
