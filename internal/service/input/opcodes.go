package input

import (
	"fmt"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the service's opcodes. Menus poll at once while fastForward is true.
func (s *Service) Handlers(fastForward func() bool) vm.Handlers {
	return vm.Join(
		s.keyHandlers(), s.mouseHandlers(), s.joystickHandlers(), touchHandlers(),
		s.menuHandlers(fastForward),
	)
}

func (s *Service) keyHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.MapKey) {
			if !isScanCode(o.Key) {
				m.Warnf("scan codes go from 0 to 0xff; %d is ignored", o.Key)
			} else if action := Action(o.Action); Usable(m, action) {
				s.MapKey(components.Key(o.Key), action)
			}
		}),
		vm.Do(s.getKeyState),
		vm.Ignore(opcode.DisableSystemKeys),
	)
}

func isScanCode(n int32) bool { return n >= 0 && n <= math.MaxUint8 }

// Usable reports whether a script has named an action, and warns it if not.
func Usable(m *vm.Machine, a Action) bool {
	if !a.Valid() {
		m.Warnf("actions go from 0 to %d; %d is ignored", ActionLimit-1, a)
	}
	return a.Valid()
}

func (s *Service) getKeyState(_ *vm.Machine, o op.GetKeyState) {
	const isDown, wasPressed = math.MinInt16, 1
	var state int32
	if isScanCode(o.Key) {
		key := &s.state.controls[o.Key]
		if key.down {
			state |= isDown
		}
		if key.unasked {
			state |= wasPressed
		}
		key.unasked = false
	}
	o.State.SetInt(state)
}

func (s *Service) mouseHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.MapMouseButton) {
			s.mapButton(m, components.ButtonLeft, o)
		}),
		vm.Do(func(_ *vm.Machine, o op.GetMouseButtons) {
			o.Buttons.SetInt(int32(s.PollButtons(components.ButtonLeft, 2)))
		}),
		vm.Do(func(_ *vm.Machine, o op.GetPointer) {
			o.X.SetInt(int32(s.Pointer().X))
			o.Y.SetInt(int32(s.Pointer().Y))
		}),
		vm.Do(func(_ *vm.Machine, o op.MovePointer) { s.MovePointer(o.To) }),
		vm.Do(func(_ *vm.Machine, o op.TakeWheel) { o.Amount.SetInt(s.TakeWheel()) }),
		vm.Do(func(_ *vm.Machine, o op.TakeSidewaysWheel) { o.Amount.SetInt(s.TakeSidewaysWheel()) }),
		vm.On(s.setPointerImage),
		vm.Do(func(*vm.Machine, op.ClearPointerImage) { s.ClearPointerPicture() }),
	)
}

// mapButton maps a button of the device whose first one is given.
func (s *Service) mapButton(m *vm.Machine, first components.Button, o op.MapMouseButton) {
	const buttons = 32
	if o.Button < 0 || o.Button >= buttons {
		m.Warnf("buttons go from 0 to %d; %d is ignored", buttons-1, o.Button)
	} else if action := Advance + Action(o.Slot); Usable(m, action) {
		s.MapButton(first+components.Button(o.Button), action)
	}
}

// setPointerImage charges for a file, and warns of it, only the first time.
func (s *Service) setPointerImage(m *vm.Machine, o op.SetPointerImage) error {
	picture := &s.state.picture
	err := s.SetPointerPicture(o.Image)
	if picture.tried[o.Image] {
		return nil
	}
	if picture.tried == nil {
		picture.tried = map[program.Resource]bool{}
	}
	picture.tried[o.Image] = true
	const loadSteps = 100_000
	m.Charge(loadSteps)
	if err == nil || m.Program().Scene {
		return err
	}
	m.Warnf("%v", err)
	return nil
}

func (s *Service) joystickHandlers() vm.Handlers {
	j := &s.state.joystick
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.MapJoystickButton) {
			s.mapButton(m, components.ButtonJoystick, op.MapMouseButton(o))
		}),
		vm.Do(func(_ *vm.Machine, o op.CountJoystickButtons) {
			if j.present {
				o.Count.SetInt(joystickButtons)
			} else {
				o.Count.SetInt(0)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.GetJoystickButtons) {
			m.Charge(joystickButtons)
			o.Buttons.SetInt(int32(s.PollButtons(components.ButtonJoystick, joystickButtons)))
		}),
		vm.Do(s.getJoystickAxes),
		vm.Do(func(_ *vm.Machine, o op.IgnoreJoystickAxes) { j.stickIgnored = o.Flags&1 != 0 }),
	)
}

func (s *Service) getJoystickAxes(_ *vm.Machine, o op.GetJoystickAxes) {
	axes, present := s.Joystick()
	o.Present.SetBool(present)
	for i, output := range [JoystickAxes]vm.Operand{o.X, o.Y, o.Z, o.R, o.U, o.V} {
		if present {
			output.SetFloat(float32(int32(axes[i])+MaxTilt) / (2 * MaxTilt))
		} else {
			output.SetFloat(0)
		}
	}
}

// touchHandlers answer as on a screen that senses no fingers, so scripts read the mouse.
func touchHandlers() vm.Handlers {
	return vm.Join(
		vm.Ignore(opcode.SetTouchInput),
		vm.Do(func(_ *vm.Machine, o op.GetTouch) { o.Touching.SetInt(0) }),
		vm.Do(func(_ *vm.Machine, o op.GetTouches) { o.Count.SetInt(0) }),
		vm.On(func(_ *vm.Machine, o op.MapGesture) error {
			const gestures = 8
			if o.Gesture < 0 || o.Gesture >= gestures {
				return fmt.Errorf("gestures go from 0 to %d, not to %d", gestures-1, o.Gesture)
			}
			return Action(o.Action).Check()
		}),
	)
}
