package vm

import (
	"fmt"
	"strings"

	"example.com/maid/internal/script/opcode"
)

// operations are opcodes that the machine runs by itself. They report faults
// through Machine.Fail.
type operations map[opcode.Code]func(*Machine)

func builtIn(code opcode.Code) func(*Machine) {
	for _, group := range []operations{
		integerOperations, floatOperations, arrayOperations, collectionOperations,
		stringOperations, controlOperations, scriptOperations, timeOperations, markerOperations,
	} {
		if operation := group[code]; operation != nil {
			return operation
		}
	}
	return nil
}

// Implements reports whether machines run an opcode without asking their host.
func Implements(code opcode.Code) bool {
	return builtIn(code) != nil || typed[code] != nil || opcode.Lookup(code).Status == opcode.NoOp
}

func (m *Machine) findHandler(code opcode.Code) Handler {
	if operation := builtIn(code); operation != nil {
		return Always(operation)
	}
	if handler := typed[code]; handler != nil {
		return handler
	}
	if handler := m.host.Handler(code); handler != nil {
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

var typed = Join(libraryHandlers, Do(boxesOverlap), Do(registerCatchUp), Do(runCatchUp))
