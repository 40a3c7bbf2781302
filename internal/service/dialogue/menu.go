package dialogue

import (
	"fmt"
	"math/bits"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

// pollGrace is how long a tap waits for a script to poll. An older one was
// meant for whatever came before the menu.
const pollGrace components.Millis = 250

// menu is the state of a script that polls for input.
type menu struct {
	mouse           vm.Callback
	interval, since components.Millis
	polled, pending input.Actions
	steps           int32
}

func (s *Service) menuHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.SetMouseCallback: vm.Always(func(m *vm.Machine) {
			s.menu.mouse, s.menu.interval, s.menu.since = m.Callback(1), components.Millis(max(m.Int(0), 0)), s.world.Now()
		}),
		opcode.RunMouseCallback: vm.Always(func(m *vm.Machine) {
			if now := s.world.Now(); now-s.menu.since >= s.menu.interval || s.FastForward() {
				s.menu.since = now
				m.Call(s.menu.mouse)
			}
		}),
		opcode.SetActionCallback: vm.Always(func(m *vm.Machine) {
			if action, ok := actionOperand(m, 0, 0); ok {
				m.Registered().Actions[action] = m.Callback(1)
			}
		}),
		opcode.PollActions:        vm.Always(func(*vm.Machine) { s.menu.polled = s.input.PollActions(pollGrace) }),
		opcode.RunActionCallback:  vm.Always(s.dispatch),
		opcode.SetSteppedCallback: setSteppedCallback,
		opcode.SetCallbackSteps:   vm.Always(func(m *vm.Machine) { s.menu.steps, m.Registered().Step = m.Int(0), 0 }),
		opcode.RunSteppedCallback: vm.Always(s.runSteppedCallback),
	}
}

// dispatch runs once for each polled action, since their callbacks return to it.
func (s *Service) dispatch(m *vm.Machine) {
	callbacks, count := &m.Registered().Actions, s.actions
	if !m.Resumed() {
		if s.menu.pending = s.menu.polled & (1<<count - 1); s.menu.polled == 0 {
			m.Call(callbacks[count])
		}
	}
	if pending := s.menu.pending; pending != 0 {
		s.menu.pending &= pending - 1
		m.CallAndRepeat(callbacks[bits.TrailingZeros32(uint32(pending))])
	}
}

// actionOperand reads operand i as an action that counts from first, or warns that it is none.
func actionOperand(m *vm.Machine, i int, first input.Action) (input.Action, bool) {
	action := first + input.Action(m.Int(i))
	if !action.Valid() {
		m.Warnf("actions go from 0 to %d; %d is ignored", input.ActionLimit-1, action)
	}
	return action, action.Valid()
}

const maxSteps = 10

func setSteppedCallback(m *vm.Machine) error {
	action, step, own := input.Action(m.Int(0)), m.Int(1), m.Registered()
	if !action.Valid() || step < 0 || step >= maxSteps {
		return fmt.Errorf("expected an action from 0 to %d and a step from 0 to %d, found %d and %d",
			input.ActionLimit-1, maxSteps-1, action, step)
	}
	if len(own.Stepped) == 0 {
		m.Charge(1000)
		own.Stepped = make([]vm.Callback, input.ActionLimit*maxSteps)
	}
	own.Stepped[int32(action)*maxSteps+step] = m.Callback(2)
	return nil
}

func (s *Service) runSteppedCallback(m *vm.Machine) {
	action, own := int32(s.actions), m.Registered()
	if s.menu.polled != 0 {
		action = int32(bits.Len32(uint32(s.menu.polled)) - 1)
	}
	if action != own.SteppedAction {
		own.SteppedAction, own.Step = action, 0
	}
	if own.Step < maxSteps && len(own.Stepped) > 0 {
		m.Call(own.Stepped[action*maxSteps+own.Step])
	}
	own.Step = (own.Step + 1) % max(s.menu.steps, 1)
}
