package vm

import (
	"bytes"
	"crypto/sha256"
	"slices"
)

// These serve a run that tells a story again, to come to where a saved state was.

// HasEnded is [Machine.Ended] for a saved state.
func (s *State) HasEnded() bool { return s.ending.halt != "" }

// IsRepeating reports whether the last instruction is to run again.
func (s *State) IsRepeating() bool { return len(s.stack) > 0 && s.stack[len(s.stack)-1].next.again }

// HasDrawnAs reports whether the random generator is where it is in another state.
func (m *Machine) HasDrawnAs(other *State) bool { return m.state.random == other.random }

// HasGlobalsOf reports whether the global numbers and strings are those of another state.
func (m *Machine) HasGlobalsOf(other *State) bool {
	own, theirs := sha256.New(), sha256.New()
	hasher{own}.banks(m.globals)
	hasher{theirs}.banks(&other.scopes[globalScope])
	return bytes.Equal(own.Sum(nil), theirs.Sum(nil))
}

// TakeGlobals gives the machine a copy of another state's global numbers and strings.
func (m *Machine) TakeGlobals(other *State) {
	own, theirs := m.globals, &other.scopes[globalScope]
	named := len(own.ints) // the running scripts rely on these cells
	own.ints = append(slices.Clone(theirs.ints), make([]int32, max(named-len(theirs.ints), 0))...)
	own.floats, own.strings = slices.Clone(theirs.floats), slices.Clone(theirs.strings)
	m.DropCaches()
}

// LikelySeeds returns the small numbers that the random generator has come from, the latest first.
func (s *State) LikelySeeds() (seeds []uint32) {
	const inverse, small, most = 0xb9b33155, 1 << 20, 4 // the first undoes randomFactor
	for draws, state := 0, s.random; draws < 1<<16 && len(seeds) < most; draws++ {
		if state < small {
			seeds = append(seeds, state)
		}
		state = (state - randomStep) * inverse
	}
	return seeds
}
