package runner

import (
	"cmp"
	"context"

	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// Seek runs ticks until so many have run, or until stop says
// so. It gives no transcript or sound, and leaves the frame that stepping would.
//
// It composes only from the last frame that owes nothing to earlier ones, which
// a first, blind run finds. stop may be nil.
func (r *Runner) Seek(ctx context.Context, ticks int, stop func() bool) error {
	start, err := r.Snapshot()
	if err != nil || r.Ticks() >= ticks {
		return err
	}
	defer r.Omit(world.OmitSound | world.OmitTranscript)()
	undo := r.Omit(world.OmitWarnings | world.OmitFiles)
	lastReplaced, err := r.skip(ctx, ticks, stop)
	undo()
	if err != nil {
		return err
	}
	ticks = r.Ticks()
	if err := r.Restore(start); err != nil {
		return err
	}
	_, err = r.skip(ctx, lastReplaced, nil)
	for err == nil && r.Ticks() < ticks {
		err = cmp.Or(ctx.Err(), r.Step(nil))
	}
	return err
}

// Omit makes the run omit some more things, until the function that it returns is called.
func (r *Runner) Omit(more world.Omit) (undo func()) {
	omit := &r.world.Host.Omit
	more &^= *omit
	*omit |= more
	return func() { *omit &^= more }
}

// skip is Seek without composing the canvas. It returns the last tick whose frame
// would have replaced the one before, or else the first.
func (r *Runner) skip(ctx context.Context, ticks int, stop func() bool) (int, error) {
	defer r.Omit(world.OmitCanvas)()

	lastReplaced := r.Ticks()
	for tick := r.Ticks(); tick < ticks && (stop == nil || !stop()); tick++ {
		if err := cmp.Or(ctx.Err(), r.Step(nil)); err != nil {
			return 0, err
		}
		if r.world.Job.Effect == stage.Replaces {
			lastReplaced = tick
		}
	}
	return lastReplaced, nil
}
