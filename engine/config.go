package engine

import (
	"fmt"
	"image"
	"io"
	"io/fs"

	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
)

// Config sets up an [Engine]. Every field may be left zero. A comment gives the default after a
// semicolon.
type Config struct {
	Size  image.Point       // of the canvas; the source's, or 800x600
	Rules *components.Rules // AGERules for AGE's own formats, else SceneRules
	FPS   int               // ticks a second, up to 1000; 60
	Seed  *uint32           // of the script's random numbers; 1
	Font  []byte            // a TrueType or OpenType file; the built-in font

	// FallbackFonts supply, in order, the characters that Font lacks. The built-in font is the last.
	FallbackFonts [][]byte

	// Transparent leaves the canvas clear where nothing is drawn, in place of black.
	// Frames are then premultiplied, as an image.RGBA must be.
	Transparent bool

	// Files holds the pictures, fonts, sounds and movies that Go code names. Names match in any letter
	// case. If it is nil, they are looked for beside the script.
	Files fs.FS
	// Sound makes [Engine.Sound] return each tick's samples. Sounds advance and end even without it.
	Sound bool
	// UntilQuit makes [Engine.Run] go on until a system or the script quits.
	UntilQuit bool

	// Interactive makes a page wait for input. Otherwise it lasts one tick.
	Interactive bool
	// SkipUnimplemented skips an opcode that maid lacks, with a warning, where the run would fail.
	SkipUnimplemented bool
	// Transcript gets each string that is shown, on a line of its own.
	Transcript io.Writer
	// Warn gets the faults that do not end a run.
	Warn func(message string)

	// Saves is the folder for the slots of [Engine.Save], and for a script's profile and saves. If it
	// is empty, they stay in memory until window.Show starts. From then on, the engine uses a folder of
	// its own in the user's configuration folder, or the browser's storage.
	Saves string

	Game     string // the game in which resource ids resolve
	Overlay  string // a folder whose files hide the game's
	Boot     bool   // run the game's set-up scripts first
	Encoding string // of the strings in AGE scripts; "cp932"

	// None of these changes a pixel.
	Images  *ImageCache // of the pictures that are loaded from files; none
	Workers int         // one for each processor
	Kernel  string      // "go", "avx2", "avx512" or "neon"; the fastest

	MaxObjects    int   // 8,388,608
	MaxPixelBytes int64 // in all surfaces and the image cache; 4 GiB
	MaxSteps      int64 // instructions in one tick; 200 million
	MaxFrames     int   // that [Engine.Run] goes up to; 216,000
}

func (c Config) sourceOptions() source.Options {
	return source.Options{
		Game: c.Game, Overlay: c.Overlay, Boot: c.Boot, Encoding: c.Encoding, Warn: c.Warn,
	}
}

func (c Config) runnerConfig() (r runner.Config, err error) {
	r = runner.Config{
		Size: c.Size, FPS: c.FPS, Seed: c.Seed, Transparent: c.Transparent,
		Files: c.Files, UntilQuit: c.UntilQuit, Sound: c.Sound,
		Workers: c.Workers, Kernel: c.Kernel, MaxObjects: c.MaxObjects, MaxPixelBytes: c.MaxPixelBytes,
		Script: interpreter.Config{
			MaxSteps: c.MaxSteps, SkipUnimplemented: c.SkipUnimplemented,
			Interactive: c.Interactive, Transcript: c.Transcript, Warn: c.Warn,
		},
	}
	if c.Images != nil {
		r.Script.Pictures = c.Images.cache
	}
	if c.MaxFrames < 0 {
		return r, fmt.Errorf("the limit on frames, %d, is negative", c.MaxFrames)
	}
	if c.Rules != nil {
		if *c.Rules > components.AGERules {
			return r, fmt.Errorf("there is no rule set %d", *c.Rules)
		}
		r.Rules = c.Rules.String()
	}
	r.Script.Fonts, err = c.fonts()
	return r, err
}

func (c Config) fonts() (fonts text.Fonts, err error) {
	if c.Font != nil {
		f, err := text.ParseFont("Config.Font", c.Font)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, f)
	}
	for i, data := range c.FallbackFonts {
		f, err := text.ParseFont(fmt.Sprintf("Config.FallbackFonts[%d]", i), data)
		if err != nil {
			return nil, err
		}
		fonts = append(fonts, f)
	}
	return fonts, nil
}
