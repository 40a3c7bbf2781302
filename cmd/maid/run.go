package main

import (
	"context"
	"errors"
	"fmt"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/input"
)

type runCmd struct {
	sourceFlags
	Frames    count  `placeholder:"N" help:"Draw exactly N frames (default: until the scene ends)."`
	ShotPage  count  `placeholder:"N" help:"Stop at the Nth wait for input."`
	MaxFrames count  `group:"Limits" placeholder:"N" help:"Frames before FRAME-LIMIT (default: 216000)."`
	Profile   string `group:"Games" placeholder:"FILE" help:"The profile to load and save (default: none)."`
	Saves     string `group:"Games" placeholder:"DIR" help:"The folder of saves (default: in memory)."`
	translationFlags
	outputFlags
	replayFlags
	startFlags
	engineFlags
}

func (runCmd) Help() string {
	return `It never touches a display or a sound device. Each file appears whole or not at all.
The name - is standard output, for --transcript, --shot and --record, which writes y4m there.

Examples:

	maid run --shot demo.png
	maid run scene.maid --frames 120 --hash
	maid run scene.maid --record scene.gif
	maid run scene.maid --frames 600 --save-state a.state
	maid run scene.maid --load-state a.state --from 900 --frames 960 --record end.gif
	maid run game --input walk.txt --transcript -
	maid run SC0010 --game game --boot --shot-page 3 --shot page.png`
}

func (c runCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	if err := c.check(); err != nil {
		return err
	}
	src, err := c.open(con)
	if err != nil {
		return err
	}
	if src, err = c.apply(ctx, con, c.sourceFlags, src, config); err != nil {
		return err
	}
	replay, err := c.replay(con, &config)
	if err != nil {
		return err
	}
	var kept keptFiles
	if err = kept.openNamed(con, src, c.Profile, c.Saves); err == nil {
		kept.lend(&config.Script)
		err = c.run(ctx, con, src, config, replay)
	}
	return errors.Join(err, kept.close())
}

func (c runCmd) run(
	ctx context.Context, con *console, src *source.Source, config runner.Config, replay *input.Recording,
) error {
	state, err := c.loadState(&config)
	if err != nil {
		return err
	}
	out := outputs{con: con, flags: c.outputFlags}
	defer out.discard()
	if err := out.prepare(&config.Script); err != nil {
		return err
	}
	r, err := runner.New(src, config)
	if err != nil {
		return err
	}
	length := c.length(replay)
	ended := func() bool {
		return c.reachedPage(r) || length == 0 && (r.Done() || r.CheckFrameLimit(int(c.MaxFrames)) != nil)
	}
	if err := c.reach(ctx, r, start{state, replay, length, ended}); err != nil {
		return err
	}
	if c.ShotPage > 0 && state != nil && r.Pages() > int(c.ShotPage) {
		return fmt.Errorf("%s is from after page %d: pages count from the very first", c.LoadState, c.ShotPage)
	}
	if err := out.start(ctx, r); err != nil {
		return err
	}
	if err := c.loop(ctx, r, replay, &out); err != nil {
		return err
	}
	return out.commit(r)
}

// length returns the number of frames to draw, or 0 if the scene decides.
func (c runCmd) length(replay *input.Recording) int {
	if c.Frames == 0 && c.Input != "" {
		return replay.Last + 1
	}
	return int(c.Frames)
}

func (c runCmd) reachedPage(r *runner.Runner) bool {
	return c.ShotPage > 0 && r.Pages() >= int(c.ShotPage)
}

func (c runCmd) loop(ctx context.Context, r *runner.Runner, replay *input.Recording, out *outputs) error {
	length := c.length(replay)
	if length > 0 && r.Ticks() == length || c.reachedPage(r) {
		return nil // a snapshot has the last frame
	}
	bar := out.con.progress("frames", max(length-r.Ticks(), 0))
	defer bar.close()
	for ctx.Err() == nil {
		if err := r.Step(replay.Events(r.Ticks())); err != nil {
			return err
		}
		if err := out.add(r); err != nil {
			return err
		}
		bar.add(1)
		ended := r.Ticks() == length || length == 0 && r.Done()
		switch {
		case c.reachedPage(r):
			return nil
		case ended && c.ShotPage > 0:
			pages := plural(r.Pages(), "page")
			return fmt.Errorf("there is no page %d: the run ended after %s", c.ShotPage, pages)
		case ended:
			return nil
		case c.Frames == 0:
			if err := r.CheckFrameLimit(int(c.MaxFrames)); err != nil {
				return fmt.Errorf("%w\nGive --frames, or raise --max-frames", err)
			}
		}
	}
	return ctx.Err()
}
