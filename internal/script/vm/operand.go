package vm

import (
	"math"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/program"
)

// Operands count from 0. Reading a bad one gives a zero value, writing to one
// does nothing, and either ends the run once the handler returns.

// Int reads operand i as an integer.
func (m *Machine) Int(i int) int32 {
	switch o := &m.operands[i]; {
	case o.Type == program.Immediate:
		return o.Value
	case o.Type == program.LocalInt && uint(o.Value) < uint(len(m.top.locals.ints)):
		return m.top.locals.ints[o.Value]
	case o.Type == program.GlobalInt && uint(o.Value) < uint(len(m.globals.ints)):
		return m.globals.ints[o.Value]
	}
	return m.convertToInt(i)
}

func (m *Machine) convertToInt(i int) int32 {
	kind := m.operands[i].Type.Kind()
	isEarly := m.current.revision < firstIntViaFloatPointer
	if kind == program.StringPointer || kind == program.FloatPointer && isEarly {
		m.failOperand(i, "is a %s: expected an integer", kind)
		return 0
	}
	v := m.value(i)
	switch v.kind {
	case program.Int:
		return int32(v.number)
	case program.Float:
		return truncate(v.number)
	}
	m.Charge(int64(len(v.text.raw)))
	return atol(v.text.raw)
}

// Float reads operand i as a float.
func (m *Machine) Float(i int) float32 {
	if t := m.operands[i].Type; t == program.Immediate || t == program.LocalInt || t == program.GlobalInt {
		return float32(m.Int(i))
	}
	return float32(m.number(i))
}

// number reads operand i as a float, but leaves an integer unrounded.
func (m *Machine) number(i int) float64 {
	v := m.value(i)
	if v.kind != program.String {
		return v.number
	}
	m.Charge(atofSteps + int64(len(v.text.raw))*atofStepsPerByte)
	return float64(float32(atof(v.text.raw)))
}

// IsFloat reports whether operand i is a float.
func (m *Machine) IsFloat(i int) bool { return m.kind(i) == program.Float }

func (m *Machine) kind(i int) program.Kind { return m.operands[i].Type.Kind().Value() }

// Text reads operand i as a string, in UTF-8.
func (m *Machine) Text(i int) string {
	t := m.text(i)
	m.Charge(int64(len(t.raw)))
	if t.charset == charset.UTF8 && t.valid() {
		return t.raw
	}
	return m.recode(t, charset.UTF8)
}

// Resource reads operand i as the name of a file: its id, or its name if the
// operand is a string.
func (m *Machine) Resource(i int) Resource {
	if m.kind(i) != program.String {
		return Resource{ID: m.Int(i)}
	}
	name := m.Text(i)
	if name == "" {
		m.failOperand(i, "is an empty string: expected a file's name")
		return Resource{ID: -1}
	}
	return Resource{Name: name, From: m.Program().Name}
}

// GlobalIndex returns the index of the global cell that operand i is or points to.
func (m *Machine) GlobalIndex(i int) (index int32, isGlobal bool) {
	r := m.address(i)
	return r.index, m.fault == nil && r.banks == &m.globals
}

// SetInt writes an integer to operand i.
func (m *Machine) SetInt(i int, v int32) {
	switch o := &m.operands[i]; {
	case o.Type == program.LocalInt && uint(o.Value) < uint(len(m.top.locals.ints)):
		m.top.locals.ints[o.Value] = v
	case o.Type == program.GlobalInt && uint(o.Value) < uint(len(m.globals.ints)):
		m.globals.ints[o.Value] = v
	default:
		m.setNumber(i, v, float32(v))
	}
}

// SetFloat writes a float to operand i.
func (m *Machine) SetFloat(i int, v float32) {
	if v != v {
		// Processors differ in the sign of the NaN that they make.
		v = float32(math.NaN())
	}
	m.setNumber(i, truncate(float64(v)), v)
}

func (m *Machine) setNumber(i int, asInt int32, asFloat float32) {
	switch r := m.address(i); {
	case r.kind == program.String:
		m.failOperand(i, "is a string: expected a variable for a number")
	case !m.reach(r, 1):
	case r.kind == program.Int:
		r.banks.ints[r.index] = asInt
	default:
		r.banks.floats[r.index] = asFloat
	}
}

