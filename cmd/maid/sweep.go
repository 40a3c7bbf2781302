package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/maid/internal/program"
	"example.com/maid/internal/runner"
	"example.com/maid/internal/source"
	"example.com/maid/internal/stage"
	"example.com/maid/internal/vm"
)

type sweepCmd struct {
	Dir string `arg:"" help:"A folder of scripts, or a game."`
	gameFlags
	MaxFrames count `group:"Limits" placeholder:"N" help:"Frames in a run, before FRAME-LIMIT (default: 216000)."`
	engineFlags
}

func (sweepCmd) Help() string {
	return `Each script runs from fresh state and draws nothing. Those that do not end in exit are named,
with their place. The last line counts the halt reasons.

Examples:

	maid sweep scenes
	maid sweep game --boot --overlay patch`
}

// sweptScript is how one script fared.
type sweptScript struct {
	err      error
	warnings []string
}

func (c sweepCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	options, err := c.options()
	if err != nil {
		return err
	}
	scripts, warnings, err := source.Survey(c.Dir, options)
	if err != nil {
		return err
	}
	if len(scripts) == 0 {
		return fmt.Errorf("%s holds no script to run", c.Dir)
	}
	for _, warning := range warnings {
		con.warn(warning)
	}

	results, bar := make([]sweptScript, len(scripts)), con.progress("scripts", len(scripts))
	var group errgroup.Group
	group.SetLimit(cmp.Or(config.Workers, runtime.GOMAXPROCS(0)))
	config.Workers, config.Drawing, config.Script.Skim = 1, stage.DrawNothing, true
	for i, script := range scripts {
		group.Go(func() error {
			config, result := config, &results[i]
			config.Script.Warn = func(warning string) { result.warnings = append(result.warnings, warning) }
			result.err = c.try(ctx, script, config)
			bar.add(1)
			return ctx.Err()
		})
	}
	err = group.Wait()
	if bar.close(); err != nil {
		return err
	}
	return reportSweep(con, scripts, results)
}

func (c sweepCmd) try(ctx context.Context, script source.Candidate, config runner.Config) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	src, err := script.Open()
	if err != nil {
		return err
	}
	r, err := runner.New(src, config)
	for err == nil && !r.Done() {
		if err = cmp.Or(ctx.Err(), r.CheckFrameLimit(int(c.MaxFrames))); err == nil {
			err = r.Step(nil)
		}
	}
	return err
}

func reportSweep(con *console, scripts []source.Candidate, results []sweptScript) error {
	var report strings.Builder
	halts, told := map[vm.Halt]int{}, map[string]bool{}
	for i, result := range results {
		for _, warning := range result.warnings {
			if !told[warning] { // set-up scripts say the same for every scene
				told[warning] = true
				con.warn(warning)
			}
		}
		halt := vm.HaltOf(result.err)
		if halts[halt]++; result.err != nil {
			cause := strings.ReplaceAll(result.err.Error(), "\n", "\n    ")
			fmt.Fprintf(&report, "%s: %s\n    %s\n", program.Printable(scripts[i].Name), halt, cause)
		}
	}
	var counts []string
	for _, halt := range slices.Sorted(maps.Keys(halts)) {
		if count := fmt.Sprintf("%s=%d", halt, halts[halt]); halt == vm.HaltExit {
			counts = slices.Insert(counts, 0, count)
		} else {
			counts = append(counts, count)
		}
	}
	return con.printf("%s%s\n", report.String(), strings.Join(counts, ", "))
}
