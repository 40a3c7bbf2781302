package runner

import (
	"errors"
	"fmt"

	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/clock"
)

var errMidTick = errors.New("a tick is running; do this between steps")

func (r *Runner) setup() snapshot.Setup {
	return snapshot.Setup{Size: r.config.Size, Rules: r.world.Config.Rules, FPS: r.config.FPS}
}

// Snapshot returns the run's state, between two ticks.
func (r *Runner) Snapshot() (*snapshot.Snapshot, error) {
	switch {
	case r.ticking:
		return nil, errMidTick
	case r.err != nil:
		return nil, fmt.Errorf("the run has failed: %w", r.err)
	}
	canvas := r.world.Host.Painter.SaveCanvas()
	saved, err := r.world.Snapshot()
	if err != nil {
		return nil, err
	}
	s := &snapshot.Snapshot{Setup: r.setup(), Ticks: r.Ticks(), World: saved, Canvas: canvas}
	if script := r.Script(); script != nil {
		s.HasScript, s.Progress = true, script.Progress()
	}
	return s, nil
}

// Restore puts the run in exactly a snapshot's state, also after a failure. If it refuses
// the snapshot, the run is as it was. Hosts use [Runner.Resume].
func (r *Runner) Restore(s *snapshot.Snapshot) error {
	if r.ticking {
		return errMidTick
	}
	restoration, err := r.prepare(s)
	if err != nil {
		return misfit(err)
	}
	if err := restoration.Apply(); err != nil {
		return err
	}
	r.recorder.truncate(r.Ticks())
	if script := r.Script(); script != nil {
		script.Restored(restoration.move)
	}
	for _, notice := range restoration.notices {
		r.notify(notice)
	}
	r.err = r.world.Host.Painter.RestoreCanvas(s.Canvas)
	return r.err
}

func misfit(cause error) error { return fmt.Errorf("the snapshot does not fit this run: %w", cause) }

// restoration is a snapshot that has been checked for a run.
type restoration struct {
	*world.Restoration
	move    *vm.Move // if it is of a story that has changed
	notices []string // for the reader
}

func (r *Runner) prepare(s *snapshot.Snapshot) (*restoration, error) {
	script := r.Script()
	switch {
	case s.HasScript && script == nil:
		return nil, errors.New("it is from a script, and this run has none")
	case !s.HasScript && script != nil:
		return nil, errors.New("it is from a run without a script")
	}
	inner, err := r.world.Prepare(s.World)
	ready := &restoration{Restoration: inner}
	if err == nil && script != nil {
		ready.move, err = script.Verify(inner, s.Progress)
	}
	if err != nil {
		return nil, err
	}
	if err := s.Setup.Fits(r.setup()); err != nil {
		return nil, err
	}
	if c := world.Restored[clock.Clock](inner); c == nil || c.FPS != s.Setup.FPS || c.Tick < 0 {
		return nil, errors.New("its clock is damaged")
	}
	if len(s.Canvas) != 0 && len(s.Canvas) != len(r.Frame().Pix) {
		return nil, errors.New("its canvas is damaged")
	}
	var lost func(error)
	if s.Progress != nil {
		lost = func(err error) { ready.notices = append(ready.notices, "a saved picture is left out: "+err.Error()) }
	}
	err = inner.LoadSurfaces(lost)
	if ready.move != nil && ready.move.Notice != "" {
		ready.notices = append(ready.notices, string(ready.move.Notice))
	}
	return ready, err
}
