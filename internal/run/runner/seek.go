package runner

import (
	"cmp"
	"context"

	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Seek runs ticks until so many have run, or until stop says
// so. It gives no transcript or sound, and leaves the frame that stepping would.
//
// A first, blind run finds the last frame that owes nothing to earlier ones, and the
// drawings into surfaces that last until then. The second composes only from that
// frame on, and before it draws only those. stop may be nil.
func (r *Runner) Seek(ctx context.Context, ticks int, stop func() bool) error {
	start, err := r.Snapshot()
	if err != nil || r.Ticks() >= ticks {
		return err
	}
	defer r.Omit(world.OmitSound | world.OmitTranscript)()
	history := surface.NewHistory(true)
	lastReplaced, err := r.lookAhead(ctx, history, ticks, stop)
	if history.Misled() {
		if err := r.Restore(start); err != nil {
			return err
		}
		history = surface.NewHistory(false)
		lastReplaced, err = r.lookAhead(ctx, history, ticks, stop)
	}
	if err != nil {
		return err
	}
	ticks = r.Ticks()
	if err := r.Restore(start); err != nil {
		return err
	}
	history.Repeat()
	err = r.skip(ctx, history, lastReplaced)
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

// lookAhead is Seek's first run. It returns the last tick whose frame would have replaced
// the one before, or else the first. The history keeps the surfaces as that tick finds them.
func (r *Runner) lookAhead(ctx context.Context, h *surface.History, ticks int, stop func() bool) (int, error) {
	defer r.Omit(world.OmitWarnings | world.OmitFiles)()
	defer r.drawOnlyFor(h)()

	lastReplaced := r.Ticks()
	for h.Tick = r.Ticks(); h.Tick < ticks && !h.Misled() && (stop == nil || !stop()); h.Tick++ {
		before := h.Now()
		if err := cmp.Or(ctx.Err(), r.Step(nil)); err != nil {
			return 0, err
		}
		if r.world.Job.Effect == stage.Replaces {
			lastReplaced = h.Tick
			h.Keep(before)
		}
	}
	return lastReplaced, nil
}

// skip runs the ticks before one, and draws only what the history has found to be needed.
func (r *Runner) skip(ctx context.Context, h *surface.History, end int) (err error) {
	defer r.drawOnlyFor(h)()

	for h.Tick = r.Ticks(); h.Tick < end && err == nil; h.Tick++ {
		err = cmp.Or(ctx.Err(), r.Step(nil))
	}
	return err
}

// drawOnlyFor omits the canvas, and leaves it to a history what is drawn into surfaces.
func (r *Runner) drawOnlyFor(h *surface.History) (undo func()) {
	compose := r.Omit(world.OmitCanvas)
	r.world.Surfaces.History = h
	return func() {
		r.world.Surfaces.History = nil
		compose()
	}
}
