package scene

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// noteUse keeps track of what an instruction does to the variable in operand i.
func (a *assembler) noteUse(info *opcode.Info, i int, arg argument) {
	switch {
	case arg.variable == nil:
	case mayWrite(info, i):
		arg.variable.written = true
	default:
		a.noteRead(arg)
	}
}

func (a *assembler) noteRead(arg argument) {
	if v := arg.variable; v != nil && v.firstRead.Line == 0 {
		v.firstRead = a.Place(arg.at)
	}
}

// mayWrite reports whether operand i can change, now or later through a pointer.
func mayWrite(info *opcode.Info, i int) bool {
	switch info.Code {
	case opcode.LookupArray, opcode.LookupArrayNegative, opcode.LookupArray2D, opcode.TakeAddress:
		return i <= 1
	case opcode.CallFunction:
		return true
	}
	return info.Operands[i].Role == opcode.RoleOutput || info.Status == opcode.Missing
}

// warnOfUnwritten names the variables that are read and never written, which are
// most often mistyped. Another script may write a global.
func (a *assembler) warnOfUnwritten() {
	const mostWarnings = 20
	var unwritten []*variable
	var others []string
	for _, v := range a.variables {
		switch {
		case v.written || !v.first.Type.IsLocal():
			others = append(others, v.name)
		case v.firstRead.Line != 0:
			unwritten = append(unwritten, v)
		}
	}
	slices.Sort(others)
	slices.SortFunc(unwritten, func(v, w *variable) int {
		return cmp.Or(v.firstRead.Line-w.firstRead.Line, v.firstRead.Column-w.firstRead.Column)
	})
	for _, v := range unwritten[:min(len(unwritten), mostWarnings)] {
		warning := fmt.Sprintf("%s: %s is read, but never written", v.firstRead, program.Quote("$"+v.name))
		if nearest := opcode.Closest(v.name, others); nearest != "" {
			warning += ": did you mean " + program.Quote("$"+nearest) + "?"
		}
		a.program.Warnings = append(a.program.Warnings, warning)
	}
}
