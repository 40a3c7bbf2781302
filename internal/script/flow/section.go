package flow

import (
	"maps"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// Section is one of the parts among which a script chooses by a global that it starts with: by a
// switch, or by comparing that global several times in a row.
type Section struct {
	Start int // the index of its first instruction
	By    program.Cell

	at    int32 // the branch or case that chooses it
	holds bool  // its condition, when it does
}

// Sections returns all that the script's start leads to, in the order of the choosing.
func (g *Graph) Sections() (sections []Section) {
	c := g.readConditions()
	fromStart := g.distances(0, func(i int32) []int32 { return c.allowed(i, nil) })
	links, isInRow := map[[2]int32]bool{}, map[int32]bool{}
	for i := range c.at {
		by, ok := c.soleCell(i)
		for _, to := range g.after(i) {
			next := g.nextChoice(to)
			if other, alone := c.soleCell(next); ok && alone && other == by && next != i {
				links[[2]int32{i, to}], isInRow[i], isInRow[next] = true, true, true
			}
		}
		isInRow[i] = isInRow[i] || ok && g.code(i) == opcode.AddCase
	}
	taken := map[int32]bool{}
	for _, i := range slices.Sorted(maps.Keys(isInRow)) {
		for side, to := range g.next[i] {
			if !isInRow[i] || fromStart[i] == nowhere || to == nowhere || links[[2]int32{i, to}] {
				continue
			}
			if last := g.nextChoice(to); g.code(i) == opcode.AddCase && side == 1 && g.code(last) == opcode.Switch {
				to = g.next[last][0]
			}
			if by, _ := c.soleCell(i); to != nowhere && !taken[to] {
				taken[to] = true
				sections = append(sections, Section{int(to), by, i, side == 0})
			}
		}
	}
	return sections
}

func (c *conditions) soleCell(i int32) (cell program.Cell, ok bool) {
	if cells := c.at[i].cells(); len(cells) == 1 {
		return cells[0], true
	}
	return cell, false
}

// nextChoice passes over the instructions that only work out a condition in local variables.
func (g *Graph) nextChoice(i int32) int32 {
	for range maxParts {
		switch code := g.code(i); {
		case code == opcode.BeginSwitch:
		case operations[code] == nil && !slices.Contains(copying, code), !g.program.Operands(int(i))[0].Type.IsLocal():
			return i
		}
		i++
	}
	return i
}

var copying = []opcode.Code{opcode.Mov, opcode.MovFloat, opcode.SetString, opcode.LookupArray, opcode.LookupArray2D}

// WayInto returns the way to one of the graph's sections.
func (g *Graph) WayInto(s Section) *Way {
	w := g.WayTo(int(s.at))
	w.last = []need{{g.readConditions().at[s.at], s.holds}}
	return w
}
