package lower

import (
	"maps"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// call lowers the use of a proc or an opcode. A proc comes first, so that a new mnemonic never
// breaks a script.
func (l *lowering) call(call *syntax.Call) {
	if p := l.procs[syntax.Fold(call.Name)]; p != nil {
		l.callProc(call, p)
	} else if info := opcode.Named(call.Name); info != nil {
		l.instruction(call, info)
	} else if l.errors.Wants(call.Pos) {
		names := slices.Concat(slices.Sorted(maps.Keys(l.procs)), syntax.Keywords,
			slices.Sorted(maps.Keys(syntax.Kinds)), []string{opcode.Nearest(call.Name)})
		l.errors.Addf(call.Pos, "unknown mnemonic %s: %s",
			program.Quote(call.Name), didYouMean(opcode.Closest(call.Name, names)))
	}
}

func (l *lowering) instruction(call *syntax.Call, info *opcode.Info) {
	if want := len(info.Operands); len(call.Operands) != want {
		at := call.Pos
		if len(call.Operands) > want && call.Operands[want] != nil {
			at = call.Operands[want].Start()
		}
		l.errors.Addf(at, "%s takes %s, but has %d", call.Name, info.Expects(), len(call.Operands))
		return
	}
	l.temporary.lasting = info.Category != opcode.CategoryCompute
	operands := make([]operand, len(call.Operands))
	for i, e := range call.Operands {
		if list, isList := e.(*syntax.List); isList {
			operands[i] = l.list(list)
		} else {
			operands[i] = l.value(e)
		}
		_, isCell := e.(*syntax.Variable)
		if fault := syntax.Misfit(info, i, operands[i].Type == program.InlineArray, isCell); fault != "" && e != nil {
			l.errors.Addf(e.Start(), "operand %d (%s) of %s %s", i+1, info.Operands[i].Name, call.Name, fault)
		}
	}
	code := info.Code
	if code == opcode.Mov && kindOf(operands[0]) == program.Float {
		code = opcode.MovFloat // mov would cut off the fraction
	}
	l.emit(code, operands...)
}

func (l *lowering) list(list *syntax.List) operand {
	values := make([]int32, len(list.Items))
	for i, item := range list.Items {
		values[i], _ = l.constantInteger(item)
	}
	return l.program.AddArray(values)
}
