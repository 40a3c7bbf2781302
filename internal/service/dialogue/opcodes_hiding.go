package dialogue

import (
	"errors"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// hiding is the state of a script's handlers that hide and show the text window.
type hiding struct {
	phase hidingPhase `stored:"phase"`
	back  vm.Callback `stored:"back"`
}

type hidingPhase uint8

const (
	inView hidingPhase = iota
	inHideHandler
	inShowHandler
)

func (s *Service) hidingHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.SetHideHandlers) {
			m.Registered().Hide, m.Registered().Show = o.Hide, o.Show
		}),
		vm.Do(func(m *vm.Machine, _ op.HideWindow) { s.hide(m, m.Next()) }),
		vm.On(s.endHideHandler),
	)
}

// hide goes to the script's next handler, if there is one, and reports whether it did.
func (s *Service) hide(m *vm.Machine, back vm.Callback) bool {
	h, handler := &s.state.hiding, m.Registered().Hide
	switch {
	case h.phase == inHideHandler && m.Owns(h.back):
		h.unhide(m)
	case h.phase == inShowHandler && m.Owns(h.back), !handler.IsSet():
		return false
	default:
		s.suspendWait()
		*h = hiding{inHideHandler, back}
		m.Jump(handler)
	}
	return true
}

func (h *hiding) unhide(m *vm.Machine) {
	if handler := m.Registered().Show; handler.IsSet() {
		h.phase = inShowHandler
		m.Jump(handler)
	} else {
		h.comeBack(m)
	}
}

func (h *hiding) comeBack(m *vm.Machine) {
	m.Jump(h.back)
	*h = hiding{}
}

func (s *Service) endHideHandler(m *vm.Machine, _ op.EndHideHandler) error {
	switch h := &s.state.hiding; {
	case h.phase == inView:
		return errors.New("this ends a handler that hides or shows the text window, but none is running")
	case h.phase == inShowHandler:
		h.comeBack(m)
	case m.Resumed() && (s.Input.TakeAny() || !s.config.Interactive):
		h.unhide(m)
	default:
		m.Repeat()
	}
	return nil
}
