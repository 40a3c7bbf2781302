package vm

import (
	"fmt"

	"example.com/maid/internal/script/opcode"
)

// Handler runs one instruction. Its error ends the run, and is given the
// instruction's place.
type Handler func(m *Machine) error

// Handlers are the opcodes that one service implements.
type Handlers map[opcode.Code]Handler

// Operands is the struct of one opcode's operands, as package op has them.
type Operands[O any] interface {
	Opcode() opcode.Code
	// Adapt returns a handler that reads the operands and hands them to run.
	// A generic one would copy the struct, and take a fifth longer for draw.
	Adapt(run func(*Machine, O) error) Handler
}

// On makes run the handler of the opcode whose operands it takes. It is not
// called if one of them is bad.
func On[O Operands[O]](run func(*Machine, O) error) Handlers {
	var none O
	return Handlers{none.Opcode(): none.Adapt(run)}
}

// Do is [On] for an opcode that has no error of its own.
func Do[O Operands[O]](run func(*Machine, O)) Handlers {
	return On(func(m *Machine, o O) error {
		run(m, o)
		return nil
	})
}

// Ignore returns handlers that do nothing, and read no operand.
func Ignore(codes ...opcode.Code) Handlers {
	all := Handlers{}
	for _, code := range codes {
		all[code] = func(*Machine) error { return nil }
	}
	return all
}

// Join returns several sets of handlers as one. It panics if two share an opcode.
func Join(sets ...Handlers) Handlers {
	all := Handlers{}
	for _, set := range sets {
		for code, handler := range set {
			if all[code] != nil {
				panic(fmt.Sprintf("vm: %v has two handlers", code))
			}
			all[code] = handler
		}
	}
	return all
}
