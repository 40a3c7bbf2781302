package main

import "example.com/maid/internal/asset/charset"

// The groups of flags that several commands embed.

// encodingFlag names the code page of compiled scripts.
type encodingFlag struct {
	Encoding string `group:"Games" placeholder:"NAME" help:"The encoding of AGE's strings, such as gbk (default: cp932)."`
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
	Game    string `group:"Games" placeholder:"DIR" help:"The game in which resource ids resolve. SOURCE may then be a script's name in its catalog."`
	Boot    bool   `group:"Games" help:"Run the game's start-up first, up to its title."`
	Overlay string `group:"Games" placeholder:"DIR" help:"A patch folder to lay over the game."`
	encodingFlag
}

// sourceFlags name what to run.
type sourceFlags struct {
	Source string `arg:"" optional:"" help:"A scene script, a listing, a compiled script or a game folder (default: the built-in demo)."`
	gameFlags
}

// engineFlags set up a run.
type engineFlags struct {
	Size              canvasSize `group:"Scene" placeholder:"WxH" help:"The canvas size (default: the source's own)."`
	FPS               frameRate  `group:"Scene" name:"fps" placeholder:"N" help:"Ticks a second (default: 60)."`
	Seed              *seed      `group:"Scene" placeholder:"N" help:"The first state of the random generator (default: 1)."`
	Rules             *string    `group:"Scene" enum:"scene,age" placeholder:"scene|age" help:"The rule set (default: scene for scene scripts, else age)."`
	Font              []string   `group:"Scene" placeholder:"FILE" sep:"none" help:"A TrueType or OpenType font. Repeat it for fallbacks; the built-in font is the last."`
	SkipUnimplemented bool       `group:"Scene" help:"Warn once for each opcode that is not implemented, and go on."`

	Workers workerCount `group:"Speed" placeholder:"N" help:"Threads to work on (default: one a core). Never changes a pixel."`
	Kernel  string      `group:"Speed" enum:"auto,go,avx2,avx512,neon" default:"auto" placeholder:"NAME" help:"The drawing code: ${enum}. Never changes a pixel."`

	MaxObjects  count `group:"Limits" placeholder:"N" help:"Objects (default: 8388608)."`
	MaxPixelMiB count `group:"Limits" name:"max-pixel-mib" placeholder:"N" help:"MiB of pixels in all surfaces and the image cache (default: 4096)."`
	MaxSteps    count `group:"Limits" placeholder:"N" help:"Instructions in one tick, before STEP-LIMIT (default: 200000000)."`
}
