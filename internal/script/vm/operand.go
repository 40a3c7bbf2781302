package vm

import (
	"fmt"
	"math"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// The machine's methods here read the running instruction's operands by
// position, from 0. They are for the generated structs; handlers use those.
//
// Reading a bad operand gives a zero value, and ends the run once the handler returns.

// Int reads operand i as an integer.
func (m *Machine) Int(i int) int32 {
	if o := &m.operands[i]; o.Type == program.Immediate {
		return o.Value
	}
	return m.variableInt(i) // apart, so that Int is inlined
}

func (m *Machine) variableInt(i int) int32 {
	switch o := &m.operands[i]; {
	case o.Type == program.LocalInt && uint(o.Value) < uint(len(m.locals.ints)):
		return m.locals.ints[o.Value]
	case o.Type == program.GlobalInt && uint(o.Value) < uint(len(m.globals.ints)):
		return m.globals.ints[o.Value]
	}
	return m.Operand(i).convertToInt()
}

// Float reads operand i as a float.
func (m *Machine) Float(i int) float32 {
	switch m.operands[i].Type {
	case program.Immediate, program.LocalInt, program.GlobalInt:
		return float32(m.Int(i))
	}
	return float32(m.Number(i))
}

// Number reads operand i as a float, but leaves an integer unrounded.
func (m *Machine) Number(i int) float64 {
	v := m.Operand(i).value()
	if v.kind != program.String {
		return v.number
	}
	m.Charge(atofSteps + int64(len(v.raw))*atofStepsPerByte)
	return float64(float32(atof(v.raw)))
}

// Text reads operand i as a string, in UTF-8.
func (m *Machine) Text(i int) string { return m.inUTF8(m.words(m.Operand(i).text())) }

// Raw reads operand i as a string in the running script's own bytes.
func (m *Machine) Raw(i int) string { return m.inOwnBytes(m.words(m.Operand(i).text())) }

// Asset reads operand i as the name of a file: its id, or its name if the
// operand is a string.
func (m *Machine) Asset(i int) Asset {
	o := m.Operand(i)
	if o.kind() != program.String {
		return Asset{ID: o.Int()}
	}
	name := o.Text()
	if name == "" {
		o.failf("is an empty string: expected a file's name")
		return Asset{ID: -1}
	}
	return m.Program().Asset(name)
}

// Callback reads operand i as a place in the running script; -1 is none.
func (m *Machine) Callback(i int) Callback { return m.callbackAt(m.Int(i)) }

// Operand returns operand i without reading it.
func (m *Machine) Operand(i int) Operand { return Operand{m, i} }

// Operand is an operand of the running instruction that a handler writes, or
// reads as it sees fit. It is of no use once the handler has returned.
type Operand struct {
	m *Machine
	i int
}

// Int reads the operand as an integer.
func (o Operand) Int() int32 { return o.m.Int(o.i) }

// Float reads the operand as a float.
func (o Operand) Float() float32 { return o.m.Float(o.i) }

// Text reads the operand as a string, in UTF-8.
func (o Operand) Text() string { return o.m.Text(o.i) }

// Asset reads the operand as the name of a file.
func (o Operand) Asset() Asset { return o.m.Asset(o.i) }

// Callback reads the operand as a place in the running script.
func (o Operand) Callback() Callback { return o.m.Callback(o.i) }

// GlobalIndex returns the index of the global cell that the operand is or points to.
func (o Operand) GlobalIndex() (index int32, isGlobal bool) {
	a := o.address()
	return a.index, o.m.fault == nil && a.scope == globalScope
}

func (o Operand) number() float64 { return o.m.Number(o.i) }

// written returns the operand as the script has it.
func (o Operand) written() *program.Operand { return &o.m.operands[o.i] }

// kind returns the kind of value that the operand is or points to.
func (o Operand) kind() program.Kind { return o.written().Type.Kind().Value() }

// failf reports a fault in the operand.
func (o Operand) failf(format string, args ...any) {
	info := opcode.Lookup(o.m.Code())
	fault := fmt.Sprintf(format, args...)
	o.m.failf("operand %d (%s) of %s %s", o.i+1, info.Operands[o.i].Name, info.Mnemonic(), fault)
}

func (o Operand) convertToInt() int32 {
	if cell := o.pointedInt(); cell != nil {
		return *cell
	}
	kind := o.written().Type.Kind()
	isEarly := o.m.current.revision < firstIntViaFloatPointer
	if kind == program.StringPointer || kind == program.FloatPointer && isEarly {
		o.failf("is a %s: expected an integer", kind)
		return 0
	}
	v := o.value()
	switch v.kind {
	case program.Int:
		return int32(v.number)
	case program.Float:
		return truncate(v.number)
	}
	o.m.Charge(int64(len(v.raw)))
	return atol(v.raw)
}

// pointedInt is the short way to an element of an array: it returns the integer
// cell that the operand points to if it is a local pointer to one that exists.
func (o Operand) pointedInt() *int32 {
	written, pointers := o.written(), o.m.locals.pointers[program.Int]
	if written.Type != program.LocalIntPointer || uint(written.Value) >= uint(len(pointers)) {
		return nil
	}
	target := &pointers[written.Value]
	ints := o.m.state.scopes[target.scope].ints
	if !target.isBound() || target.kind != program.Int || uint(target.index) >= uint(len(ints)) {
		return nil
	}
	return &ints[target.index]
}

// text reads the operand as a string in whatever character set it has.
func (o Operand) text() text {
	v := o.value()
	if v.kind == program.String {
		return v.text()
	}
	return o.m.ownText(o.m.spell(v, !o.m.Program().Scene))
}

// value is the content of an operand. A float64 holds any integer or float exactly.
type value struct {
	kind   program.Kind
	isUTF8 bool
	number float64
	raw    string
}

func valueOf(t text) value { return value{kind: program.String, raw: t.raw, isUTF8: t.isUTF8} }

func (v value) text() text { return text{raw: v.raw, isUTF8: v.isUTF8} }

func (o Operand) value() value {
	switch written := o.written(); written.Type {
	case program.Immediate:
		return value{kind: program.Int, number: float64(written.Value)}
	case program.FloatBits:
		return value{kind: program.Float, number: float64(math.Float32frombits(uint32(written.Value)))}
	case program.InlineString:
		return valueOf(o.m.ownText(o.m.Program().Strings[written.Value]))
	}
	return o.m.valueAt(o.address())
}

func (m *Machine) valueAt(a address) value { return m.banksOf(a).valueAt(a) }

func (b *banks) valueAt(a address) value {
	switch a.kind {
	case program.Int:
		return value{kind: a.kind, number: float64(cellOf(b.ints, a.index))}
	case program.Float:
		return value{kind: a.kind, number: float64(cellOf(b.floats, a.index))}
	default:
		return valueOf(cellOf(b.strings, a.index))
	}
}

// address returns the cell that the operand is or, for a pointer, refers to.
// After a fault it returns a cell that is safe to read.
func (o Operand) address() address {
	a := o.variable()
	if !a.kind.IsPointer() {
		return a
	}
	if target := cellOf(o.m.banksOf(a).pointers[a.kind.Value()], a.index); target.isBound() {
		return target
	}
	if a.kind != program.IntPointer {
		o.failf("is a %s that was never bound", a.kind)
	}
	return firstGlobal
}

// variable returns the cell that the operand names, which may be a pointer.
func (o Operand) variable() address {
	written := o.written()
	if !written.Type.IsVariable() || uint32(written.Value) >= program.MaxCells {
		o.failAsVariable()
		return firstGlobal
	}
	a := address{kind: written.Type.Kind(), index: written.Value, extent: extent{count: program.MaxCells}}
	if written.Type.IsLocal() {
		a.scope = o.m.top.scope
	}
	if written.Cells > 0 {
		a.extent = extent{first: written.Value - written.Element, count: written.Cells}
	}
	return a
}

func (o Operand) failAsVariable() {
	switch written := o.written(); {
	case written.Type.IsLater():
		o.failf("has the type %#x, whose meaning is unknown", uint32(written.Type))
	case written.Type == program.InlineArray:
		o.failf("is a list: expected a single value")
	case !written.Type.IsVariable():
		o.failf("is a constant: expected a variable")
	default:
		o.failf("is cell %d, outside the limit of %d cells in a bank", uint32(written.Value), program.MaxCells)
	}
}
