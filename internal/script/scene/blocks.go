package scene

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// loop is where continue and break go.
type loop struct{ next, past operand }

// body lowers the statements of a block, and comes back to the line that opened it.
func (l *lowering) body(statements []syntax.Statement) {
	outer, opened := l.block, l.where
	l.block = len(l.blocks)
	l.blocks = append(l.blocks, true)
	l.statements(statements)
	l.blocks[l.block] = false
	l.block = outer
	l.begin(opened)
}

func (l *lowering) ifBlock(block *syntax.If) {
	past := l.newLabel()
	for i, branch := range block.Branches {
		if i > 0 {
			l.begin(branch.Pos)
			l.reach()
		}
		next := l.newLabel()
		l.jumpIf(branch.Condition, false, next)
		if i == 0 {
			l.body(branch.Body)
		} else {
			l.branch(lineFrom(branch.Pos), branch.Body)
		}
		if i < len(block.Branches)-1 || block.Else != nil {
			l.emit(opcode.Jump, past)
		}
		l.place(next)
	}
	if block.Else != nil {
		l.branch("else", block.Else)
	}
	l.place(past)
}

func (l *lowering) loopBody(statements []syntax.Statement, inner loop) {
	outer := l.loop
	l.loop = &inner
	l.body(statements)
	l.loop = outer
}

func (l *lowering) whileBlock(block *syntax.While) {
	next, past := l.newLabel(), l.newLabel()
	l.place(next)
	l.jumpIf(block.Condition, false, past)
	l.loopBody(block.Body, loop{next, past})
	l.emit(opcode.Jump, next)
	l.place(past)
}

func (l *lowering) forBlock(block *syntax.For) {
	from, to := l.typed(block.From, program.Int), l.typed(block.To, program.Int)
	if to.Type.IsVariable() {
		kept := l.own(program.Int, 1)
		l.emit(opcode.Mov, kept, to)
		to = kept
		l.outlineVariable(&variable{first: kept, name: block.Counter.Name + " at most"})
	}
	counter := l.startCounter(block.Counter, from)

	test, next, past := l.newLabel(), l.newLabel(), l.newLabel()
	l.place(test)
	more := l.scratch(program.Int)
	l.emit(opcode.Lt, more, counter, to)
	l.emit(opcode.Branch, more, goOn, past)
	l.loopBody(block.Body, loop{next, past})
	l.place(next)
	l.emit(opcode.Add, counter, counter, integer(1))
	l.emit(opcode.Jump, test)
	l.place(past)
}

// startCounter returns the variable of a for. A proc never shares the one of a loop that may call it.
func (l *lowering) startCounter(ref *syntax.Variable, from operand) operand {
	v, found := l.lookUp(ref.Name)
	_, isOwn := l.scope()[syntax.Fold(ref.Name)]
	if look, isLook := l.lookOf(ref.Name); isLook {
		v = &variable{first: l.bindLook(look, l.allocate(look.Kind.Pointer(), 1), true), name: ref.Name}
		defer l.outlineVariable(v)
	} else if !found || v.implied && !isOwn {
		v = &variable{first: l.own(program.Int, 1), name: ref.Name, at: ref.Pos, implied: true}
		l.declare(v)
		defer l.outlineVariable(v)
	}
	if kindOf(v.first) != program.Int {
		l.mismatch(ref, v.first, program.Int)
	}
	if v.isKept {
		l.errors.Addf(ref.Pos, "a kept variable cannot count a loop: expected another")
	}
	v.isWritten = true
	l.emit(opcode.Mov, v.first, from)
	return v.first
}

func (l *lowering) leave(s *syntax.Leave) {
	switch {
	case s.Keyword == "return" && l.proc == nil:
		l.errors.Addf(s.Pos, "this return is in no proc: expected exit to end the script, or ret after a call")
	case s.Keyword == "return":
		l.emit(opcode.Jump, l.proc.exit)
	case l.loop == nil:
		l.errors.Addf(s.Pos, "this %s is in no loop: expected while or for around it", s.Keyword)
	case s.Keyword == "break":
		l.emit(opcode.Jump, l.loop.past)
	default:
		l.emit(opcode.Jump, l.loop.next)
	}
}
