package vm

import "slices"

// Shelf holds a run's global integers and strings apart from its state. A run that goes back to one
// moment hundreds of times then keeps using the same memory. Each restore would allocate a game's 36 MB anew.
type Shelf struct {
	ints    shelved[int32]
	strings shelved[text]
}

type shelved[T comparable] struct {
	bank   []T
	values map[int]T // that are not zero
}

// ShelveGlobals takes the values out of a run in which no script is running. Until [Shelf.Fill], the
// run is only to be saved or restored.
func (m *Machine) ShelveGlobals() *Shelf {
	return &Shelf{shelve(&m.globals.ints), shelve(&m.globals.strings)}
}

func shelve[T comparable](bank *[]T) shelved[T] {
	s := shelved[T]{*bank, map[int]T{}}
	var zero T
	for i, value := range *bank {
		if value != zero {
			s.values[i] = value
		}
	}
	*bank = nil
	return s
}

// Fill gives the values back to the run, which must be as ShelveGlobals left it.
func (s *Shelf) Fill(m *Machine) {
	m.globals.ints, m.globals.strings = s.ints.refill(), s.strings.refill()
	m.memory = m.config.MaxMemory - m.state.bytes()
}

func (s *shelved[T]) refill() []T {
	// Most of a bank is never written, and takes no real memory for as long as that is so.
	var zeros [1024]T
	for part := range slices.Chunk(s.bank, len(zeros)) {
		if len(part) < len(zeros) || *(*[len(zeros)]T)(part) != zeros {
			clear(part)
		}
	}
	for i, value := range s.values {
		s.bank[i] = value
	}
	return s.bank
}
