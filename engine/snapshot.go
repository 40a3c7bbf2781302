package engine

import (
	"bytes"
	"errors"

	"example.com/maid/internal/run/snapshot"
)

// Snapshot is all of an engine's state between two ticks: its objects, surfaces
// and frame, its script's place, and your own components and resources. It never
// changes, and any engine with the same source, size, rules and rate can go on from it.
type Snapshot struct{ state *snapshot.Snapshot }

var errEmptySnapshot = errors.New("the snapshot is empty")

// Snapshot returns the engine's state. It fails if a component or a resource is
// not plain data, and names its type. What your systems keep in variables of
// their own is not in it.
func (e *Engine) Snapshot() (*Snapshot, error) {
	state, err := e.runner.Snapshot()
	if err != nil {
		return nil, err
	}
	return &Snapshot{state}, nil
}

// Restore puts the engine in a snapshot's state, also after an error has ended
// its run. If the snapshot does not fit, the engine stays as it was.
//
// A snapshot that was read from bytes knows your types by name alone, so call
// ecs.ColumnOf or ecs.Resource for each of them first.
func (e *Engine) Restore(s *Snapshot) error {
	if s == nil || s.state == nil {
		return errEmptySnapshot
	}
	return e.runner.Restore(s.state)
}

// Ticks returns how many ticks had run.
func (s *Snapshot) Ticks() int {
	if s.state == nil {
		return 0
	}
	return s.state.Ticks
}

// MarshalBinary returns the snapshot as "maid run --save-state" writes it.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s.state == nil {
		return nil, errEmptySnapshot
	}
	return s.state.Encode()
}

// UnmarshalBinary reads a snapshot of this release or an earlier one. It refuses
// one that is damaged or newer, with the cause.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	state, err := snapshot.Decode(bytes.NewReader(data))
	if err == nil {
		s.state = state
	}
	return err
}
