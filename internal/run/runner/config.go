package runner

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/clock"
)

// Defaults and limits of a run.
const (
	DefaultFPS       = clock.DefaultFPS
	MaxFPS           = 1000 // the clock counts milliseconds
	DefaultMaxFrames = 216_000
)

// Config sets up a run. The zero value of each field is its default.
type Config struct {
	Size          image.Point // the source's
	Rules         string      // "scene" or "age"; by the kind of source
	FPS           int
	Seed          *uint32
	Workers       int
	Kernel        string
	MaxObjects    int
	MaxPixelBytes int64
	Files         fs.FS // that components name; the source's
	Transparent   bool  // the canvas
	Sound         bool  // mix it
	UntilQuit     bool  // the run is not done before
	Omit          world.Omit
	Script        interpreter.Config // but for its Seed
}

// fillIn gives the settings that the source decides their defaults, and checks them.
func (c *Config) fillIn(src *source.Source) (rules components.Rules, err error) {
	if src != nil {
		c.Size = cmp.Or(c.Size, src.Canvas())
		if src.Kind() != source.Scene {
			rules = components.AGERules
		}
	}
	c.FPS = cmp.Or(c.FPS, DefaultFPS)
	c.Rules = cmp.Or(c.Rules, rules.String())
	c.Seed = cmp.Or(c.Seed, new(uint32(interpreter.DefaultSeed)))
	c.Script.Seed = *c.Seed

	if c.FPS < 1 || c.FPS > MaxFPS {
		return rules, fmt.Errorf("a rate of %d frames a second is outside the limit: it must be from 1 to %d",
			c.FPS, MaxFPS)
	}
	if c.Script.MaxSteps < 0 {
		return rules, fmt.Errorf("the limit on steps, %d, is negative", c.Script.MaxSteps)
	}
	for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
		if c.Rules == rules.String() {
			return rules, nil
		}
	}
	return rules, fmt.Errorf("there is no rule set %q: choose scene or age", c.Rules)
}
