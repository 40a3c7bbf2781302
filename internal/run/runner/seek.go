package runner

import (
	"cmp"
	"context"

	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/service/input"
)

// Seek returns a new run that has had some ticks of recorded input, with the
// frame that stepping through them would give. It composes only from the last
// frame that owes nothing to earlier ones, which a first, blind run finds.
func Seek(ctx context.Context, start func() (*Runner, error), recording *input.Recording, ticks int) (*Runner, error) {
	blind, err := start()
	if err != nil {
		return nil, err
	}
	lastReplaced, err := blind.skipTo(ctx, recording, ticks)
	if err != nil {
		return nil, err
	}
	r, err := start()
	if err == nil {
		_, err = r.skipTo(ctx, recording, lastReplaced)
	}
	for err == nil && r.Ticks() < ticks {
		err = cmp.Or(ctx.Err(), r.Step(recording.Events(r.Ticks())))
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// skipTo runs up to a tick without composing the canvas. It returns the last
// tick whose frame would have replaced the one before, or else the first.
func (r *Runner) skipTo(ctx context.Context, recording *input.Recording, ticks int) (lastReplaced int, err error) {
	resolver := r.pipeline.Resolver
	resolver.Drawing = resolve.DrawSurfaces
	defer func() { resolver.Drawing = r.config.Drawing }()

	lastReplaced = r.Ticks()
	for tick := r.Ticks(); tick < ticks && err == nil; tick++ {
		err = cmp.Or(ctx.Err(), r.Step(recording.Events(tick)))
		if r.pipeline.Job().Effect == resolve.Replaces {
			lastReplaced = tick
		}
	}
	return lastReplaced, err
}
