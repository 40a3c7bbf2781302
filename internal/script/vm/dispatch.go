package vm

import (
	"fmt"
	"strings"

	"example.com/maid/internal/script/opcode"
)

// builtIn are the opcodes that a machine runs by itself.
var builtIn = Join(
	integerHandlers, floatHandlers, arrayHandlers, collectionHandlers, stringHandlers,
	controlHandlers, scriptHandlers, timeHandlers, libraryHandlers, diagnosticHandlers,
	resumeHandlers, lookHandlers,
)

// Implements reports whether machines run an opcode without their environment.
func Implements(code opcode.Code) bool {
	return builtIn[code] != nil || opcode.Lookup(code).Status == opcode.NoOp
}

// operation is how an opcode runs, and what it costs before its handler charges more.
type operation struct {
	run   Handler
	steps int64
}

// findOperation charges the machine's own opcodes by their operands, which are
// most of their work. A service charges for its own.
func (m *Machine) findOperation(code opcode.Code) operation {
	const operandsPerStep = 2
	if handler := builtIn[code]; handler != nil {
		return operation{handler, 1 + int64(len(opcode.Lookup(code).Operands)/operandsPerStep)}
	}
	return operation{m.findHandler(code), 1}
}

func (m *Machine) findHandler(code opcode.Code) Handler {
	if handler := m.env.Handler(code); handler != nil {
		return handler
	}
	switch info := opcode.Lookup(code); {
	case info.Status == opcode.NoOp:
		return warns(fmt.Sprintf("%s does nothing: %s", code, strings.TrimSuffix(info.Note, ".")))
	case m.config.SkipUnimplemented:
		return warns(unimplementedError(code).Error() + "; skipping it")
	}
	return func(*Machine) error { return unimplementedError(code) }
}

// warns returns a handler that does nothing but warn, the first time.
func warns(message string) Handler {
	return func(m *Machine) error {
		m.WarnOnce(message)
		return nil
	}
}
