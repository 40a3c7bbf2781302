package engine

import (
	"bytes"
	"errors"

	"example.com/maid/internal/run/runner"
)

// Snapshot is all of an engine's state between two ticks: its objects, surfaces
// and frame, its script's place, and your own components and resources. It never
// changes, and any engine with the same source, size, rules and rate can go on from it.
type Snapshot struct {
	saved runner.Saved
	err   error // why it has no state
}

var (
	errEmptySnapshot = errors.New("the snapshot is empty")
	errTickRuns      = errors.New("the snapshot is not taken yet: a system's is filled when its tick ends")
)

// Snapshot returns the engine's state. It fails if a component or a resource is
// not plain data, and names its type. What your systems keep in variables of
// their own is not in it.
//
// Called from a system, it returns at once with a Snapshot that is filled when the
// tick has ended. Using it before that is an error. If taking it fails, using it
// gives the cause.
func (e *Engine) Snapshot() (*Snapshot, error) {
	s := &Snapshot{err: errTickRuns}
	e.runner.Capture(func(saved runner.Saved, err error) { s.saved, s.err = saved, err })
	if s.err != nil && s.err != errTickRuns {
		return nil, s.err
	}
	return s, nil
}

func (s *Snapshot) usable() error {
	if s == nil || s.saved.State == nil && s.err == nil {
		return errEmptySnapshot
	}
	return s.err
}

// Restore puts the engine in a snapshot's state, also after an error has ended
// its run. If the snapshot does not fit, the engine stays as it was. What a script
// has stored in a profile that is kept wins over the snapshot's own copy.
//
// Called from a system, it takes effect when the tick has ended, and the keys and
// the pointer stay as the player has them now.
//
// A snapshot that was read from bytes knows your types by name alone. The values of a type
// that the world has not met are decoded when it is first used, and fail that tick if they do not fit.
func (e *Engine) Restore(s *Snapshot) error {
	if err := s.usable(); err != nil {
		return err
	}
	return e.runner.Resume(s.saved)
}

// Ticks returns how many ticks had run.
func (s *Snapshot) Ticks() int {
	if s.usable() != nil {
		return 0
	}
	return s.saved.State.Ticks
}

// MarshalBinary returns the snapshot as "maid run --save-state" writes it.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if err := s.usable(); err != nil {
		return nil, err
	}
	return s.saved.State.Encode()
}

// UnmarshalBinary reads a snapshot, or the file of a slot, of this release or an earlier
// one. It refuses one that is damaged or newer, with the cause.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	saved, err := runner.ReadSaved(bytes.NewReader(data))
	if err == nil {
		*s = Snapshot{saved: saved}
	}
	return err
}
