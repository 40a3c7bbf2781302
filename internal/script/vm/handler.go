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
	Read(*Machine) O
}

// On makes run the handler of the opcode whose operands it takes. It is not
// called if one of them is bad.
func On[O Operands[O]](run func(*Machine, O) error) Handlers {
	var none O
	return Handlers{none.Opcode(): func(m *Machine) error {
		o := none.Read(m)
		if m.fault != nil {
			return nil
		}
		return run(m, o)
	}}
}

// Do is [On] for an opcode that has no error of its own.
func Do[O Operands[O]](run func(*Machine, O)) Handlers {
	var none O
	return Handlers{none.Opcode(): func(m *Machine) error {
		o := none.Read(m)
		if m.fault == nil {
			run(m, o)
		}
		return nil
	}}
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
