package vm

import (
	"math"

	"example.com/maid/internal/script/program"
)

// Writing to a bad operand does nothing, and ends the run once the handler returns.

// What writing counts toward the step limit, beside its instruction.
const (
	setFloatSteps = 1
	setTextSteps  = 2
)

// SetInt writes an integer.
func (o Operand) SetInt(v int32) {
	m, written := o.m, o.written()
	switch {
	case written.Type == program.LocalInt && uint(written.Value) < uint(len(m.locals.ints)):
		m.locals.ints[written.Value] = v
	case written.Type == program.GlobalInt && uint(written.Value) < uint(len(m.globals.ints)):
		m.globals.ints[written.Value] = v
	default:
		if cell := o.pointedInt(); cell != nil {
			*cell = v
		} else {
			o.setNumber(v, float32(v))
		}
	}
}

// SetBool writes 1 or 0.
func (o Operand) SetBool(v bool) { o.SetInt(truth(v)) }

// SetFloat writes a float. An integer variable gets what float-to-int gives.
func (o Operand) SetFloat(v float32) {
	if v != v {
		// Processors differ in the sign of the NaN that they make.
		v = float32(math.NaN())
	}
	o.m.Charge(setFloatSteps)
	o.setNumber(truncate(float64(v)), v)
}

// SetClamped writes a float. An integer variable gets the nearest value toward
// zero that it can hold, and 0 for NaN.
func (o Operand) SetClamped(v float32) {
	switch {
	case o.kind() == program.Float:
		o.SetFloat(v)
	case v != v:
		o.SetInt(0)
	default:
		o.SetInt(int32(min(max(float64(v), math.MinInt32), math.MaxInt32)))
	}
}

func (o Operand) setNumber(asInt int32, asFloat float32) {
	a := o.address()
	if a.kind == program.String {
		o.failf("is a string: expected a variable for a number")
	}
	if !o.m.reach(a, 1) {
		return
	}
	if a.kind == program.Int {
		o.m.intsAt(a)[0] = asInt
	} else {
		o.m.floatsAt(a)[0] = asFloat
	}
}

// SetText writes UTF-8 text.
func (o Operand) SetText(s string) { o.setText(text{raw: s, isUTF8: true}) }

// setRaw writes a string in the running script's own bytes.
func (o Operand) setRaw(raw string) { o.setText(o.m.ownText(raw)) }

func (o Operand) setText(t text) {
	m, a := o.m, o.address()
	m.Charge(setTextSteps)
	if a.kind != program.String {
		o.failf("holds a number: expected a string variable")
	}
	if !m.fits(len(t.raw)) || !m.reach(a, 1) {
		return
	}
	cell := &m.stringsAt(a)[0]
	if m.take(int64(len(t.raw) - len(cell.raw))) {
		*cell = t
	}
}

// fits checks the length of a string that is about to be made.
func (m *Machine) fits(size int) bool {
	if size > program.MaxStringSize {
		m.failf("a string of %d bytes is past the limit of 1 MiB", size)
	}
	return m.fault == nil
}

// set writes v as the kind of value that it is.
func (o Operand) set(v value) {
	switch v.kind {
	case program.Int:
		o.SetInt(int32(v.number))
	case program.Float:
		o.SetFloat(float32(v.number))
	default:
		o.setText(v.text())
	}
}
