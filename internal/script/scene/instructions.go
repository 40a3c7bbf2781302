package scene

import (
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// call lowers the use of a proc or an opcode. A proc comes first, so that a new mnemonic never
// breaks a script.
func (l *lowering) call(call *syntax.Call) {
	if p := l.procs[syntax.Fold(call.Name)]; p != nil {
		l.callProc(call, p)
	} else if call.Opcode != nil {
		l.instruction(call, call.Opcode)
	} else if l.errors.Wants(call.Pos) {
		l.errors.Addf(call.Pos, "unknown mnemonic %s: %s", program.Quote(call.Name), l.mnemonicHint(call.Name))
	}
}

func (l *lowering) mnemonicHint(word string) string {
	if strings.HasPrefix(word, "$") || slices.Contains(syntax.Keywords[program.Version2], syntax.Fold(word)) {
		return `this statement needs "maid 2" as the script's first line`
	}
	names := slices.Concat(slices.Sorted(maps.Keys(l.procs)), syntax.Keywords[l.program.Version],
		slices.Sorted(maps.Keys(syntax.Kinds)), opcode.Mnemonics())
	return didYouMean(program.Closest(word, names))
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
		} else if name, isName := e.(*syntax.Name); isName && l.isVersion1() {
			operands[i] = l.symbolAnywhere(name)
		} else if ref, isVariable := e.(*syntax.Variable); isVariable && mayWrite(info, i) {
			operands[i] = l.target(ref)
		} else {
			operands[i] = l.value(e)
		}
		_, isCell := e.(*syntax.Variable)
		if fault := misfit(info, i, operands[i].Type == program.InlineArray, isCell); fault != "" && e != nil {
			l.errors.Addf(e.Start(), "operand %d (%s) of %s %s", i+1, info.Operands[i].Name, call.Name, fault)
		}
	}
	for i, e := range call.Operands {
		l.noteUse(e, mayWrite(info, i))
	}
	code := info.Code
	if code == opcode.Mov {
		l.noteLabel(operands[0], call.Operands[1])
	}
	if code == opcode.Mov && kindOf(operands[0]) == program.Float {
		code = opcode.MovFloat // mov would cut off the fraction
	}
	if code == opcode.CallScript || code == opcode.CallPreloaded {
		l.nameCharacters()
	}
	l.emit(code, operands...)
	for i, e := range call.Operands {
		if !l.isVersion1() && mayWrite(info, i) {
			l.storeKept(e)
		}
	}
}

func (l *lowering) list(list *syntax.List) operand {
	values := make([]int32, len(list.Items))
	for i, item := range list.Items {
		values[i], _ = l.constantInteger(item)
	}
	return l.program.AddArray(values)
}

// misfit says why a list, a variable or any other value can never be operand i, or returns "".
func misfit(info *opcode.Info, i int, isList, isVariable bool) string {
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
