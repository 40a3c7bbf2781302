package input

import (
	"fmt"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the opcodes that ask about the devices.
func (s *State) Handlers() vm.Handlers {
	nothing := vm.Always(func(*vm.Machine) {})
	noTouch := vm.Always(func(m *vm.Machine) { m.SetInt(0, 0) })
	return vm.Handlers{
		opcode.GetKeyState:        vm.Always(s.getKeyState),
		opcode.DisableSystemKeys:  nothing,
		opcode.TakeSidewaysWheel:  vm.Always(func(m *vm.Machine) { m.SetInt(0, s.TakeSidewaysWheel()) }),
		opcode.SetTouchInput:      nothing,
		opcode.GetTouch:           noTouch,
		opcode.GetTouches:         noTouch,
		opcode.MapGesture:         mapGesture,
		opcode.IgnoreJoystickAxes: vm.Always(func(m *vm.Machine) { s.joystick.ignored = m.Int(0)&1 != 0 }),
		opcode.CountJoystickButtons: vm.Always(func(m *vm.Machine) {
			var count int32
			if s.joystick.present {
				count = joystickButtons
			}
			m.SetInt(0, count)
		}),
		opcode.GetJoystickButtons: vm.Always(func(m *vm.Machine) {
			var held uint32
			for b := range components.Button(joystickButtons) {
				if s.PollButton(components.ButtonJoystick+b, 250) {
					held |= 1 << b
				}
			}
			m.SetInt(0, int32(held))
		}),
		opcode.GetJoystickAxes: vm.Always(func(m *vm.Machine) {
			var present int32
			if s.joystick.present {
				present = 1
			}
			m.SetInt(0, present)
			for i, tilt := range s.joystick.axes {
				m.SetFloat(1+i, float32(present*(int32(tilt)+math.MaxInt16))/(2*math.MaxInt16))
			}
		}),
	}
}

func (s *State) getKeyState(m *vm.Machine) {
	var state int32
	if code := m.Int(1); code >= 0 && code <= math.MaxUint8 {
		key := &s.controls[code]
		if key.down {
			state = math.MinInt16
		}
		if key.unasked {
			state |= 1
		}
		key.unasked = false
	}
	m.SetInt(0, state)
}

func mapGesture(m *vm.Machine) error {
	const gestures = 8
	if action, gesture := Action(m.Int(0)), m.Int(1); !action.Valid() || gesture < 0 || gesture >= gestures {
		return fmt.Errorf("expected an action from 0 to %d and a gesture from 0 to %d, found %d and %d",
			ActionLimit-1, gestures-1, action, gesture)
	}
	return nil
}