// SetText writes UTF-8 text to operand i.
func (m *Machine) SetText(i int, s string) { m.setText(i, text{s, charset.UTF8}) }

// Raw reads operand i as a string in the running script's own bytes.
func (m *Machine) Raw(i int) string {
	t, set := m.text(i), m.Program().Charset
	if t.charset == set || t.raw == "" {
		return t.raw
	}
	m.Charge(int64(len(t.raw)) * recodeStepsPerByte)
	return m.recode(t, set)
}

// SetRaw writes a string in the running script's own bytes to operand i.
func (m *Machine) SetRaw(i int, raw string) { m.setText(i, text{raw, m.Program().Charset}) }

func (m *Machine) setText(i int, t text) {
	switch r := m.address(i); {
	case r.kind != program.String:
		m.failOperand(i, "holds a number: expected a string variable")
	case m.fits(len(t.raw)):
		m.storeText(r, t)
	}
}

// fits checks the length of a string that is about to be made.
func (m *Machine) fits(size int) bool {
	if size > program.MaxStringSize {
		m.failf("a string of %d bytes is past the limit of 1 MiB", size)
	}
	return m.fault == nil
}

// text reads operand i as a string in whatever character set it has.
func (m *Machine) text(i int) text {
	v := m.value(i)
	if v.kind == program.String {
		return v.text
	}
	return text{m.spell(v, !m.Program().Scene), m.Program().Charset}
}

// value is the content of an operand. A float64 holds any integer or float exactly.
type value struct {
	kind   program.Kind
	number float64
	text   text
}

func (m *Machine) value(i int) value {
	switch o := m.operands[i]; o.Type {
	case program.Immediate:
		return value{kind: program.Int, number: float64(o.Value)}
	case program.FloatBits:
		return value{kind: program.Float, number: float64(math.Float32frombits(uint32(o.Value)))}
	case program.InlineString:
		return value{kind: program.String, text: text{m.Program().Strings[o.Value], m.Program().Charset}}
	}
	return m.address(i).load()
}

func (r reference) load() value {
	switch r.kind {
	case program.Int:
		return value{kind: r.kind, number: float64(cellOf(r.banks.ints, r.index))}
	case program.Float:
		return value{kind: r.kind, number: float64(cellOf(r.banks.floats, r.index))}
	}
	return value{kind: r.kind, text: cellOf(r.banks.strings, r.index)}
}

// store writes v to operand i, as the kind of value that it is.
func (m *Machine) store(i int, v value) {
	switch v.kind {
	case program.Int:
		m.SetInt(i, int32(v.number))
	case program.Float:
		m.SetFloat(i, float32(v.number))
	default:
		m.setText(i, v.text)
	}
}

// address returns the cell that operand i is or, for a pointer, refers to.
// After a fault it returns a cell that is safe to read.
func (m *Machine) address(i int) reference {
	r := m.variable(i)
	if !r.kind.IsPointer() {
		return r
	}
	if target := cellOf(r.banks.pointers[r.kind.Value()], r.index); target.banks != nil {
		return target
	}
	if r.kind != program.IntPointer {
		m.failOperand(i, "is a %s that was never bound", r.kind)
	}
	return m.firstGlobal()
}

func (m *Machine) firstGlobal() reference {
	return reference{banks: &m.globals, count: program.MaxCells}
}

// variable returns the cell that operand i names, which may be a pointer.
func (m *Machine) variable(i int) reference {
	o, r := m.operands[i], m.firstGlobal()
	switch {
	case o.Type.IsLater():
		m.failOperand(i, "has the type %#x, whose meaning is unknown", uint32(o.Type))
	case o.Type == program.InlineArray:
		m.failOperand(i, "is a list: expected a single value")
	case !o.Type.IsVariable():
		m.failOperand(i, "is a constant: expected a variable")
	case o.Value < 0 || o.Value >= program.MaxCells:
		m.failOperand(i, "is cell %d, outside the limit of %d cells in a bank", uint32(o.Value), program.MaxCells)
	default:
		r.kind, r.index = o.Type.Kind(), o.Value
		if o.Type.IsLocal() {
			r.banks = &m.top.locals
		}
		if o.Cells > 0 {
			r.first, r.count = o.Value-o.Element, o.Cells
		}
	}
	return r
}
