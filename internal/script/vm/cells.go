package vm

import "example.com/maid/internal/script/program"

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
	first, ok := Operand(a).numberCells(count)
	switch {
	case !ok:
		return buffer
	case first.kind == program.Int:
		return appendConverted(buffer, a.m.intsAt(first)[:count])
	}
	return appendConverted(buffer, a.m.floatsAt(first)[:count])
}

// Write stores values from the first cell on.
func (a Array[T]) Write(values []T) {
	first, ok := Operand(a).numberCells(int32(len(values)))
	if !ok {
		return
	}
	if first.kind == program.Int {
		appendConverted(a.m.intsAt(first)[:0], values)
	} else {
		appendConverted(a.m.floatsAt(first)[:0], values)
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

// Rates at which a pass over an array counts toward the step limit.
const (
	passSteps      = 2 // to start one
	numbersPerStep = 4
	stepsPerString = 4
)

// cells returns the first of count cells at the operand, after making them
// exist and charging for one pass. It reports whether there are any to work on.
func (o Operand) cells(count int32) (first address, ok bool) {
	first = o.address()
	o.m.Charge(passSteps)
	if count <= 0 || !o.m.reach(first, count) {
		return first, false
	}
	if first.kind == program.String {
		return first, o.m.pay(int64(count) * stepsPerString)
	}
	return first, o.m.pay(int64(count) / numbersPerStep)
}

func (o Operand) numberCells(count int32) (address, bool) {
	if o.address().kind == program.String {
		o.failf("is a string: expected an array of numbers")
	}
	return o.cells(count)
}

func (o Operand) intCells(count int32) address {
	if kind := o.address().kind; kind != program.Int {
		o.failf("is a %s: expected an array of integers", kind)
	}
	first, _ := o.cells(count)
	return first
}
