package sweep

import (
	"context"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
)

// Leg is a part of a path: from the script's start or an option, to the next choice or an end.
type Leg struct {
	from   *snapshot.Snapshot
	answer int32
}

// Enter puts a run of the same source at the leg's start.
func (l Leg) Enter(r *runner.Runner) error {
	if err := r.Restore(l.from); err != nil {
		return err
	}
	r.Script().Story.State().Answer = l.answer
	return nil
}

// Walk takes the paths that [Choices] would, in a run with exactly these settings. It calls watch, unless
// that is nil, after each tick that begins to wait for the reader, and stops at its first error.
func Walk(ctx context.Context, src *source.Source, c Config, watch func(*runner.Runner, Leg) error) (Paths, error) {
	s := newSearch(c)
	s.watch = watch
	err := s.walk(ctx, src, c.Run)
	return s.Paths, err
}
