package scene

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// mostWarnings are given for one script.
const mostWarnings = 20

// noteUse keeps track of what is done to an operand, if it is a variable.
func (l *lowering) noteUse(e syntax.Expression, writes bool) {
	ref, isVariable := e.(*syntax.Variable)
	if !isVariable {
		return
	}
	switch v, found := l.lookUp(ref.Name); {
	case !found:
	case writes:
		v.isWritten = true
	case v.firstRead.Line == nil:
		v.firstRead = ref.Pos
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
func (l *lowering) warnOfUnwritten() {
	var unwritten []*variable
	var others []string
	for _, v := range l.variables {
		switch {
		case v.isWritten || !v.first.Type.IsLocal():
			others = append(others, v.name)
		case v.firstRead.Line != nil:
			unwritten = append(unwritten, v)
		}
	}
	slices.Sort(others)
	slices.SortFunc(unwritten, func(v, w *variable) int {
		return cmp.Or(v.firstRead.Line.Number-w.firstRead.Line.Number, v.firstRead.At-w.firstRead.At)
	})
	for _, v := range unwritten[:min(len(unwritten), mostWarnings)] {
		warning := fmt.Sprintf("%s: %s is read, but never written", v.firstRead.Place(), program.Quote("$"+v.name))
		if nearest := program.Closest(v.name, others); nearest != "" {
			warning += ": " + didYouMean("$"+nearest)
		}
		l.program.Warnings = append(l.program.Warnings, warning)
	}
}
