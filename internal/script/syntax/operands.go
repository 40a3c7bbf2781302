package syntax

import "example.com/maid/internal/script/opcode"

// Misfit says why a list, a variable or any other value can never be operand i, or returns "".
func Misfit(info *opcode.Info, i int, isList, isVariable bool) string {
	switch wantsList := info.TakesList(i); {
	case isList && !wantsList:
		return "is a list: expected a single value"
	case wantsList && !isList:
		return "is a single value: expected a list such as [1 2 3]"
	case info.Operands[i].Role == opcode.RoleOutput && !isVariable:
		return "is written to: expected a variable such as $" + info.Operands[i].Name
	}
	return ""
}
