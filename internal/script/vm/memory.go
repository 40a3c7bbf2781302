package vm

import (
	"slices"
	"unsafe"

	"example.com/maid/internal/script/program"
)

// scope is one set of variables: the globals, the locals at one depth of calls,
// those of one preloaded script, or a story's look. Locals last until their scope is used again.
type scope uint8

const (
	globalScope    scope = 0
	firstCalled    scope = 1
	firstPreloaded       = firstCalled + MaxDepth
	lookScope            = firstPreloaded + MaxDepth
	scopes               = lookScope + 1
)

func calledScope(depth int) scope   { return firstCalled + scope(depth) }
func preloadedScope(slot int) scope { return firstPreloaded + scope(slot) }

func (s scope) slot() (slot int, isPreloaded bool) {
	return int(s - firstPreloaded), s >= firstPreloaded && s != lookScope
}

// banks are the variables of a scope. A bank grows when a cell is written;
// cells past its end read as zero.
type banks struct {
	ints     []int32      `stored:"ints"`
	floats   []float32    `stored:"floats"`
	strings  []text       `stored:"strings"`
	pointers [3][]address `stored:"pointers"` // by the kind that they point to
}

// text is a string cell. Scripts with different character sets share the globals.
type text struct {
	raw    string `stored:"raw"`
	isUTF8 bool   `stored:"isUTF8"` // else it is in the run's code page
}

// address is where a cell is. The zero value is a pointer that was never bound.
type address struct {
	scope  scope             `stored:"scope"`
	kind   program.Kind      `stored:"kind"`
	index  int32             `stored:"index"`
	extent `stored:"extent"` // a struct of more than four fields would not stay in registers
}

// extent is the array that a cell is in, or else the whole bank.
type extent struct {
	first int32 `stored:"first"`
	count int32 `stored:"count"`
}

var firstGlobal = address{extent: extent{count: program.MaxCells}}

func (a address) isBound() bool { return a.count != 0 }

// valid reports whether a pointer may hold a.
func (a address) valid() bool {
	end := int64(a.first) + int64(a.count)
	inBank := 0 <= a.first && a.first <= a.index && int64(a.index) < end && end <= program.MaxCells
	return a == address{} || a.scope < scopes && !a.kind.IsPointer() && inBank
}

func (m *Machine) banksOf(a address) *banks { return &m.state.scopes[a.scope] }

// The cells from an address on, as far as they exist. A slice goes stale when its bank grows.

func (m *Machine) intsAt(a address) []int32     { return m.banksOf(a).ints[a.index:] }
func (m *Machine) floatsAt(a address) []float32 { return m.banksOf(a).floats[a.index:] }
func (m *Machine) stringsAt(a address) []text   { return m.banksOf(a).strings[a.index:] }

func cellOf[T any](bank []T, index int32) (cell T) {
	if int(index) < len(bank) {
		cell = bank[index]
	}
	return cell
}

// element returns the cell that is offset further on than a.
func (m *Machine) element(a address, offset int64) address {
	switch n := int64(a.index-a.first) + offset; {
	case n >= 0 && n < int64(a.count):
		a.index = a.first + int32(n)
	case a.count == program.MaxCells:
		m.failf("%s cell %d is outside the limit of %d cells in a bank", a.kind, n, program.MaxCells)
	default:
		m.failf("index %d is outside the array: expected 0 to %d", n, a.count-1)
	}
	return a
}

// reach makes the count cells from a on exist.
func (m *Machine) reach(a address, count int32) bool {
	if count > 1 {
		m.element(a, int64(count)-1)
	}
	if count <= 0 || m.fault != nil {
		return m.fault == nil
	}
	b := m.banksOf(a)
	switch a.kind {
	case program.Int:
		return grow(m, &b.ints, a.index+count)
	case program.Float:
		return grow(m, &b.floats, a.index+count)
	default:
		return grow(m, &b.strings, a.index+count)
	}
}

// Steps and memory go by the length of a list and never by its capacity, which
// a restore does not keep.

// Rates at which bulk work counts toward the step limit.
const (
	bytesCopiedPerStep = 16
	allocationSteps    = 8
)

// take claims memory for variables, or gives it back if bytes is negative.
func (m *Machine) take(bytes int64) bool {
	if bytes > 0 && bytes > m.memory {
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

func bytesIn[T any](list []T) int64 { return sizeOf[T](len(list)) }

// grow makes a list hold at least count cells, which is at most program.MaxCells.
func grow[T any](m *Machine, list *[]T, count int32) bool {
	had := len(*list)
	more := int(count) - had
	if more <= 0 {
		return true
	}
	if !m.pay(sizeOf[T](more)/bytesCopiedPerStep) || !m.take(sizeOf[T](more)) {
		return false
	}
	// A game uses few of its millions of cells. New memory that is never written takes up no room.
	const large = 1 << 20
	if int(count) > cap(*list) && sizeOf[T](more) > large {
		old := *list
		*list = make([]T, count, count+count/4)
		copy(*list, old)
		return true
	}
	*list = slices.Grow(*list, more)[:count]
	clear((*list)[had:])
	return true
}

// empty takes all cells out of a list. It keeps a modest room for the next use.
func empty[T any](m *Machine, list *[]T) {
	const modest = 1 << 20
	m.memory += bytesIn(*list)
	*list = (*list)[:0]
	if sizeOf[T](cap(*list)) > modest {
		*list = nil
	}
}

// reset zeroes every cell of a scope.
func (m *Machine) reset(s scope) {
	b := &m.state.scopes[s]
	m.memory += textBytes(b.strings)
	clear(b.strings)
	empty(m, &b.ints)
	empty(m, &b.floats)
	empty(m, &b.strings)
	for kind := range b.pointers {
		empty(m, &b.pointers[kind])
	}
}

func textBytes(cells []text) (bytes int64) {
	for _, cell := range cells {
		bytes += int64(len(cell.raw))
	}
	return bytes
}

// bytes returns the memory that has been taken.
func (s *State) bytes() int64 {
	sum := caseBytes(s.cases) + bytesIn(s.schedule.entries)
	for id := range collections {
		sum += bytesIn(s.queues[id].values) + bytesIn(s.stacks[id])
	}
	for i := range s.scopes {
		b := &s.scopes[i]
		sum += bytesIn(b.ints) + bytesIn(b.floats) + bytesIn(b.strings) + textBytes(b.strings)
		for _, bank := range b.pointers {
			sum += bytesIn(bank)
		}
	}
	return sum
}
