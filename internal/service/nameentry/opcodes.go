package nameentry

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// Keyboard is where typed text comes from.
type Keyboard interface {
	// WillType reports whether a player or a recording is going to.
	WillType() bool
	// Take returns this tick's events, and keeps them from any later wait or poll.
	Take() []components.Event
}

// Handlers returns the opcode that opens the dialog and waits until it closes.
func (s *State) Handlers(keyboard Keyboard) vm.Handlers {
	return vm.Do(func(m *vm.Machine, o op.EditName) {
		switch {
		case m.Resumed():
			if name, accepted := s.Feed(keyboard.Take(), m.Program().Charset); accepted {
				o.Result.SetText(name)
			}
		case keyboard.WillType():
			s.Start(o.Initial, ruleOf(m))
		default:
			m.WarnOnce("nobody is there to type a name, so it stays as it is")
		}
		if s.Problem != "" {
			m.Warnf("the name %q is refused. %s", s.Text, s.Problem)
		}
		if s.Open {
			m.Repeat()
		}
	})
}

// ruleOf returns the rule of Himegari's dialog. A game that sets a limit of its
// own, a scene script, and a one-byte code page ask for no full-width characters.
func ruleOf(m *vm.Machine) Rule {
	const usualLimit = 16
	p, limit := m.Program(), int(m.NameLimit())
	_, hasWide := p.Charset.AppendRune(nil, 'Ａ')
	return Rule{MaxWidth: cmp.Or(limit, usualLimit), WideOnly: limit == 0 && !p.Scene && hasWide}
}
