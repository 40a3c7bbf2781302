package runner

import (
	"context"

	"example.com/maid/internal/service/input"
	"example.com/maid/internal/world/stage"
)

// Seek returns a new run that has had some ticks of recorded input, with the
// frame that stepping through them would give. It composes only from the last
// frame that owes nothing to earlier ones, which a first, blind run finds.
func Seek(ctx context.Context, start func() (*Runner, error), recording *input.Recording, ticks int) (*Runner, error) {
	run := func(composeFrom int) (r *Runner, lastCovered int, err error) {
		if r, err = start(); err != nil {
			return nil, 0, err
		}
		for r.Ticks() < ticks && err == nil && ctx.Err() == nil {
			if r.stage.Drawing = stage.DrawChanges; r.Ticks() < composeFrom {
				r.stage.Drawing = stage.DrawSurfaces
			}
			if err = r.Step(recording.Events(r.Ticks())); r.stage.Covered {
				lastCovered = r.Ticks() - 1
			}
		}
		if r.stage.Drawing = stage.DrawChanges; err == nil {
			err = ctx.Err()
		}
		return r, lastCovered, err
	}
	r, lastCovered, err := run(ticks)
	if err == nil {
		r, _, err = run(lastCovered)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}
