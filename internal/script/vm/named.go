package vm

import (
	"math"

	"example.com/maid/internal/script/program"
)

// Operand is an operand of the running instruction that a handler writes, or
// reads as it sees fit. It is of no use once the handler has returned.
type Operand struct {
	m *Machine
	i int
}

// Operand returns operand i without reading it.
func (m *Machine) Operand(i int) Operand { return Operand{m, i} }

// Int reads the operand as an integer.
func (o Operand) Int() int32 { return o.m.Int(o.i) }

// Float reads the operand as a float.
func (o Operand) Float() float32 { return o.m.Float(o.i) }

// Text reads the operand as a string, in UTF-8.
func (o Operand) Text() string { return o.m.Text(o.i) }

// Resource reads the operand as the name of a file.
func (o Operand) Resource() Resource { return o.m.Resource(o.i) }

// Callback reads the operand as a place in the running script.
func (o Operand) Callback() Callback { return o.m.Callback(o.i) }

// GlobalIndex returns the index of the global cell that the operand is or points to.
func (o Operand) GlobalIndex() (index int32, isGlobal bool) { return o.m.GlobalIndex(o.i) }

// SetInt writes an integer.
func (o Operand) SetInt(v int32) { o.m.SetInt(o.i, v) }

// SetBool writes 1 or 0.
func (o Operand) SetBool(v bool) { o.m.SetInt(o.i, truth(v)) }

// SetFloat writes a float. An integer variable gets what float-to-int gives.
func (o Operand) SetFloat(v float32) { o.m.SetFloat(o.i, v) }

// SetClamped writes a float. An integer variable gets the nearest value toward
// zero that it can hold, and 0 for NaN.
func (o Operand) SetClamped(v float32) {
	switch {
	case o.m.IsFloat(o.i):
		o.SetFloat(v)
	case v != v:
		o.SetInt(0)
	default:
		o.SetInt(int32(min(max(float64(v), math.MinInt32), math.MaxInt32)))
	}
}

// SetText writes UTF-8 text.
func (o Operand) SetText(s string) { o.m.SetText(o.i, s) }

// Ints is an operand that is the first cell of an array of integers, and Floats
// one of floats. Cells of the other kind are converted.
type (
	Ints   = Array[int32]
	Floats = Array[float32]
)

// Array is an operand that is the first of consecutive cells of numbers.
type Array[T int32 | float32] Operand

// Read returns a copy of the first count cells, in the room of buffer if that
// is large enough. After a fault, such as too short an array, it returns no cells.
func (a Array[T]) Read(buffer []T, count int32) []T {
	buffer = buffer[:0]
	r, ok := a.m.numberRun(a.i, count)
	switch {
	case !ok:
		return buffer
	case r.kind == program.Int:
		return appendConverted(buffer, r.banks.ints[r.index:][:count])
	}
	return appendConverted(buffer, r.banks.floats[r.index:][:count])
}

// Write stores values from the first cell on.
func (a Array[T]) Write(values []T) {
	r, ok := a.m.numberRun(a.i, int32(len(values)))
	switch {
	case !ok:
	case r.kind == program.Int:
		appendConverted(r.banks.ints[:r.index], values)
	default:
		appendConverted(r.banks.floats[:r.index], values)
	}
}

func appendConverted[To, From int32 | float32](to []To, from []From) []To {
	if same, ok := any(from).([]To); ok {
		return append(to, same...)
	}
	_, toFloats := any(To(0)).(float32)
	for _, v := range from {
		if toFloats {
			to = append(to, To(v))
		} else {
			to = append(to, To(truncate(float64(v))))
		}
	}
	return to
}
