package vm

import (
	"unsafe"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/program"
)

// banks are the globals, or the locals of one script. A bank grows when a cell
// is written; cells past its end read as zero.
type banks struct {
	ints     []int32
	floats   []float32
	strings  []text
	pointers [3][]reference // by the kind that they point to
}

// text is a string cell. Scripts with different character sets share the globals.
type text struct {
	raw     string
	charset *charset.Charset
}

// reference is the address of an integer, float or string cell.
type reference struct {
	banks *banks // nil in a pointer that was never bound
	kind  program.Kind
	index int32
	// The array that the cell is in, or else the whole bank.
	first, count int32
}

// Rates at which bulk work counts toward the step limit.
const (
	bytesCopiedPerStep = 16
	allocationSteps    = 8
)

// take claims memory for variables, or gives it back if bytes is negative.
func (m *Machine) take(bytes int64) bool {
	if bytes > m.memory {
		m.failf("variables would take more than the limit of %d MiB", m.config.MaxMemory>>20)
		return false
	}
	m.memory -= bytes
	return true
}

func sizeOf[T any](cells int) int64 {
	var cell T
	return int64(cells) * int64(unsafe.Sizeof(cell))
}

// grow makes a bank hold at least count cells, which is at most program.MaxCells.
func grow[T any](m *Machine, bank *[]T, count int32) bool {
	n, old := int(count), *bank
	if n <= len(old) {
		return true
	}
	m.Charge(sizeOf[T](n-len(old)) / bytesCopiedPerStep)
	if n > cap(old) {
		room := min(max(n, 2*cap(old)), program.MaxCells)
		if m.fault != nil || !m.take(sizeOf[T](room-cap(old))) {
			return false
		}
		old = append(make([]T, 0, room), old...)
	}
	*bank = old[:n]
	return true
}

func cellOf[T any](bank []T, index int32) (cell T) {
	if int(index) < len(bank) {
		cell = bank[index]
	}
	return cell
}

func emptied[T any](bank []T) []T {
	clear(bank)
	return bank[:0]
}

// reset zeroes every cell, keeping the memory for the next use.
func (m *Machine) reset(b *banks) {
	for _, cell := range b.strings {
		m.memory += int64(len(cell.raw))
	}
	b.ints, b.floats, b.strings = emptied(b.ints), emptied(b.floats), emptied(b.strings)
	for kind, bank := range b.pointers {
		b.pointers[kind] = emptied(bank)
	}
}

// reach makes the count cells from r on exist.
func (m *Machine) reach(r reference, count int32) bool {
	if count <= 0 || m.fault != nil {
		return m.fault == nil
	}
	if m.element(r, int64(count)-1); m.fault != nil {
		return false
	}
	switch r.kind {
	case program.Int:
		return grow(m, &r.banks.ints, r.index+count)
	case program.Float:
		return grow(m, &r.banks.floats, r.index+count)
	}
	return grow(m, &r.banks.strings, r.index+count)
}

// element returns the cell that is offset further on than r.
func (m *Machine) element(r reference, offset int64) reference {
	switch n := int64(r.index-r.first) + offset; {
	case n >= 0 && n < int64(r.count):
		r.index = r.first + int32(n)
	case r.count == program.MaxCells:
		m.failf("%s cell %d is outside the limit of %d cells in a bank", r.kind, n, program.MaxCells)
	default:
		m.failf("index %d is outside the array: expected 0 to %d", n, r.count-1)
	}
	return r
}

// storeText writes a string cell.
func (m *Machine) storeText(r reference, value text) {
	if m.reach(r, 1) {
		cell := &r.banks.strings[r.index]
		if m.take(int64(len(value.raw) - len(cell.raw))) {
			*cell = value
		}
	}
}
