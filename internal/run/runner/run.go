package runner

import (
	"context"
	"fmt"

	"example.com/maid/internal/script/program"
)

func (r *Runner) atLastPage() bool { return r.options.LastPage > 0 && r.Pages() >= r.options.LastPage }

// FramesLeft returns how many frames the run is still to have, if that is fixed.
func (r *Runner) FramesLeft() (frames int, fixed bool) {
	return max(r.options.Frames-r.Ticks(), 0), r.options.Frames > 0
}

// Run steps a run that has no player to its end, and writes each frame to its outputs. It
// calls progress after each.
func (r *Runner) Run(ctx context.Context, progress func()) error {
	o := &r.options
	for ended := o.Frames > 0 && r.Ticks() == o.Frames; !ended && !r.atLastPage(); {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.Step(nil); err != nil {
			return err
		}
		if err := r.WriteFrame(); err != nil {
			return err
		}
		progress()
		ended = r.Ticks() == o.Frames || o.Frames == 0 && r.Done()
		switch {
		case r.atLastPage():
		case ended && o.LastPage > 0:
			return fmt.Errorf("there is no page %d: the run ended after %s",
				o.LastPage, program.Plural(r.Pages(), "page"))
		case !ended && !o.unlimited:
			if err := r.CheckFrameLimit(o.MaxFrames); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close drops the outputs that were not committed, and flushes the kept files.
func (r *Runner) Close() error {
	r.scout.close()
	r.outputs.discard()
	return r.Flush()
}
