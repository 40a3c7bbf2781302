package interpreter

import (
	"fmt"
	"math/bits"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

func (in *Interpreter) menuHandlers() vm.Handlers {
	menu := in.Input.Menu()
	return vm.Join(
		vm.On(func(_ *vm.Machine, o op.SetActionCount) error {
			if !input.Action(o.Count).Valid() {
				return fmt.Errorf("expected from 0 to %d actions, found %d", input.ActionLimit-1, o.Count)
			}
			menu.ActionCount = input.Action(o.Count)
			return nil
		}),
		vm.Do(func(_ *vm.Machine, o op.SetMouseCallback) {
			menu.Mouse = o.Callback
			menu.MouseInterval = o.Interval
			menu.MouseSince = in.world.Now()
		}),
		vm.Do(func(m *vm.Machine, _ op.RunMouseCallback) {
			if in.world.Now()-menu.MouseSince >= menu.MouseInterval || in.FastForward() {
				menu.MouseSince = in.world.Now()
				m.Call(menu.Mouse)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetActionCallback) {
			if usableAction(m, input.Action(o.Action)) {
				m.Registered().Actions[o.Action] = o.Callback
			}
		}),
		vm.Do(func(*vm.Machine, op.PollActions) { menu.Polled = in.Input.PollActions() }),
		vm.Do(in.runActionCallback),
		vm.On(setSteppedCallback),
		vm.Do(func(m *vm.Machine, o op.SetCallbackSteps) {
			menu.Steps = o.Steps
			m.Registered().Step = 0
		}),
		vm.Do(in.runSteppedCallback),
	)
}

// runActionCallback runs once for each polled action, since their callbacks return to it.
func (in *Interpreter) runActionCallback(m *vm.Machine, _ op.RunActionCallback) {
	menu, callbacks := in.Input.Menu(), &m.Registered().Actions
	if !m.Resumed() {
		menu.Pending = menu.Polled & (1<<menu.ActionCount - 1)
		if menu.Polled == 0 {
			m.Call(callbacks[menu.ActionCount])
		}
	}
	if menu.Pending != 0 {
		lowest := bits.TrailingZeros32(uint32(menu.Pending))
		menu.Pending &^= 1 << lowest
		m.CallAndRepeat(callbacks[lowest])
	}
}

func setSteppedCallback(m *vm.Machine, o op.SetSteppedCallback) error {
	if err := input.Action(o.Action).Check(); err != nil {
		return err
	}
	if o.Step < 0 || o.Step >= vm.CallbackSteps {
		return fmt.Errorf("steps go from 0 to %d, not to %d", vm.CallbackSteps-1, o.Step)
	}
	own := m.Registered()
	if len(own.Stepped) == 0 {
		own.Stepped = make([]vm.Callback, vm.Actions*vm.CallbackSteps)
		m.Charge(int64(len(own.Stepped)))
	}
	own.Stepped[o.Action*vm.CallbackSteps+o.Step] = o.Callback
	return nil
}

func (in *Interpreter) runSteppedCallback(m *vm.Machine, _ op.RunSteppedCallback) {
	menu := in.Input.Menu()
	action := int32(menu.ActionCount)
	if menu.Polled != 0 {
		action = int32(bits.Len32(uint32(menu.Polled)) - 1)
	}
	own := m.Registered()
	if action != own.SteppedAction {
		own.SteppedAction = action
		own.Step = 0
	}
	if own.Step < vm.CallbackSteps && len(own.Stepped) > 0 {
		m.Call(own.Stepped[action*vm.CallbackSteps+own.Step])
	}
	own.Step = (own.Step + 1) % max(menu.Steps, 1)
}
