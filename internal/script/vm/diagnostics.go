package vm

import (
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

var diagnosticHandlers = Join(
	Ignore(
		opcode.Comment, opcode.Marker, opcode.Idle, opcode.ClearRunFlag,
		opcode.EnableSystemMenu, opcode.SetSystemMenuDelay,
	),
	Do(func(m *Machine, _ opDeveloperDialog) { m.WarnOnce("the developers' dialog is not shown") }),
	Do(appendDiagnostic),
	Do(func(m *Machine, _ opDiagnosticNewline) { m.addToDiagnostic("\n") }),
	Do(showDiagnostic),
)

func appendDiagnostic(m *Machine, o opAppendDiagnostic) {
	if v := o.Value.value(); v.kind == program.String {
		m.addToDiagnostic(m.inUTF8(m.words(v.text())))
	} else {
		m.addToDiagnostic(m.spell(v, false))
	}
}

// addToDiagnostic drops what does not fit, since a game may never show the buffer.
func (m *Machine) addToDiagnostic(more string) {
	if s := m.state; len(s.diagnostic)+len(more) <= program.MaxStringSize {
		s.diagnostic = append(s.diagnostic, more...)
	}
}

func showDiagnostic(m *Machine, _ opShowDiagnostic) {
	for line := range strings.Lines(string(m.state.diagnostic)) {
		if m.mayWarn() {
			m.warn(strings.TrimRight(line, "\r\n"))
		}
	}
	m.state.diagnostic = m.state.diagnostic[:0]
}
