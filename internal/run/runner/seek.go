package runner

import (
	"cmp"
	"context"

	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/run/interpreter"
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
	var lastReplaced int
	err = r.Muted(interpreter.MuteAll, func() (err error) {
		lastReplaced, err = r.skip(ctx, ticks, stop)
		return err
	})
	if err != nil {
		return err
	}
	ticks = r.Ticks()
	if err := r.Restore(start); err != nil {
		return err
	}
	return r.Muted(interpreter.MuteOutputs, func() error {
		_, err := r.skip(ctx, lastReplaced, nil)
		for err == nil && r.Ticks() < ticks {
			err = cmp.Or(ctx.Err(), r.Step(nil))
		}
		return err
	})
}

// Muted calls run while the script withholds at least some things from the outside.
func (r *Runner) Muted(mute interpreter.Mute, run func() error) error {
	before := r.holder.Mute
	r.holder.Mute = max(before, mute)
	defer func() { r.holder.Mute = before }()
	return run()
}

// skip is Seek without composing the canvas. It returns the last tick whose frame
// would have replaced the one before, or else the first.
func (r *Runner) skip(ctx context.Context, ticks int, stop func() bool) (int, error) {
	resolver := r.pipeline.Resolver
	resolver.Drawing = resolve.DrawSurfaces
	defer func() { resolver.Drawing = r.config.Drawing }()

	lastReplaced := r.Ticks()
	for tick := r.Ticks(); tick < ticks && (stop == nil || !stop()); tick++ {
		if err := cmp.Or(ctx.Err(), r.Step(nil)); err != nil {
			return 0, err
		}
		if r.pipeline.Job().Effect == resolve.Replaces {
			lastReplaced = tick
		}
	}
	return lastReplaced, nil
}
