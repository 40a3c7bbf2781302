package main

import (
	"fmt"
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/input"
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

// replay loads the recording, which is empty without the flag, and takes its
// settings where no flag gives them.
func (f replayFlags) replay(con *console, c *runner.Config) (*input.Recording, error) {
	if f.Input == "" {
		return new(input.Recording), nil
	}
	recording, err := input.Load(f.Input)
	if err != nil {
		return nil, err
	}
	differs := func(flag string) {
		con.warn(fmt.Sprintf("--%s differs from what %s was recorded with, so the frames may too", flag, f.Input))
	}
	adopt(&c.FPS, recording.FPS, "fps", differs)
	adopt(&c.Size, recording.Size, "size", differs)
	adopt(&c.Rules, recording.Rules, "rules", differs)
	if c.Seed == nil {
		c.Seed = recording.Seed
	} else if recording.Seed != nil && *recording.Seed != *c.Seed {
		differs("seed")
	}
	c.Script.Interactive = true
	c.Script.Replay = recording
	return recording, nil
}

func adopt[T comparable](setting *T, recorded T, flag string, differs func(flag string)) {
	var unset T
	if *setting == unset {
		*setting = recorded
	} else if recorded != unset && recorded != *setting {
		differs(flag)
	}
}
