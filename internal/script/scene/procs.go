package scene

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// proc is a subroutine with variables of its own.
//
// The VM has no stack of values, so those variables are ordinary cells. A proc that may come to call
// itself copies them aside as it starts, and back as it ends.
type proc struct {
	*syntax.Proc
	entry, exit operand
	arguments   []operand // where a call puts its values
	variables   map[string]*variable
	cells       []operand // the first of each variable

	visited, mayRecur bool
}

func (l *lowering) defineProcs(procs []*syntax.Proc) {
	for _, written := range procs {
		key := syntax.Fold(written.Name)
		_, declares := syntax.Kinds[key]
		if earlier := l.procs[key]; earlier != nil {
			l.errors.Addf(written.Pos, "the proc %s is already defined on %s",
				program.Quote(written.Name), lineOf(earlier.Pos, written.Pos))
		} else if declares || slices.Contains(syntax.Keywords[program.Version2], key) {
			l.errors.Addf(written.Pos, "%s is a word of the language: expected another name",
				program.Quote(written.Name))
		} else {
			l.procs[key] = l.newProc(written)
		}
	}
}

func (l *lowering) newProc(written *syntax.Proc) *proc {
	p := &proc{Proc: written, entry: l.newLabel(), exit: l.newLabel(), variables: map[string]*variable{}}
	for _, parameter := range written.Parameters {
		p.arguments = append(p.arguments, l.allocate(parameter.Kind, 1))
	}
	return p
}

// recurs reports whether some chain of calls from a proc comes back to one that is still running.
func (l *lowering) recurs(p *proc) bool {
	if !p.visited {
		p.visited, p.mayRecur = true, true // as long as its calls are searched
		p.mayRecur = slices.ContainsFunc(p.Calls, func(call *syntax.Call) bool {
			called := l.procs[syntax.Fold(call.Name)]
			return called != nil && l.recurs(called)
		})
	}
	return p.mayRecur
}

func (l *lowering) procBlock(written *syntax.Proc) {
	p := l.procs[syntax.Fold(written.Name)]
	if p == nil || p.Proc != written {
		p = l.newProc(written) // for the mistakes in its body
	}
	outer, loop := l.proc, l.loop
	l.proc, l.loop = p, nil
	past, start := l.newLabel(), p.entry
	l.emit(opcode.Jump, past)
	parameters := slices.Clone(p.arguments)
	if l.recurs(p) {
		start = l.newLabel()
		for i, parameter := range p.Parameters {
			parameters[i] = l.own(parameter.Kind, 1)
		}
	}
	for i, parameter := range p.Parameters {
		v := &variable{first: parameters[i], name: parameter.Name, at: parameter.Pos}
		l.declare(v)
		outlined := l.outlineVariable(v)
		outlined.IsParameter, outlined.Init = true, program.Span{}
	}
	l.place(start)
	l.body(p.Body)
	l.place(p.exit)
	outlined := program.Proc{Head: l.current, Last: l.last, Recurs: p.mayRecur}
	if p.mayRecur {
		outlined.Depth = l.keepApart(p, parameters, start).Value
	} else {
		l.emit(opcode.Return)
	}
	l.outline.Procs[l.procName()] = outlined
	l.place(past)
	l.proc, l.loop = outer, loop
}

// keepApart emits the exit and then the entry of a proc whose calls may nest. It returns the cell that counts them.
func (l *lowering) keepApart(p *proc, parameters []operand, start operand) (depth operand) {
	depth = l.allocate(program.Int, 1)
	stacks := make([]operand, len(p.cells))
	for i, first := range p.cells {
		stacks[i] = l.allocate(kindOf(first), int(first.Cells)*program.MaxCalls)
		l.outlineStack(first, stacks[i])
	}
	aside := func(i int) operand {
		pointer := l.scratch(kindOf(stacks[i]).Pointer())
		l.emit(opcode.LookupArray2D, pointer, stacks[i], depth, integer(p.cells[i].Cells), integer(0))
		return pointer
	}

	l.emit(opcode.Sub, depth, depth, integer(1))
	for i, first := range p.cells {
		l.emit(opcode.CopyCells, aside(i), first, integer(first.Cells))
	}
	l.emit(opcode.Return)

	l.place(p.entry)
	for i, first := range p.cells {
		l.emit(opcode.CopyCells, first, aside(i), integer(first.Cells))
	}
	l.emit(opcode.Add, depth, depth, integer(1))
	for i, parameter := range parameters {
		l.emit(moves[kindOf(parameter)], parameter, p.arguments[i])
	}
	l.emit(opcode.Jump, start)
	return depth
}

func (l *lowering) callProc(call *syntax.Call, p *proc) {
	if len(call.Operands) != len(p.arguments) {
		var names []string
		for _, parameter := range p.Parameters {
			names = append(names, "$"+parameter.Name)
		}
		l.errors.Addf(call.Pos, "%s takes %s, but has %d", call.Name, opcode.Expects(names), len(call.Operands))
		return
	}
	for i, e := range call.Operands {
		l.assign(p.arguments[i], e)
	}
	l.emit(opcode.Call, p.entry)
}
