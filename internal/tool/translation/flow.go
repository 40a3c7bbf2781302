package translation

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

func hasTarget(code opcode.Code) bool {
	return slices.ContainsFunc(opcode.Lookup(code).Operands, func(o opcode.Operand) bool {
		return o.Role == opcode.RoleTarget
	})
}

// targetsAt returns the fixed offsets that an instruction may lead to.
func targetsAt(p *program.Program, index int) (offsets []int32) {
	info := opcode.Lookup(p.Instructions[index].Code)
	for n, o := range p.Operands(index) {
		if info.Operands[n].Role == opcode.RoleTarget && o.Type == program.Immediate && o.Value != program.NoTarget {
			offsets = append(offsets, o.Value)
		}
	}
	return offsets
}

func targetsOf(p *program.Program) map[int32]bool {
	targets := map[int32]bool{}
	for i := range p.Instructions {
		for _, offset := range targetsAt(p, i) {
			targets[offset] = true
		}
	}
	return targets
}

// flow has the steps that a script can take from instruction to instruction. A
// call leads both into its subroutine and past it, so a return leads nowhere.
// Nor does a callback, which only the player can set off.
type flow struct {
	program    *program.Program
	next, from [][]int // by index
}

var steering = []opcode.Code{opcode.Jump, opcode.Branch, opcode.Call, opcode.AddCase, opcode.Switch}

func newFlow(p *program.Program) *flow {
	count := len(p.Instructions) + 1
	f := &flow{p, make([][]int, count), make([][]int, count)}
	link := func(from, to int) {
		f.next[from] = append(f.next[from], to)
		f.from[to] = append(f.from[to], from)
	}
	for i, in := range p.Instructions {
		var targets []int32
		if slices.Contains(steering, in.Code) {
			targets = targetsAt(p, i)
		}
		for _, offset := range targets {
			if to, ok := p.IndexAt(offset); ok {
				link(i, to)
			}
		}
		if goesOn(in.Code, len(targets)) {
			link(i, i+1)
		}
	}
	return f
}

// goesOn reports whether an instruction with so many targets may lead to the next.
func goesOn(code opcode.Code, targets int) bool {
	switch code {
	case opcode.Return, opcode.Exit, opcode.Quit, opcode.Restart:
		return false
	case opcode.Jump, opcode.Switch:
		return targets < 1
	case opcode.Branch:
		return targets < 2
	}
	return true
}

// reach marks the instructions that steps lead to from one.
func reach(steps [][]int, start int) []bool {
	reached := make([]bool, len(steps))
	reached[start] = true
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, i := range steps[queue[0]] {
			if !reached[i] {
				reached[i] = true
				queue = append(queue, i)
			}
		}
	}
	return reached
}

// forcedTo returns the program with each branch before an offset made to go the
// way that leads there, or nil if none does. Loops around the offset are left
// as they are, so that they still end.
func (f *flow) forcedTo(offset int32) *program.Program {
	goal, _ := f.program.IndexAt(offset)
	before, after := reach(f.from, goal), reach(f.next, goal)
	if !before[0] {
		return nil
	}
	leadsThere := func(i int) bool { return before[i] }
	leadsAway := func(i int) bool { return !before[i] }
	e := newEditor(f.program)
	for i, in := range f.program.Instructions {
		var forced bool
		switch in.Code {
		case opcode.Branch:
			forced = slices.ContainsFunc(f.next[i], leadsAway)
		case opcode.Switch:
			forced = true // to its default, past the cases that lead away
		case opcode.AddCase:
			forced = !before[i+1] // no later case leads there
		}
		if forced && before[i] && !after[i] {
			way := f.next[i][slices.IndexFunc(f.next[i], leadsThere)]
			e.divert(span{i, i + 1}, e.offset(way))
		}
	}
	return e.finish()
}
