package measure

import (
	"context"
	"runtime"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/demo"
)

// Swarm returns a scene of so many moving objects.
func Swarm(objects int) (*source.Source, error) {
	return source.FromBytes(demo.Files(), "swarm.maid", demo.Swarm(objects), source.Options{})
}

// Grid is the counts of objects and of workers at which a swarm is timed.
type Grid struct{ Objects, Workers []int }

// GridUpTo returns geometric series that end with these counts.
func GridUpTo(objects, workers int) Grid {
	return Grid{series(1000, 10, objects), series(1, 2, workers)}
}

func series(first, factor, last int) (counts []int) {
	for n := first; n < last && n > 0; n *= factor {
		counts = append(counts, n)
	}
	return append(counts, last)
}

// Run times each count of objects with each count of workers, and calls progress after each.
func (g Grid) Run(
	ctx context.Context, config runner.Config, frames int, progress func(),
) (results []Result, err error) {
	for _, objects := range g.Objects {
		src, err := Swarm(objects)
		if err != nil {
			return nil, err
		}
		for _, config.Workers = range g.Workers {
			runtime.GC() // of the last run's world
			result, err := Frames(ctx, src, config, frames)
			if err != nil {
				return nil, err
			}
			results = append(results, result)
			progress()
		}
	}
	return results, nil
}
