package translation

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// editor changes a copy of a program without moving any of its instructions.
// Code that needs other room goes after the end, and is reached by a jump.
//
// So no offset goes stale. Nor does a save, which finds its place by counting
// the script's pages and calls from the start.
type editor struct {
	old, edited *program.Program
	changes     map[int]change // by the index of their first instruction
	tail        []instruction
	end         int32 // the offset after the tail
}

type instruction struct {
	code     opcode.Code
	operands []program.Operand
	origin   int // the old instruction whose line it takes
}

func (in instruction) size() int32 { return 1 + 2*int32(len(in.operands)) }

// change is instructions that take the room of the old ones up to an index.
type change struct {
	to           int
	instructions []instruction
}

func newEditor(p *program.Program) *editor {
	// The exit keeps a script that ran off its end from running into the tail.
	exit := instruction{code: opcode.Exit, origin: len(p.Instructions) - 1}
	return &editor{
		old: p, edited: p.WithoutCode(), changes: map[int]change{},
		tail: []instruction{exit}, end: p.End() + exit.size(),
	}
}

// newStoryEditor is for a script of version 2. Its outline counts instructions, so only operands may change.
func newStoryEditor(p *program.Program) *editor {
	e := newEditor(p)
	e.edited.Version, e.edited.Included, e.edited.Includes = p.Version, p.Included, p.Includes
	e.edited.Outline, e.edited.IsStory, e.edited.Cast, e.edited.Title = p.Outline, p.IsStory, p.Cast, p.Title
	return e
}

// instruction returns the one with an index, with any change to it alone.
func (e *editor) instruction(index int) instruction {
	if c, ok := e.changes[index]; ok && len(c.instructions) == 1 {
		return c.instructions[0]
	}
	return instruction{e.old.Instructions[index].Code, e.old.Operands(index), index}
}

func (e *editor) offset(index int) int32 {
	if index == len(e.old.Instructions) {
		return e.old.End()
	}
	return e.old.Instructions[index].Offset
}

// setString gives an operand other bytes.
func (e *editor) setString(index, operand int, raw string) {
	in := e.instruction(index)
	in.operands = slices.Clone(in.operands)
	in.operands[operand] = e.edited.AddString(raw)
	e.changes[index] = change{index + 1, []instruction{in}}
}

// replace runs other instructions in the place of a span, and returns the offset
// at which they start.
func (e *editor) replace(s span, with []instruction) (start int32) {
	sameOpcode := func(a instruction, b program.Instruction) bool { return a.code == b.Code }
	if slices.EqualFunc(with, e.old.Instructions[s.from:s.to], sameOpcode) {
		e.changes[s.from] = change{s.to, with}
		return e.offset(s.from)
	}
	start = e.end
	e.divert(s, start)
	for _, in := range append(with, jump(e.offset(s.to), s.to-1)) {
		e.tail = append(e.tail, in)
		e.end += in.size()
	}
	return start
}

// divert puts a jump in the place of a span, and fills the rest of its room.
func (e *editor) divert(s span, target int32) {
	instructions := []instruction{jump(target, s.from)}
	for range e.offset(s.to) - e.offset(s.from) - instructions[0].size() {
		instructions = append(instructions, instruction{code: opcode.Exit, origin: s.from})
	}
	e.changes[s.from] = change{s.to, instructions}
}

func jump(target int32, origin int) instruction {
	return instruction{opcode.Jump, []program.Operand{{Type: program.Immediate, Value: target}}, origin}
}

// finish returns the edited program, which is the old one if nothing has changed.
func (e *editor) finish() *program.Program {
	if len(e.changes) == 0 {
		return e.old
	}
	e.reserve()
	add := func(instructions ...instruction) {
		for _, in := range instructions {
			origin := e.old.Instructions[in.origin]
			e.edited.Append(in.code, int(origin.Line), int(origin.Column), in.operands...)
		}
	}
	for i := 0; i < len(e.old.Instructions); {
		if c, ok := e.changes[i]; ok {
			add(c.instructions...)
			i = c.to
		} else {
			add(e.instruction(i))
			i++
		}
	}
	if len(e.tail) > 1 {
		add(e.tail...)
	}
	return e.edited
}

// reserve makes room for the edited program at once, since lists that grow take half as much again.
func (e *editor) reserve() {
	count, end := len(e.old.Instructions)+len(e.tail), int(e.end)
	for from, c := range e.changes {
		count += len(c.instructions) - (c.to - from)
	}
	e.edited.Reserve(count, (end-count)/2) // an instruction takes one word, and two for each operand
}
