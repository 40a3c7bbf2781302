// Package snapshot is a run's state between two ticks, in memory and as a file.
package snapshot

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/progress"
	"example.com/maid/internal/world"
)

// Snapshot never changes, and may be restored any number of times, from any
// goroutine. Its exported fields are its stored form.
type Snapshot struct {
	Setup     Setup           `cbor:"setup"`
	Ticks     int             `cbor:"ticks"`
	HasScript bool            `cbor:"hasScript"`
	World     *world.Snapshot `cbor:"world"`
	Canvas    []byte          `cbor:"canvas"` // none if it can be drawn from the world
	// Progress is where a story is, in terms that outlast edits. It is nil for any other run.
	Progress *progress.Saved `cbor:"progress,omitempty"`
}

// Setup is the settings that a run must share with the one that it goes on from.
type Setup struct {
	Size  image.Point      `cbor:"size"`
	Rules components.Rules `cbor:"rules"`
	FPS   int              `cbor:"fps"`
}

// Fits returns the first difference between a snapshot's setup and a run's.
func (s Setup) Fits(run Setup) error {
	switch {
	case s.Size != run.Size:
		return fmt.Errorf("its canvas is %dx%d, not %dx%d", s.Size.X, s.Size.Y, run.Size.X, run.Size.Y)
	case s.Rules != run.Rules:
		return fmt.Errorf("it was made under the %v rules, not the %v rules", s.Rules, run.Rules)
	case s.FPS != run.FPS:
		return fmt.Errorf("it was made at %d frames a second, not %d", s.FPS, run.FPS)
	}
	return nil
}

// WithoutSetUp returns the snapshot, less the pictures that a Go program has set before its first tick.
func (s *Snapshot) WithoutSetUp() *Snapshot {
	less, state := *s, *s.World
	less.World, state.Surfaces = &state, state.Surfaces.WithoutSetUp()
	return &less
}

// Size returns about how many bytes the snapshot has to itself.
func (s *Snapshot) Size() int { return len(s.Canvas) + s.World.Size() }

// Shared returns the pixels that it keeps alive, which other snapshots may share.
func (s *Snapshot) Shared() [][]byte { return s.World.Surfaces.Pixels() }
