package interpreter

import (
	"cmp"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/nameentry"
)

// nameHandlers is the opcode that opens the name dialog and waits until it closes.
func (in *Interpreter) nameHandlers() vm.Handlers {
	s := in.NameEntry
	return vm.Do(func(m *vm.Machine, o op.EditName) {
		switch {
		case m.Resumed():
			in.Input.Flush() // so that no later wait or poll sees these presses
			if name, accepted := s.Feed(in.core.Input.Events, m.Program().Charset); accepted {
				o.Result.SetText(name)
			}
		case in.WillType != nil && in.WillType():
			s.Start(o.Initial, nameRule(m))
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

// nameRule returns the rule of Himegari's dialog. A game that sets a limit of its
// own, a scene script, and a one-byte code page ask for no full-width characters.
func nameRule(m *vm.Machine) nameentry.Rule {
	const usualLimit = 16
	p, limit := m.Program(), int(m.NameLimit())
	_, hasWide := p.Charset.AppendRune(nil, 'Ａ')
	return nameentry.Rule{MaxWidth: cmp.Or(limit, usualLimit), WideOnly: limit == 0 && !p.Scene && hasWide}
}
