// Package sweep runs many scripts to see how each ends.
package sweep

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world/stage"
)

// Result is how one script fared.
type Result struct {
	Name     string
	Err      error // nil if it ended in exit
	Warnings []string
}

// Run runs each script from fresh state, without drawing, on as many goroutines
// as the config has workers. Any of them calls done after a script.
func Run(ctx context.Context, scripts []source.Candidate, config runner.Config, maxFrames int, done func()) []Result {
	results := make([]Result, len(scripts))
	var group errgroup.Group
	group.SetLimit(cmp.Or(config.Workers, runtime.GOMAXPROCS(0)))
	config.Workers, config.Drawing, config.Script.Skim = 1, stage.DrawNothing, true
	for i, script := range scripts {
		group.Go(func() error {
			config, result := config, &results[i]
			config.Script.Warn = func(warning string) { result.Warnings = append(result.Warnings, warning) }
			result.Name, result.Err = script.Name, try(ctx, script, config, maxFrames)
			done()
			return nil
		})
	}
	_ = group.Wait() // the errors are in the results
	return results
}

func try(ctx context.Context, script source.Candidate, config runner.Config, maxFrames int) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	src, err := script.Open()
	if err != nil {
		return err
	}
	r, err := runner.New(src, config)
	if err != nil {
		return err
	}
	return r.Finish(ctx, maxFrames)
}
