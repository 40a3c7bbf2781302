package interpreter

import (
	"fmt"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

func (in *Interpreter) keyHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.MapKey) {
			if !isScanCode(o.Key) {
				m.Warnf("scan codes go from 0 to 0xff; %d is ignored", o.Key)
			} else if action := input.Action(o.Action); usableAction(m, action) {
				in.Input.MapKey(components.Key(o.Key), action)
			}
		}),
		vm.Do(in.getKeyState),
		vm.Ignore(opcode.DisableSystemKeys),
	)
}

func isScanCode(n int32) bool { return n >= 0 && n <= math.MaxUint8 }

// usableAction reports whether a script has named an action, and warns it if not.
func usableAction(m *vm.Machine, a input.Action) bool {
	if !a.Valid() {
		m.Warnf("actions go from 0 to %d; %d is ignored", input.ActionLimit-1, a)
	}
	return a.Valid()
}

func (in *Interpreter) getKeyState(_ *vm.Machine, o op.GetKeyState) {
	const isDown, wasPressed = math.MinInt16, 1
	var state int32
	if isScanCode(o.Key) {
		down, pressed := in.Input.PollKey(components.Key(o.Key))
		if down {
			state |= isDown
		}
		if pressed {
			state |= wasPressed
		}
	}
	o.State.SetInt(state)
}

func (in *Interpreter) mouseHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.MapMouseButton) {
			in.mapButton(m, components.ButtonLeft, o)
		}),
		vm.Do(func(_ *vm.Machine, o op.GetMouseButtons) {
			o.Buttons.SetInt(int32(in.Input.PollButtons(components.ButtonLeft, 2)))
		}),
		vm.Do(func(_ *vm.Machine, o op.GetPointer) {
			o.X.SetInt(int32(in.Input.Pointer().X))
			o.Y.SetInt(int32(in.Input.Pointer().Y))
		}),
		vm.Do(func(_ *vm.Machine, o op.MovePointer) { in.Input.MovePointer(o.To) }),
		vm.Do(func(_ *vm.Machine, o op.TakeWheel) { o.Amount.SetInt(in.Input.TakeWheel()) }),
		vm.Do(func(_ *vm.Machine, o op.TakeSidewaysWheel) { o.Amount.SetInt(in.Input.TakeSidewaysWheel()) }),
		vm.On(func(m *vm.Machine, o op.SetPointerImage) error {
			return in.Input.SetPointerPicture(callerOf(m), o.Image)
		}),
		vm.Do(func(*vm.Machine, op.ClearPointerImage) { in.Input.ClearPointerPicture() }),
	)
}

// mapButton maps a button of the device whose first one is given.
func (in *Interpreter) mapButton(m *vm.Machine, first components.Button, o op.MapMouseButton) {
	const buttons = 32
	if o.Button < 0 || o.Button >= buttons {
		m.Warnf("buttons go from 0 to %d; %d is ignored", buttons-1, o.Button)
	} else if action := input.Advance + input.Action(o.Slot); usableAction(m, action) {
		in.Input.MapButton(first+components.Button(o.Button), action)
	}
}

func (in *Interpreter) joystickHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.MapJoystickButton) {
			in.mapButton(m, components.ButtonJoystick, op.MapMouseButton(o))
		}),
		vm.Do(func(_ *vm.Machine, o op.CountJoystickButtons) {
			if _, present := in.Input.Joystick(); present {
				o.Count.SetInt(input.JoystickButtons)
			} else {
				o.Count.SetInt(0)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.GetJoystickButtons) {
			m.Charge(input.JoystickButtons)
			o.Buttons.SetInt(int32(in.Input.PollButtons(components.ButtonJoystick, input.JoystickButtons)))
		}),
		vm.Do(in.getJoystickAxes),
		vm.Do(func(_ *vm.Machine, o op.IgnoreJoystickAxes) { in.Input.IgnoreStick(o.Flags&1 != 0) }),
	)
}

func (in *Interpreter) getJoystickAxes(_ *vm.Machine, o op.GetJoystickAxes) {
	axes, present := in.Input.Joystick()
	o.Present.SetBool(present)
	for i, output := range [input.JoystickAxes]vm.Operand{o.X, o.Y, o.Z, o.R, o.U, o.V} {
		if present {
			output.SetFloat(float32(int32(axes[i])+input.MaxTilt) / (2 * input.MaxTilt))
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
			return input.Action(o.Action).Check()
		}),
	)
}
