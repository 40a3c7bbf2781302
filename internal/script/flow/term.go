package flow

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// value is a number, which holds any integer or float of a script exactly, or a string.
type value struct {
	number float64
	text   string
}

func valueOf(g program.Global) value {
	switch g.Kind {
	case program.Float:
		return value{number: float64(g.Float)}
	case program.String:
		return value{text: g.Text}
	}
	return value{number: float64(g.Int)}
}

func (v value) int() int32 { return int32(int64(v.number)) }

// in returns a cell with as much of the value as it can hold.
func (v value) in(cell program.Cell) program.Global {
	g := program.Global{Cell: cell}
	switch cell.Kind {
	case program.Float:
		g.Float = float32(v.number)
	case program.String:
		g.Text = v.text
	default:
		g.Int = v.int()
	}
	return g
}

// term is how a value follows from constants and from the globals that a script starts with.
// A nil term is a value that is not known.
type term struct {
	code opcode.Code // that makes it of a and b, or 0
	a, b *term

	kind     program.Kind
	isGlobal bool
	index    int32 // of a global
	constant value
}

func (t *term) cell() program.Cell { return program.Cell{Kind: t.kind, Index: t.index} }

// leaves yields the constants and the globals.
func (t *term) leaves(yield func(*term) bool) { t.walk(yield) }

func (t *term) walk(yield func(*term) bool) bool {
	switch {
	case t == nil:
		return true
	case t.code == 0:
		return yield(t)
	}
	return t.a.walk(yield) && t.b.walk(yield)
}

// cells returns the globals, each once.
func (t *term) cells() (cells []program.Cell) {
	for leaf := range t.leaves {
		if leaf.isGlobal && !slices.Contains(cells, leaf.cell()) {
			cells = append(cells, leaf.cell())
		}
	}
	return cells
}

// values has the globals that are known.
type values map[program.Cell]value

func (t *term) evaluate(globals values) (v value, isKnown bool) {
	switch {
	case t == nil:
		return v, false
	case t.isGlobal:
		v, isKnown = globals[t.cell()]
		return v, isKnown
	case t.code == 0:
		return t.constant, true
	}
	a, knowsA := t.a.evaluate(globals)
	b, knowsB := t.b.evaluate(globals)
	// Scripts join their comparisons by and and or, of which one side can decide.
	switch {
	case knowsA && knowsB:
		return operations[t.code](a, b), true
	case t.code == opcode.And:
		return value{}, knowsA && a.int() == 0 || knowsB && b.int() == 0
	case t.code == opcode.Or:
		return truth(true), knowsA && a.int() != 0 || knowsB && b.int() != 0
	}
	return v, false
}

func truth(holds bool) value {
	if holds {
		return value{number: 1}
	}
	return value{}
}

type operation func(a, b value) value

func onInts(f func(a, b int32) int32) operation {
	return func(a, b value) value { return value{number: float64(f(a.int(), b.int()))} }
}

// dividing gives 0 for a divisor of 0, as the machine does.
func dividing(f func(a, b int32) int32) operation {
	return func(a, b value) value {
		if b.int() == 0 {
			return value{}
		}
		return onInts(f)(a, b)
	}
}

func equal(a, b value) value   { return truth(a == b) }
func differs(a, b value) value { return truth(a != b) }
func less(a, b value) value    { return truth(a.number < b.number) }
func atMost(a, b value) value  { return truth(a.number <= b.number) }
func greater(a, b value) value { return less(b, a) }
func atLeast(a, b value) value { return atMost(b, a) }

var operations = map[opcode.Code]operation{
	opcode.Add: onInts(func(a, b int32) int32 { return a + b }),
	opcode.Sub: onInts(func(a, b int32) int32 { return a - b }),
	opcode.Mul: onInts(func(a, b int32) int32 { return a * b }),
	opcode.Div: dividing(func(a, b int32) int32 { return a / b }),
	opcode.Mod: dividing(func(a, b int32) int32 { return a % b }),
	opcode.And: onInts(func(a, b int32) int32 { return a & b }),
	opcode.Or:  onInts(func(a, b int32) int32 { return a | b }),
	opcode.Sar: onInts(func(a, b int32) int32 { return a >> (b & 31) }),
	opcode.Shl: onInts(func(a, b int32) int32 { return a << (b & 31) }),

	opcode.CheckBit: onInts(func(a, b int32) int32 { return a >> (b & 31) & 1 }),

	opcode.Eq: equal, opcode.EqFloat: equal, opcode.StringEquals: equal,
	opcode.Ne: differs, opcode.NeFloat: differs, opcode.StringNotEquals: differs,
	opcode.Lt: less, opcode.LtFloat: less,
	opcode.Lte: atMost, opcode.LteFloat: atMost,
	opcode.Gr: greater, opcode.GrFloat: greater,
	opcode.Gre: atLeast, opcode.GreFloat: atLeast,
}
