package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/tool/sweep"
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

func (c sweepCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	options, err := c.options(con)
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

	bar := con.progress("scripts", len(scripts))
	results := sweep.Run(ctx, scripts, config, int(c.MaxFrames), func() { bar.add(1) })
	if bar.close(); ctx.Err() != nil {
		return ctx.Err()
	}
	return reportSweep(con, results)
}

func reportSweep(con *console, results []sweep.Result) error {
	var report strings.Builder
	halts, told := map[vm.Halt]int{}, map[string]bool{}
	for _, result := range results {
		for _, warning := range result.Warnings {
			if !told[warning] { // set-up scripts say the same for every scene
				told[warning] = true
				con.warn(warning)
			}
		}
		halt := vm.HaltOf(result.Err)
		if halts[halt]++; result.Err != nil {
			cause := strings.ReplaceAll(result.Err.Error(), "\n", "\n    ")
			fmt.Fprintf(&report, "%s: %s\n    %s\n", program.Printable(result.Name), halt, cause)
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
