package input

import (
	"fmt"
	"math/bits"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

const defaultActionCount = 7

// menu is the state of a script that polls for input and is called back.
type menu struct {
	actionCount Action  `stored:"actionCount"` // the actions below it are dispatched, and it stands for none
	polled      Actions `stored:"polled"`      // by the last poll
	pending     Actions `stored:"pending"`     // of those, the ones whose callbacks are still to run
	steps       int32   `stored:"steps"`       // that stepped callbacks cycle through

	mouse         vm.Callback       `stored:"mouse"`
	mouseInterval components.Millis `stored:"mouseInterval"`
	mouseSince    components.Millis `stored:"mouseSince"`
}

func (s *Service) menuHandlers(fastForward func() bool) vm.Handlers {
	menu := &s.state.menu
	return vm.Join(
		vm.On(func(_ *vm.Machine, o op.SetActionCount) error {
			if !Action(o.Count).Valid() {
				return fmt.Errorf("expected from 0 to %d actions, found %d", ActionLimit-1, o.Count)
			}
			menu.actionCount = Action(o.Count)
			return nil
		}),
		vm.Do(func(_ *vm.Machine, o op.SetMouseCallback) {
			menu.mouse = o.Callback
			menu.mouseInterval = o.Interval
			menu.mouseSince = s.clock.Now
		}),
		vm.Do(func(m *vm.Machine, _ op.RunMouseCallback) {
			if s.clock.Now-menu.mouseSince >= menu.mouseInterval || fastForward() {
				menu.mouseSince = s.clock.Now
				m.Call(menu.mouse)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetActionCallback) {
			if Usable(m, Action(o.Action)) {
				m.Registered().Actions[o.Action] = o.Callback
			}
		}),
		vm.Do(func(*vm.Machine, op.PollActions) { menu.polled = s.PollActions() }),
		vm.Do(menu.runActionCallback),
		vm.On(setSteppedCallback),
		vm.Do(func(m *vm.Machine, o op.SetCallbackSteps) {
			menu.steps = o.Steps
			m.Registered().Step = 0
		}),
		vm.Do(menu.runSteppedCallback),
	)
}

// runActionCallback runs once for each polled action, since their callbacks return to it.
func (menu *menu) runActionCallback(m *vm.Machine, _ op.RunActionCallback) {
	callbacks := &m.Registered().Actions
	if !m.Resumed() {
		menu.pending = menu.polled & (1<<menu.actionCount - 1)
		if menu.polled == 0 {
			m.Call(callbacks[menu.actionCount])
		}
	}
	if menu.pending != 0 {
		lowest := bits.TrailingZeros32(uint32(menu.pending))
		menu.pending &^= 1 << lowest
		m.CallAndRepeat(callbacks[lowest])
	}
}

func setSteppedCallback(m *vm.Machine, o op.SetSteppedCallback) error {
	if err := Action(o.Action).Check(); err != nil {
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

func (menu *menu) runSteppedCallback(m *vm.Machine, _ op.RunSteppedCallback) {
	action := int32(menu.actionCount)
	if menu.polled != 0 {
		action = int32(bits.Len32(uint32(menu.polled)) - 1)
	}
	own := m.Registered()
	if action != own.SteppedAction {
		own.SteppedAction = action
		own.Step = 0
	}
	if own.Step < vm.CallbackSteps && len(own.Stepped) > 0 {
		m.Call(own.Stepped[action*vm.CallbackSteps+own.Step])
	}
	own.Step = (own.Step + 1) % max(menu.steps, 1)
}
