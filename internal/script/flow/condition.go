package flow

import (
	"maps"
	"math"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// conditions are those of a script's branches and cases that are constant, or that depend on the
// globals that it starts with.
type conditions struct {
	*Graph
	at map[int32]*term

	written map[program.Cell]bool     // anywhere in the script
	intact  map[program.Cell][]bool   // for those, the instructions that some path comes to before any write
	writer  map[program.Operand]int32 // of each local, if it has but one; or nowhere
	budget  int                       // of parts for the condition that is being read
}

// Limits on the reading of one condition, far above what a compiler writes.
const (
	maxParts    = 128
	maxLookBack = 4096 // instructions
)

func (g *Graph) readConditions() *conditions {
	if g.conditions != nil {
		return g.conditions
	}
	c := &conditions{
		Graph: g, at: map[int32]*term{}, written: map[program.Cell]bool{}, intact: map[program.Cell][]bool{},
		writer: map[program.Operand]int32{},
	}
	count := int32(len(g.program.Instructions))
	for i := range count {
		for o := range g.outputs(i) {
			if cell, ok := globalIn(o); ok {
				c.written[cell] = true
			} else if _, isWritten := c.writer[o]; isWritten {
				c.writer[o] = nowhere
			} else {
				c.writer[o] = i
			}
		}
	}
	jump := int32(nowhere) // the switch that follows
	for i := count - 1; i >= 0; i-- {
		var t *term
		switch c.budget = maxParts; g.code(i) {
		case opcode.Switch:
			jump = i
		case opcode.Branch:
			t = c.operand(i, 0)
		case opcode.AddCase:
			t = c.matches(i, jump)
		}
		if _, isConstant := t.evaluate(nil); isConstant || t.cells() != nil {
			c.at[i] = t
		}
	}
	g.conditions = c
	return c
}

// allowed returns the instructions that one leads to, unless some globals bar the step.
func (c *conditions) allowed(i int32, globals values) []int32 {
	v, isKnown := c.at[i].evaluate(globals)
	if !isKnown {
		return c.after(i)
	}
	side := 0
	if v.number == 0 {
		side = 1
	}
	if c.next[i][side] == nowhere {
		return nil
	}
	return c.next[i][side : side+1]
}

// outputs yields the operands that an instruction writes.
func (g *Graph) outputs(i int32) func(yield func(program.Operand) bool) {
	return func(yield func(program.Operand) bool) {
		if int(i) == len(g.program.Instructions) {
			return
		}
		roles := opcode.Lookup(g.code(i)).Operands
		for n, o := range g.program.Operands(int(i)) {
			if roles[n].Role == opcode.RoleOutput && !yield(o) {
				return
			}
		}
	}
}

func (g *Graph) writes(i int32, variable program.Operand) bool {
	for o := range g.outputs(i) {
		if o.Type == variable.Type && o.Value == variable.Value {
			return true
		}
	}
	return false
}

func globalIn(o program.Operand) (cell program.Cell, ok bool) {
	cell = program.Cell{Kind: o.Type.Kind(), Index: o.Value}
	isGlobal := o.Type.IsVariable() && !o.Type.IsLocal() && !cell.Kind.IsPointer()
	return cell, isGlobal && o.Value >= 0 && o.Value < program.MaxCells
}

// matches returns the condition that a switch takes a case.
func (c *conditions) matches(addCase, jump int32) *term {
	if jump == nowhere {
		return nil
	}
	key, own := c.operand(jump, 0), c.operand(addCase, 0)
	if key == nil || own == nil || key.kind != own.kind {
		return nil
	}
	return &term{code: opcode.Eq, a: key, b: own}
}

func (c *conditions) operand(i int32, n int) *term { return c.read(i, c.program.Operands(int(i))[n]) }

// read returns what an operand holds just before an instruction.
func (c *conditions) read(i int32, o program.Operand) *term {
	if c.budget--; c.budget < 0 {
		return nil
	}
	switch o.Type {
	case program.Immediate:
		return &term{constant: value{number: float64(o.Value)}}
	case program.FloatBits:
		return &term{kind: program.Float, constant: value{number: float64(math.Float32frombits(uint32(o.Value)))}}
	case program.InlineString:
		return &term{kind: program.String, constant: value{text: c.program.Charset.Decode(c.program.Strings[o.Value])}}
	}
	// Only as far back as there is one way to have come.
	for at, steps := i, 0; at > 0 && len(c.before(at)) == 1 && steps < maxLookBack; steps++ {
		if at = c.before(at)[0]; c.writes(at, o) {
			return c.result(at, i)
		} else if slices.Contains(calling, c.code(at)) {
			break
		}
	}
	if cell, ok := globalIn(o); ok && c.isIntact(cell, o, i) {
		return &term{kind: cell.Kind, isGlobal: true, index: cell.Index}
	}
	// A copy of a global is worth a try. A constant is not, since a path may come here without it.
	if at, has := c.writer[o]; has && at != nowhere && !o.Type.Kind().IsPointer() {
		if t := c.result(at, i); t.cells() != nil {
			return t
		}
	}
	return nil
}

// calling are the opcodes across which a variable may change unseen.
var calling = []opcode.Code{opcode.Call, opcode.CallScript, opcode.CallPreloaded}

// result returns what an instruction has put in its first operand, when a later one reads that.
func (c *conditions) result(i, reader int32) *term {
	operands := c.program.Operands(int(i))
	switch code := c.code(i); code {
	case opcode.Mov, opcode.MovFloat, opcode.SetString:
		isString := operands[0].Type.Kind().Value() == program.String
		if t := c.operand(i, 1); t != nil && (t.kind == program.String) == isString {
			return t
		}
	case opcode.TakeAddress:
		return c.read(reader, operands[1])
	case opcode.LookupArray:
		return c.element(reader, operands[1], c.operand(i, 2))
	case opcode.LookupArray2D:
		row := &term{code: opcode.Mul, a: c.operand(i, 2), b: c.operand(i, 3)}
		return c.element(reader, operands[1], &term{code: opcode.Add, a: row, b: c.operand(i, 4)})
	default:
		if operations[code] != nil {
			return &term{code: code, a: c.operand(i, 1), b: c.operand(i, 2)}
		}
	}
	return nil
}

// element returns a cell of a global array, if its index is a constant.
func (c *conditions) element(reader int32, array program.Operand, index *term) *term {
	offset, isKnown := index.evaluate(nil)
	if _, isGlobal := globalIn(array); !isGlobal || !isKnown {
		return nil
	}
	return c.read(reader, program.Operand{Type: array.Type, Value: array.Value + offset.int()})
}

// isIntact reports whether a global may still have its first value at an instruction.
func (c *conditions) isIntact(cell program.Cell, o program.Operand, i int32) bool {
	if !c.written[cell] {
		return true
	}
	if c.intact[cell] == nil {
		untilWritten := func(at int32) []int32 {
			if c.writes(at, o) {
				return nil
			}
			return c.after(at)
		}
		marks := make([]bool, len(c.next))
		for at, distance := range c.distances(0, untilWritten) {
			marks[at] = distance != nowhere
		}
		c.intact[cell] = marks
	}
	return c.intact[cell][i]
}

// Cells returns the globals on whose first values some branch or case depends, in no order.
func (g *Graph) Cells() (cells []program.Cell) {
	all := map[program.Cell]bool{}
	for _, t := range g.readConditions().at {
		for _, cell := range t.cells() {
			all[cell] = true
		}
	}
	return slices.Collect(maps.Keys(all))
}
