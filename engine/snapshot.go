package engine

import (
	"bytes"
	"errors"

	"example.com/maid/internal/run/runner"
)

// Snapshot is all of an engine's state between two ticks: its objects, pictures and frame, its
// place in the script, and your own components and resources. It never changes. Any engine with the
// same script, size, rules and rate can go on from it.
type Snapshot struct {
	saved runner.Saved
	err   error // why it has no state
}

var (
	errEmptySnapshot = errors.New("the snapshot is empty")
	errTickRuns      = errors.New("the snapshot is not taken yet: a system's is filled when its tick ends")
)

// Snapshot returns the engine's state, which does not include your systems' own variables. It fails
// if a component or a resource is not plain data, and the error names the type.
//
// If a system calls it, the Snapshot is filled in when the tick has ended, and using it before then
// is an error. If it cannot be filled in, you get that error when you use it.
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

// Restore puts the engine back in a snapshot's state. That works even after an error has ended the
// run. If the snapshot does not fit, the engine stays as it was. A script's stored profile is not
// rolled back.
//
// If a system calls it, Restore takes effect when the tick has ended. The keys and the pointer then
// stay as the player has them now.
//
// A snapshot from a file knows your types by their names. If your program has not used a type yet,
// its values are decoded at the first use, and that tick fails if they do not fit.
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
