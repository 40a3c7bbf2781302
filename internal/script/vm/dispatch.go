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
)

// Implements reports whether machines run an opcode without their environment.
func Implements(code opcode.Code) bool {
	return builtIn[code] != nil || opcode.Lookup(code).Status == opcode.NoOp
}

func (m *Machine) findHandler(code opcode.Code) Handler {
	if handler := builtIn[code]; handler != nil {
		return handler
	}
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
