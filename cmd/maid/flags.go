package main

import (
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/program"
)

// The groups of flags that several commands embed.

// encodingFlag names the code page of compiled scripts.
type encodingFlag struct {
	Encoding string `group:"Games" placeholder:"NAME" help:"The code page of AGE's strings (default: cp932)."`
	Charmap  string `group:"Games" placeholder:"FILE" help:"Put other characters on codes of that encoding."`
}

func (f encodingFlag) codePage() (*charset.Charset, error) {
	codePage, err := charset.Named(f.Encoding)
	if err != nil {
		return nil, usagef("--encoding: %w", err)
	}
	return codePage, nil
}

// gameFlags say where a script's resources are.
type gameFlags struct {
	Game    string `group:"Games" placeholder:"DIR" help:"The game whose resource ids and scripts are meant."`
	Boot    bool   `group:"Games" help:"Run the game's start-up first, up to its title."`
	Overlay string `group:"Games" placeholder:"DIR" help:"A patch folder to lay over the game."`
	encodingFlag
}

// sourceFlags name what to run.
type sourceFlags struct {
	Source string `arg:"" optional:"" help:"A script of any kind, or a game folder (default: the built-in demo)."`
	gameFlags
}

// engineFlags set up a run.
type engineFlags struct {
	sceneFlags `group:"Scene"`
	speedFlags `group:"Speed"`
	limitFlags `group:"Limits"`
}

// runFlags are engineFlags, for the commands that can set globals too.
type runFlags struct {
	Global []program.Global `group:"Scene" placeholder:"CELL=VALUE" sep:"none" help:"Set a global as the scene starts."`
	engineFlags
}

func (f runFlags) config(con *console) (runner.Config, error) {
	c, err := f.engineFlags.config(con)
	c.Script.Globals = f.Global
	return c, err
}

// sceneFlags may change the frames.
type sceneFlags struct {
	Size  canvasSize `placeholder:"WxH" help:"The canvas size (default: the source's own)."`
	FPS   frameRate  `name:"fps" placeholder:"N" help:"Ticks a second (default: 60)."`
	Seed  *seed      `placeholder:"N" help:"The first state of the random generator (default: 1)."`
	Rules *string    `enum:"scene,age" placeholder:"scene|age" help:"The rule set (default: the source's own)."`
	Font  []string   `placeholder:"FILE" sep:"none" help:"A font; repeat it for fallbacks. The built-in is last."`

	Choose []count `placeholder:"N" help:"Answer the script's choices in turn, counting from 1."`

	SkipUnimplemented bool `help:"Warn once for each opcode that is not implemented, and go on."`
}

// speedFlags never change a pixel.
type speedFlags struct {
	Workers workerCount `placeholder:"N" help:"Threads to work on (default: one a core)."`

	Kernel string `enum:"auto,go,avx2,avx512,neon" default:"auto" placeholder:"NAME" help:"Drawing code: ${enum}."`
}

type limitFlags struct {
	MaxObjects  count `placeholder:"N" help:"Objects (default: 8388608)."`
	MaxPixelMiB count `name:"max-pixel-mib" placeholder:"N" help:"MiB of all surfaces and pictures (default: 4096)."`
	MaxSteps    count `placeholder:"N" help:"Instructions in one tick, before STEP-LIMIT (default: 200000000)."`
}
