package vm

import (
	"math/bits"
	"slices"

	"example.com/maid/internal/script/program"
)

var arrayHandlers = Join(
	Do(func(m *Machine, o opLookupArray) { m.bind(o.Pointer, o.Array, int64(o.Index)) }),
	Do(func(m *Machine, o opLookupArrayNegative) { m.bind(o.Pointer, o.Array, -int64(o.Index)) }),
	Do(func(m *Machine, o opLookupArray2D) { m.bind(o.Pointer, o.Array, int64(o.Row*o.Stride+o.Column)) }),
	Do(func(m *Machine, o opTakeAddress) { m.bind(o.Pointer, o.Variable, 0) }),
	Do(func(m *Machine, o opZeroRange) { m.fill(o.Array, 0, o.Count) }),
	Do(func(m *Machine, o opFillArray) { m.fill(o.Array, o.Value, o.Count) }),
	Do(copyInlineArray),
	Do(copyCells),
	Do(sortIndices),
	Do(findHitRectangle),
	Do(boxesOverlap),
)

// bind points a pointer at an element of an array.
func (m *Machine) bind(pointer, array Operand, index int64) {
	m.point(pointer, m.element(array.address(), index))
}

func (m *Machine) point(pointer Operand, target address) {
	cell := pointer.variable()
	if !cell.kind.IsPointer() {
		pointer.set(m.valueAt(target))
		return
	}
	bank := &m.banksOf(cell).pointers[cell.kind.Value()]
	if int(cell.index) < len(*bank) || grow(m, bank, cell.index+1) {
		(*bank)[cell.index] = target
	}
}

func copyInlineArray(m *Machine, o opCopyInlineArray) {
	list := o.Values.written()
	if list.Type != program.InlineArray {
		o.Values.failf("is a single value: expected a list")
		return
	}
	o.Array.Write(m.Program().Arrays[list.Value])
}

func (m *Machine) fill(array Operand, v, count int32) {
	first, ok := array.numberCells(count)
	if !ok {
		return
	}
	if first.kind == program.Int {
		fill(m.intsAt(first)[:count], v)
	} else {
		fill(m.floatsAt(first)[:count], float32(v))
	}
}

func fill[T any](cells []T, v T) {
	for i := range cells {
		cells[i] = v
	}
}

func copyCells(m *Machine, o opCopyCells) {
	from, _ := o.From.cells(o.Count)
	to, ok := o.To.cells(o.Count)
	if !ok {
		return
	}
	switch {
	case from.kind != to.kind:
		o.To.failf("holds %ss: expected %ss, like the source", to.kind, from.kind)
	case to.kind == program.Int:
		copy(m.intsAt(to), m.intsAt(from)[:o.Count])
	case to.kind == program.Float:
		copy(m.floatsAt(to), m.floatsAt(from)[:o.Count])
	default:
		source, target := m.stringsAt(from)[:o.Count], m.stringsAt(to)[:o.Count]
		if m.take(textBytes(source) - textBytes(target)) {
			copy(target, source)
		}
	}
}

func sortIndices(m *Machine, o opSortIndices) {
	count := max(o.Count, 0)
	orderAt := o.Order.intCells(max(count, 1))
	aAt, bAt := o.A.intCells(count), o.B.intCells(count)
	if !m.pay(int64(count) * int64(1+bits.Len32(uint32(count)))) {
		return
	}
	// With the index in its low half, a key sorts stably.
	keys := m.scratch.keys[:0]
	for i := range count {
		keys = append(keys, int64(m.intsAt(aAt)[i]+m.intsAt(bAt)[i])<<32|int64(i))
	}
	slices.Sort(keys)
	m.scratch.keys = keys

	order := m.intsAt(orderAt)
	order[0] = 0
	for i, key := range keys {
		order[i] = int32(key)
	}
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

func findHitRectangle(m *Machine, o opFindHitRectangle) {
	first := max(int64(o.Index.Int())+1, 0)
	count := min(max(o.Count, 0), program.MaxCells)
	own, others := o.Box.intCells(boxCells), o.Rectangles.intCells(boxCells*count)
	xs, ys := o.Xs.intCells(count), o.Ys.intCells(count)
	if m.fault != nil {
		return
	}
	moved := boxAt(m.intsAt(own), o.X, o.Y)
	for k := first; k < int64(count); k++ {
		isOwn := own.scope == others.scope && int64(own.index-others.index) == boxCells*k
		other := boxAt(m.intsAt(others)[boxCells*k:], m.intsAt(xs)[k], m.intsAt(ys)[k])
		if !isOwn && moved.touches(other) {
			o.Index.SetInt(int32(k))
			return
		}
	}
	o.Index.SetInt(-1)
}

func boxesOverlap(_ *Machine, o opBoxesOverlap) {
	var a, b [boxCells]int32
	o.A.Read(a[:], boxCells)
	o.B.Read(b[:], boxCells)
	o.Overlap.SetBool(boxAt(a[:], o.Ax, o.Ay).touches(boxAt(b[:], o.Bx, o.By)))
}
