package vm

import (
	"math/bits"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

var arrayOperations = operations{
	opcode.LookupArray:         func(m *Machine) { m.bind(int64(m.Int(2))) },
	opcode.LookupArrayNegative: func(m *Machine) { m.bind(-int64(m.Int(2))) },
	opcode.LookupArray2D:       func(m *Machine) { m.bind(int64(m.Int(2)*m.Int(3) + m.Int(4))) },
	opcode.TakeAddress:         func(m *Machine) { m.bind(0) },
	opcode.CopyInlineArray:     (*Machine).copyInlineArray,
	opcode.ZeroRange:           func(m *Machine) { m.fill(0, m.Int(1)) },
	opcode.FillArray:           func(m *Machine) { m.fill(m.Int(1), m.Int(2)) },
	opcode.CopyCells:           (*Machine).copyCells,
	opcode.SortIndices:         (*Machine).sortIndices,
	opcode.FindHitRectangle:    (*Machine).findHitRectangle,
}

// bind points operand 0 at an element of the array at operand 1.
func (m *Machine) bind(offset int64) {
	target, pointer := m.element(m.address(1), offset), m.variable(0)
	if !pointer.kind.IsPointer() {
		m.store(0, target.load())
		return
	}
	if bank := &pointer.banks.pointers[pointer.kind.Value()]; grow(m, bank, pointer.index+1) {
		(*bank)[pointer.index] = target
	}
}

// run returns the start of count cells at operand i, after making them exist
// and charging for one pass over them.
func (m *Machine) run(i int, count int32) (r reference, ok bool) {
	r = m.address(i)
	if count > 0 && m.reach(r, count) {
		if r.kind == program.String {
			m.Charge(int64(count) * 4)
		} else {
			m.Charge(int64(count) / 4)
		}
	}
	return r, count > 0 && m.fault == nil
}

func (m *Machine) numberRun(i int, count int32) (reference, bool) {
	if m.address(i).kind == program.String {
		m.failOperand(i, "is a string: expected an array of numbers")
	}
	return m.run(i, count)
}

// intRun is the address of integer cells that exist. A slice of them would go
// stale when another operand makes their bank grow.
type intRun reference

func (m *Machine) intRun(i int, count int32) intRun {
	if kind := m.address(i).kind; kind != program.Int {
		m.failOperand(i, "is a %s: expected an array of integers", kind)
	}
	r, _ := m.run(i, count)
	return intRun(r)
}

func (r intRun) cells() []int32 { return r.banks.ints[r.index:] }

func (m *Machine) copyInlineArray() {
	if m.operands[1].Type != program.InlineArray {
		m.failOperand(1, "is a single value: expected a list")
		return
	}
	values := m.Program().Arrays[m.operands[1].Value]
	switch r, ok := m.numberRun(0, int32(len(values))); {
	case !ok:
	case r.kind == program.Int:
		copy(r.banks.ints[r.index:], values)
	default:
		for n, v := range values {
			r.banks.floats[int(r.index)+n] = float32(v)
		}
	}
}

func (m *Machine) fill(v, count int32) {
	switch r, ok := m.numberRun(0, count); {
	case !ok:
	case r.kind == program.Int:
		fill(r.banks.ints[r.index:][:count], v)
	default:
		fill(r.banks.floats[r.index:][:count], float32(v))
	}
}

func fill[T any](cells []T, v T) {
	for i := range cells {
		cells[i] = v
	}
}

func (m *Machine) copyCells() {
	count := m.Int(2)
	from, _ := m.run(0, count)
	switch to, ok := m.run(1, count); {
	case !ok:
	case from.kind != to.kind:
		m.failOperand(1, "holds %ss: expected %ss, like the source", to.kind, from.kind)
	case to.kind == program.Int:
		copy(to.banks.ints[to.index:], from.banks.ints[from.index:][:count])
	case to.kind == program.Float:
		copy(to.banks.floats[to.index:], from.banks.floats[from.index:][:count])
	default:
		source, target := from.banks.strings[from.index:][:count], to.banks.strings[to.index:]
		var more int64
		for n, cell := range source {
			more += int64(len(cell.raw) - len(target[n].raw))
		}
		if m.take(more) {
			copy(target, source)
		}
	}
}

func (m *Machine) sortIndices() {
	count := max(m.Int(3), 0)
	order, a, b := m.intRun(0, max(count, 1)), m.intRun(1, count), m.intRun(2, count)
	m.Charge(int64(count) * int64(bits.Len32(uint32(count))))
	m.scratch.keys = m.scratch.keys[:0]
	if m.fault != nil || !grow(m, &m.scratch.keys, count) {
		return
	}
	// With the index in its low half, a key sorts stably.
	keys := m.scratch.keys
	for i := range keys {
		keys[i] = int64(a.cells()[i]+b.cells()[i])<<32 | int64(i)
	}
	slices.Sort(keys)
	order.cells()[0] = 0
	for i, key := range keys {
		order.cells()[i] = int32(key)
	}
}

func (m *Machine) findHitRectangle() {
	const left, right, top, bottom, sides = 0, 1, 2, 3, 4
	first, x, y := max(int64(m.Int(0))+1, 0), m.Int(2), m.Int(3)
	count := min(max(m.Int(7), 0), program.MaxCells)
	box, rectangles := m.intRun(1, sides), m.intRun(4, sides*count)
	xs, ys := m.intRun(5, count), m.intRun(6, count)
	if m.fault != nil {
		return
	}
	for k := first; k < int64(count); k++ {
		if box.banks == rectangles.banks && int64(box.index) == int64(rectangles.index)+sides*k {
			continue
		}
		a, b, bx, by := box.cells(), rectangles.cells()[sides*k:], xs.cells()[k], ys.cells()[k]
		if a[left]+x <= b[right]+bx && b[left]+bx <= a[right]+x && a[top]+y <= b[bottom]+by && b[top]+by <= a[bottom]+y {
			m.SetInt(0, int32(k))
			return
		}
	}
	m.SetInt(0, -1)
}

// box is a rectangle as scripts keep one in an array. All four edges are inside.
type box struct{ left, right, top, bottom int32 }

const boxCells = 4

func boxAt(cells []int32, x, y int32) box {
	return box{left: cells[0] + x, right: cells[1] + x, top: cells[2] + y, bottom: cells[3] + y}
}

func (a box) touches(b box) bool {
	return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom
}

func boxesOverlap(_ *Machine, o opBoxesOverlap) {
	var a, b [boxCells]int32
	o.A.Read(a[:], boxCells)
	o.B.Read(b[:], boxCells)
	o.Overlap.SetBool(boxAt(a[:], o.Ax, o.Ay).touches(boxAt(b[:], o.Bx, o.By)))
}
