package interpreter

import (
	"errors"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
)

func (in *Interpreter) hidingHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.SetHideHandlers) {
			m.Registered().Hide, m.Registered().Show = o.Hide, o.Show
		}),
		vm.Do(func(m *vm.Machine, _ op.HideWindow) { in.hide(m, m.Next()) }),
		vm.On(in.endHideHandler),
	)
}

// hide goes to the script's next handler, if there is one, and reports whether it did.
func (in *Interpreter) hide(m *vm.Machine, back vm.Callback) bool {
	h, handler := in.Dialogue.Hiding(), m.Registered().Hide
	switch {
	case h.Phase == dialogue.InHideHandler && m.Owns(h.Back):
		unhide(m, h)
	case h.Phase == dialogue.InShowHandler && m.Owns(h.Back), !handler.IsSet():
		return false
	default:
		in.Dialogue.SuspendWait()
		*h = dialogue.Hiding{Phase: dialogue.InHideHandler, Back: back}
		m.Jump(handler)
	}
	return true
}

func unhide(m *vm.Machine, h *dialogue.Hiding) {
	if handler := m.Registered().Show; handler.IsSet() {
		h.Phase = dialogue.InShowHandler
		m.Jump(handler)
	} else {
		endHiding(m, h)
	}
}

func endHiding(m *vm.Machine, h *dialogue.Hiding) {
	m.Jump(h.Back)
	*h = dialogue.Hiding{}
}

func (in *Interpreter) endHideHandler(m *vm.Machine, _ op.EndHideHandler) error {
	switch h := in.Dialogue.Hiding(); {
	case h.Phase == dialogue.InView:
		return errors.New("this ends a handler that hides or shows the text window, but none is running")
	case h.Phase == dialogue.InShowHandler:
		endHiding(m, h)
	case m.Resumed() && (in.Input.TakeAny() || !in.Dialogue.Interactive()):
		unhide(m, h)
	default:
		m.Repeat()
	}
	return nil
}
