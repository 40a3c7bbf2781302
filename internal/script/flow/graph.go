// Package flow finds the ways through a script, without running it.
//
// A [Graph] has the steps from instruction to instruction, and a [Way] is those that lead to one
// goal. A run can be made to take a way by forcing its [Way.Turns], or by starting from its
// [Way.Globals]. What called scripts, subroutines and pointers write is not followed, so only the run
// shows whether it gets there.
package flow

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// TargetsAt returns the fixed offsets that an instruction may lead to.
func TargetsAt(p *program.Program, index int) (offsets []int32) {
	info := opcode.Lookup(p.Instructions[index].Code)
	for n, o := range p.Operands(index) {
		if info.Operands[n].Role == opcode.RoleTarget && o.Type == program.Immediate && o.Value != program.NoTarget {
			offsets = append(offsets, o.Value)
		}
	}
	return offsets
}

// Graph has the steps that a script can take, by the indices of its instructions. A call leads both
// into its subroutine and past it, so a return leads nowhere. Nor does a callback, which only the
// player can set off. A case of a switch counts as a branch, to its target or on to the next case.
//
// It is for one goroutine.
type Graph struct {
	program *program.Program
	next    [][2]int32 // where a condition that holds leads, and where one that fails does

	// The steps that lead to instruction i come from from[firstFrom[i]:firstFrom[i+1]].
	from, firstFrom []int32

	conditions *conditions // nil until some are asked for
}

const nowhere = -1

// New returns the graph of a script.
func New(p *program.Program) *Graph {
	count := len(p.Instructions) + 1
	g := &Graph{program: p, next: make([][2]int32, count), firstFrom: make([]int32, count+1)}
	for i := range g.next {
		g.next[i] = stepsAt(p, i)
		for _, to := range g.after(int32(i)) {
			g.firstFrom[to]++
		}
	}
	for i := range count {
		g.firstFrom[i+1] += g.firstFrom[i]
	}
	g.from = make([]int32, g.firstFrom[count])
	for i := range int32(count) {
		for _, to := range g.after(i) {
			g.firstFrom[to]--
			g.from[g.firstFrom[to]] = i
		}
	}
	return g
}

func stepsAt(p *program.Program, index int) [2]int32 {
	if index == len(p.Instructions) {
		return [2]int32{nowhere, nowhere}
	}
	on := int32(index + 1)
	target := func(operand int) int32 {
		o := p.Operands(index)[operand]
		if o.Type != program.Immediate || o.Value == program.NoTarget {
			return on
		}
		if to, ok := p.IndexAt(o.Value); ok {
			return int32(to)
		}
		return nowhere
	}
	switch p.Instructions[index].Code {
	case opcode.Return, opcode.Exit, opcode.Quit, opcode.Restart:
		return [2]int32{nowhere, nowhere}
	case opcode.Jump:
		return [2]int32{target(0), nowhere}
	case opcode.Switch:
		return [2]int32{target(1), nowhere}
	case opcode.Call:
		return [2]int32{target(0), on}
	case opcode.AddCase:
		return [2]int32{target(1), on}
	case opcode.Branch:
		return [2]int32{target(1), target(2)}
	}
	return [2]int32{on, nowhere}
}

// after returns the instructions that one leads to.
func (g *Graph) after(i int32) []int32 {
	steps := g.next[i][:]
	if steps[1] == nowhere || steps[1] == steps[0] {
		steps = steps[:1]
	}
	if steps[0] == nowhere {
		steps = steps[1:]
	}
	return steps
}

// before returns the instructions that lead to one.
func (g *Graph) before(i int32) []int32 { return g.from[g.firstFrom[i]:g.firstFrom[i+1]] }

// code returns an instruction's opcode. Running off the end is an exit.
func (g *Graph) code(i int32) opcode.Code {
	if int(i) == len(g.program.Instructions) {
		return opcode.Exit
	}
	return g.program.Instructions[i].Code
}

// distances counts the steps from one instruction to each, or has nowhere.
func (g *Graph) distances(start int32, steps func(int32) []int32) []int32 {
	all := slices.Repeat([]int32{nowhere}, len(g.next))
	all[start] = 0
	queue := []int32{start}
	for n := 0; n < len(queue); n++ {
		for _, i := range steps(queue[n]) {
			if all[i] == nowhere {
				all[i] = all[queue[n]] + 1
				queue = append(queue, i)
			}
		}
	}
	return all
}

// Way is all the steps that lead from a script's start to a goal.
type Way struct {
	graph *Graph
	goal  int32
	left  []int32 // from each instruction to the goal
	last  []need  // what must hold at the goal
}

// WayTo returns the way to the instruction with an index, or nil if there is none.
func (g *Graph) WayTo(goal int) *Way {
	w := &Way{graph: g, goal: int32(goal), left: g.distances(int32(goal), g.before)}
	if !w.passes(0) {
		return nil
	}
	return w
}

func (w *Way) passes(i int32) bool { return i != nowhere && w.left[i] != nowhere }

// Turn is a step from one instruction to another.
type Turn struct{ At, To int }

// Turns returns the step to take wherever a run could leave the way. Loops around the goal have
// none, so that they still end.
func (w *Way) Turns() (turns []Turn) {
	g := w.graph
	past := g.distances(w.goal, g.after)
	for i, steps := range g.next {
		at := int32(i)
		if !w.passes(at) || past[at] != nowhere {
			continue
		}
		var mayLeave bool
		switch g.code(at) {
		case opcode.Branch:
			mayLeave = !w.passes(steps[0]) || !w.passes(steps[1])
		case opcode.Switch:
			mayLeave = true // by a case, when the way is its default
		case opcode.AddCase:
			mayLeave = !w.passes(steps[1]) // no later case leads there
		}
		if mayLeave {
			turns = append(turns, Turn{i, int(steps[slices.IndexFunc(steps[:], w.passes)])})
		}
	}
	return turns
}

// Shortcuts returns the turns that Turns leaves out: in the loops around the goal, the steps that are
// nearest to it. They suit a run that ends there.
func (w *Way) Shortcuts() (turns []Turn) {
	g := w.graph
	for i, distance := range g.distances(w.goal, g.after) {
		at := int32(i)
		chooses := len(g.after(at)) > 1 && g.code(at) != opcode.Call || g.code(at) == opcode.Switch
		if chooses && distance > 0 && w.passes(at) {
			turns = append(turns, Turn{i, int(g.next[i][w.nearerSide(at)])})
		}
	}
	return turns
}

// nearerSide tells which step from an instruction on the way is on a shortest path.
func (w *Way) nearerSide(i int32) int {
	return slices.IndexFunc(w.graph.next[i][:], func(to int32) bool { return w.passes(to) && w.left[to] < w.left[i] })
}
