package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/vm"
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
	runFlags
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
	maid run SC0010 --game game --boot --shot-page 3 --shot page.png
	maid run SC0010 --game game --boot --global 0x3f=2 --global string:12=Hana --transcript -`
}

func (c runCmd) Run(ctx context.Context, con *console) error {
	config, err := c.config(con)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.check(), c.checkOne()); err != nil {
		return err
	}
	src, err := c.open(con)
	if err != nil {
		return err
	}
	if src, err = c.apply(ctx, con, c.sourceFlags, src, config); err != nil {
		return err
	}
	o := runner.Options{
		Keep: runner.Keep{Profile: c.Profile, Saves: c.Saves}, Outputs: c.outputs(con), Guard: con.guard,
		From: int(c.From), Frames: int(c.Frames), LastPage: int(c.ShotPage), MaxFrames: int(c.MaxFrames),
	}
	if err := c.readReplay(con, &o, &config); err != nil {
		return err
	}
	if err := o.ReadState(c.LoadState, &config); err != nil {
		return err
	}
	r, err := start(ctx, src, config, o)
	if err != nil {
		return err
	}
	left, _ := r.FramesLeft()
	bar := con.progress("frames", left)
	err = r.Run(ctx, bar.step)
	bar.close()
	if err == nil {
		err = r.Commit()
	} else if vm.HaltOf(err) == vm.HaltFrameLimit {
		err = fmt.Errorf("%w\nGive --frames, or raise --max-frames", err)
	}
	return errors.Join(err, r.Close())
}
