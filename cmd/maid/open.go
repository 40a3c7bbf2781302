package main

import (
	"context"
	"errors"
	"fmt"
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/record"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/demo"
)

func (f gameFlags) options(con *console) (source.Options, error) {
	_, err := f.codePage()
	return source.Options{
		Game: f.Game, Overlay: f.Overlay, Boot: f.Boot, Encoding: f.Encoding, Charmap: f.Charmap,
		Guard: con.guard, Warn: con.warn,
	}, err
}

func (f sourceFlags) isDemo() bool { return f.Source == "" && f.Game == "" }

// open opens the source, and passes on its warnings.
func (f sourceFlags) open(con *console) (*source.Source, error) {
	options, err := f.options(con)
	switch {
	case err != nil:
		return nil, err
	case f.isDemo() && (f.Boot || f.Overlay != ""):
		return nil, usagef("--boot and --overlay need a game")
	case f.isDemo():
		return source.OpenFS(demo.Files(), demo.Script, source.Options{})
	}
	src, err := source.Open(f.Source, options)
	if err != nil {
		return nil, err
	}
	for _, warning := range src.Warnings() {
		con.warn(warning)
	}
	return src, nil
}

func (f engineFlags) config(con *console) (runner.Config, error) {
	c := runner.Config{
		Size: image.Point(f.Size), FPS: int(f.FPS), Seed: (*uint32)(f.Seed), Workers: int(f.Workers), Kernel: f.Kernel,
		MaxObjects: int(f.MaxObjects), MaxPixelBytes: min(int64(f.MaxPixelMiB), 1<<40) << 20,
		Script: interpreter.Config{MaxSteps: int64(f.MaxSteps), SkipUnimplemented: f.SkipUnimplemented, Warn: con.warn},
	}
	for _, answer := range f.Choose {
		c.Script.Choose = append(c.Script.Choose, int(answer))
	}
	if f.Rules != nil {
		c.Rules = *f.Rules
	}
	if _, err := raster.KernelNamed(f.Kernel); err != nil {
		return c, usageError{err}
	}
	var err error
	c.Script.Fonts, err = text.LoadFonts(f.Font...)
	return c, err
}

// replayFlags feed a headless run.
type replayFlags struct {
	Input string `group:"Scene" placeholder:"FILE" help:"Replay the input in a recording, up to its last tick."`
}

func (f replayFlags) readReplay(con *console, o *runner.Options, c *runner.Config) error {
	if f.Input == "" {
		return nil
	}
	differing, err := o.ReadReplay(f.Input, c)
	for _, flag := range differing {
		con.warn(fmt.Sprintf("--%s differs from what %s was recorded with, so the frames may too", flag, f.Input))
	}
	return err
}

// startFlags make a run start later than at tick 0.
type startFlags struct {
	LoadState string `group:"Scene" placeholder:"FILE" help:"Go on from a snapshot of --save-state, or from a slot."`
	From      index  `group:"Output" placeholder:"N" help:"Start the outputs at frame N, and get there quickly."`
}

// start is [runner.Start], with the errors that are the command line's own marked so.
func start(ctx context.Context, src *source.Source, c runner.Config, o runner.Options) (*runner.Runner, error) {
	r, err := runner.Start(ctx, src, c, o)
	switch {
	case errors.As(err, new(runner.PastEndError)):
		err = usagef("--from %w", err)
	case errors.Is(err, record.ErrNoEnding):
		err = usageError{err}
	}
	return r, err
}
