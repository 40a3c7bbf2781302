// Package rewind takes a run back to any earlier tick. It keeps a few snapshots,
// ever further apart with age, and replays the recorded input from the nearest.
package rewind

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/service/input"
)

const (
	// Budget bounds the bytes of a timeline's snapshots.
	Budget       = 192 << 20
	maxSnapshots = 256
	// A snapshot is taken twice a second, or less often if it is so large that
	// copying it would be felt.
	snapshotsPerSecond = 2
	bytesPerTick       = 128 << 10
)

// Timeline is the past of one run.
type Timeline struct {
	runner  *runner.Runner
	moments []moment // the oldest first
	err     error    // why there are none
}

// moment is a snapshot, with what is asked of it often.
type moment struct {
	*snapshot.Snapshot
	pages, size int
}

// New starts a timeline at a run's present tick.
func New(r *runner.Runner) *Timeline {
	t := &Timeline{runner: r}
	t.keep()
	return t
}

// Follow must be called after each tick of the run.
func (t *Timeline) Follow() {
	if t.err == nil && t.runner.Ticks() >= t.latest().Ticks+t.spacing() {
		t.keep()
	}
}

// Forget starts the timeline anew, after something that a replay could not repeat.
func (t *Timeline) Forget() {
	t.moments, t.err = nil, nil
	t.keep()
}

func (t *Timeline) latest() moment { return t.moments[len(t.moments)-1] }

// spacing returns the ticks from one snapshot to the next.
func (t *Timeline) spacing() int {
	return max(t.runner.Config().FPS/snapshotsPerSecond, t.latest().size/bytesPerTick, 1)
}

func (t *Timeline) keep() {
	s, err := t.runner.Snapshot()
	if err == nil && s.Size() > Budget {
		err = fmt.Errorf("its state is past the limit of %d MiB", Budget>>20)
	}
	if err != nil {
		t.moments, t.err = nil, fmt.Errorf("this run cannot be rewound: %w", err)
		return
	}
	t.moments = append(t.moments, moment{s, t.runner.Pages(), s.Size()})
	for len(t.moments) > 1 && (len(t.moments) > maxSnapshots || t.Size() > Budget) {
		at := t.leastNeeded()
		t.moments = slices.Delete(t.moments, at, at+1)
	}
}

// leastNeeded returns the snapshot whose loss leaves the smallest gap for its age.
// The oldest goes only when it is alone with the latest.
func (t *Timeline) leastNeeded() (index int) {
	now, least := t.latest().Ticks, 0.0
	for i := 1; i < len(t.moments)-1; i++ {
		gap := t.moments[i+1].Ticks - t.moments[i-1].Ticks
		if need := float64(gap) / float64(now-t.moments[i].Ticks); index == 0 || need < least {
			index, least = i, need
		}
	}
	return index
}

// Size returns about how many bytes the snapshots keep alive.
func (t *Timeline) Size() (size int) {
	counted := map[*byte]bool{}
	for _, m := range t.moments {
		size += m.size
		for _, pixels := range m.Shared() {
			if !counted[&pixels[0]] {
				counted[&pixels[0]] = true
				size += len(pixels)
			}
		}
	}
	return size
}

// ErrStart says that a run is already as far back as it can go.
var ErrStart = errors.New("there is nothing earlier")

// Back takes the run to where so many ticks had run, or as near as it can. It
// keeps the first frame, and forgets all that came after.
func (t *Timeline) Back(ctx context.Context, events *input.Recording, ticks int) error {
	if t.err != nil {
		return t.err
	}
	ticks = max(ticks, t.moments[0].Ticks, 1)
	if ticks >= t.runner.Ticks() {
		return ErrStart
	}
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool { return m.Ticks > ticks })
	return t.replay(func() error {
		// Snapshots on the way keep the next step back short.
		for t.err == nil && ticks-t.runner.Ticks() > 2*t.spacing() {
			if err := t.runner.Seek(ctx, events, (t.runner.Ticks()+ticks)/2, nil); err != nil {
				return err
			}
			t.keep()
		}
		return t.runner.Seek(ctx, events, ticks, nil)
	})
}

// BackToPage takes the run to the frame in which a page, counted from 1, began to wait.
func (t *Timeline) BackToPage(ctx context.Context, events *input.Recording, page int) error {
	if t.err != nil {
		return t.err
	}
	if page <= t.moments[0].pages || page > t.runner.Pages() {
		return ErrStart
	}
	now, reached := t.runner.Ticks(), func() bool { return t.runner.Pages() >= page }
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool { return m.pages >= page })
	return t.replay(func() error { return t.runner.Seek(ctx, events, now, reached) })
}

// replay runs ticks once more, from the latest snapshot.
func (t *Timeline) replay(run func() error) error {
	if err := t.runner.Restore(t.latest().Snapshot); err != nil {
		return err
	}
	return t.runner.Muted(interpreter.MuteAll, run)
}
