package dialogue

import (
	"errors"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/input"
)

// wait is the state of the wait for the player.
type wait struct {
	active bool
	layout *layout           // that waited last
	tick   int               // in which it began
	since  components.Millis // from which Auto counts
	bare   bool              // it has no indicator, and Auto does not end it
	whole  bool              // its page has been counted
	voiced bool              // a voice has played since the last wait ended
}

// hiding is the state of the handlers that hide and show the text window.
type hiding struct {
	phase hidingPhase
	back  vm.Callback
}

type hidingPhase uint8

const (
	inView hidingPhase = iota
	inHideHandler
	inShowHandler
)

func (s *Service) waitHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Pause: func(m *vm.Machine) error { return s.pause(m, s.layout(m), false) },
		opcode.EndSkipAndPause: func(m *vm.Machine) error {
			if !m.Resumed() {
				s.skip.ended = s.skip.ended || !s.skip.held
				if s.FastForward() {
					return nil
				}
			}
			return s.pause(m, s.numbered(s.current), true)
		},
		opcode.SetHideHandlers: vm.Always(func(m *vm.Machine) {
			m.Registered().Hide, m.Registered().Show = m.Callback(0), m.Callback(1)
		}),
		opcode.HideWindow:     vm.Always(func(m *vm.Machine) { s.hide(m, m.Next()) }),
		opcode.EndHideHandler: s.endHideHandler,
	}
}

// pause runs anew in each tick of a wait, and after each of its callbacks. A
// callback may wait itself, or leave for good by a jump.
func (s *Service) pause(m *vm.Machine, l *layout, bare bool) error {
	if !m.Resumed() {
		s.reveal.rushed = false
	}
	if !m.Resumed() || !s.wait.active {
		s.suspendWait()
		s.wait = wait{active: true, layout: l, tick: s.tick, since: s.world.Now(), voiced: s.wait.voiced, bare: bare, whole: m.Resumed()}
		if !bare {
			s.startIndicator(m, l)
		}
	}
	s.input.TakeSidewaysWheel()
	if !s.wait.whole {
		_, pressed := s.input.Peek()
		if s.fading() && !pressed && !s.FastForward() {
			m.Repeat()
			return s.world.Err()
		}
		s.endFades()
		s.pages++
		s.wait.whole, s.wait.tick = true, s.tick
	}
	switch {
	case s.wait.tick == s.tick:
		// Every page is drawn once, so this tick's presses wait for the next.
		s.input.Keep()
		if !s.hover(m, s.input.Pointer) {
			m.Repeat()
		}
	case s.answer(m):
	case !s.config.Interactive || s.FastForward() || s.autoIsDue():
		s.endWait()
	default:
		m.Repeat()
	}
	return s.world.Err()
}

// answer goes through the player's presses, and reports whether it has ended
// the wait or sent the script elsewhere.
func (s *Service) answer(m *vm.Machine) bool {
	for press, ok := s.input.Peek(); ok; press, ok = s.input.Peek() {
		if press.Click && s.hover(m, press.At) {
			s.input.Keep()
			return true
		}
		s.input.Next()
		switch spot := s.spots.pressedBy(press); {
		case spot != nil && !(press.ByWheel() && s.advances(press)):
			m.CallAndRepeat(spot.click)
			return true
		case s.advances(press):
			s.endWait()
			return true
		case press.Action == input.HideWindow && s.hide(m, m.Here()):
			return true
		}
	}
	return s.hover(m, s.input.Pointer)
}

func (s *Service) suspendWait() {
	if s.wait.active {
		s.wait.active = false
		s.stopIndicator(s.wait.layout)
	}
}

func (s *Service) endWait() {
	s.suspendWait()
	s.wait.voiced, s.read[s.skip.page] = false, true
}

// hide goes to the script's next handler, if there is one, and reports whether it did.
func (s *Service) hide(m *vm.Machine, back vm.Callback) bool {
	switch handler := m.Registered().Hide; {
	case s.hiding.phase == inHideHandler && m.Owns(s.hiding.back):
		s.unhide(m)
	case s.hiding.phase == inShowHandler && m.Owns(s.hiding.back), !handler.IsSet():
		return false
	default:
		s.suspendWait()
		s.hiding = hiding{inHideHandler, back}
		m.Jump(handler)
	}
	return true
}

func (s *Service) unhide(m *vm.Machine) {
	if handler := m.Registered().Show; handler.IsSet() {
		s.hiding.phase = inShowHandler
		m.Jump(handler)
	} else {
		s.comeBack(m)
	}
}

func (s *Service) comeBack(m *vm.Machine) {
	m.Jump(s.hiding.back)
	s.hiding = hiding{}
}

func (s *Service) endHideHandler(m *vm.Machine) error {
	switch {
	case s.hiding.phase == inView:
		return errors.New("this ends a handler that hides or shows the text window, but none is running")
	case s.hiding.phase == inShowHandler:
		s.comeBack(m)
	case m.Resumed() && (s.input.TakeAny() || !s.config.Interactive):
		s.unhide(m)
	default:
		m.Repeat()
	}
	return nil
}

func (s *Service) advances(press input.Press) bool {
	return press.Action == input.Advance || s.settings.WheelAdvances && press.ByWheel() && press.Action == input.WheelDown
}
