package main

import (
	"context"
	"fmt"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/tool/sweep"
)

type sweepCmd struct {
	Dir      string   `arg:"" help:"A folder of scripts, a game, or one script."`
	Patterns []string `arg:"" optional:"" name:"pattern" sep:"none" help:"The scripts to run, with * and ?."`
	Choices  bool     `xor:"search" help:"Try every option of every choice, and list the lines that no path reaches."`
	Branches bool     `xor:"search" help:"Set globals so as to enter every section, and count the pages not reached."`
	gameFlags
	MaxOptions count `group:"Limits" placeholder:"N" help:"Options that --choices tries in a script (default: 10000)."`
	MaxFrames  count `group:"Limits" placeholder:"N" help:"Frames in a run, before FRAME-LIMIT (default: 216000)."`
	runFlags
}

func (sweepCmd) Help() string {
	return `Each script runs from fresh state and draws nothing. Without a pattern, a game's scenes are
the scripts that have a page to turn. Those that do not end in exit are named, with their place.
Warnings and the opcodes at which runs stop are counted, and the last line counts the halt reasons.
The status is 1 if any run does not end in exit.

Examples:

	maid sweep scenes
	maid sweep story.maid --choices
	maid sweep game --boot --branches
	maid sweep game --boot --overlay patch
	maid sweep game "SC00*" "SG*" --boot`
}

func (c sweepCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	collection, err := c.findScripts(con, c.Dir)
	if err != nil {
		return err
	}
	scripts, err := c.choose(ctx, con, collection)
	if err != nil {
		return err
	}
	bar := con.progress("scripts", len(scripts))
	settings := sweep.Config{Run: config, MaxFrames: int(c.MaxFrames), MaxOptions: int(c.MaxOptions), Done: bar.step}
	var found sweep.Findings
	switch {
	case c.Choices:
		found = sweep.ReportChoices(sweep.Choices(ctx, scripts, settings))
	case c.Branches:
		found = sweep.ReportBranches(sweep.Branches(ctx, scripts, settings))
	default:
		found = sweep.Report(sweep.Run(ctx, scripts, settings))
	}
	bar.close()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for _, warning := range found.Warnings {
		con.warn(warning)
	}
	if err := con.printf("%s", found.Text); err != nil || found.Failed == 0 {
		return err
	}
	return fmt.Errorf("%s failed", program.Plural(found.Failed, "run"))
}

func (c sweepCmd) choose(ctx context.Context, con *console, found *source.Collection) ([]source.Candidate, error) {
	if len(c.Patterns) > 0 {
		return found.Select(c.Patterns)
	}
	scenes := found.Scenes(ctx)
	if len(scenes) == 0 {
		return nil, fmt.Errorf("%s holds no scene to run; name scripts with a pattern, such as \"*\"", c.Dir)
	}
	if others := len(found.Scripts) - len(scenes); others > 0 {
		con.notef("running %s; leaving out %s, which a pattern can name",
			program.Plural(len(scenes), "scene"), program.Plural(others, "other script"))
	}
	return scenes, nil
}
