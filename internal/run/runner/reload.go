package runner

import (
	"context"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
)

// Reload starts a source in the place of another, and runs it up to the same tick with the
// same input. It may run on any goroutine, while the run that it replaces stands still.
type Reload func(context.Context, *source.Source, text.Fonts) (*Runner, error)

// Reloader returns the way to reload the run as it is now.
func (r *Runner) Reloader() Reload {
	r.remember()
	c, o, k, out := r.given, r.options, r.kept, r.outputs
	past, ticks, hands, back := r.Recording(), r.Ticks(), r.hands.Hands(), r.back
	return func(ctx context.Context, src *source.Source, fonts text.Fonts) (*Runner, error) {
		k, err := k.forReload(src, o)
		if err != nil {
			return nil, err
		}
		c := c
		c.Script.Fonts, c.Script.Profile, c.Script.Saves = fonts, k.profile, k.saves
		next, err := begin(src, c, o, k, out)
		if err != nil {
			return nil, err
		}
		next.hands, next.back = hands, back
		next.KeepPast()
		return next, next.repeat(past, func() error { return next.Seek(ctx, ticks, nil) })
	}
}
