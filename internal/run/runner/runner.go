// Package runner ticks a world through the four systems. The commands, the
// window and package engine are all hosts of it.
package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world/clock"
	"example.com/maid/internal/world/stage"
	"example.com/maid/systems"
)

// Defaults and limits of a run.
const (
	DefaultFPS       = clock.DefaultFPS
	MaxFPS           = 1000 // the clock counts milliseconds
	DefaultMaxFrames = 216_000
)

// The names of the built-in systems in the schedule.
const (
	Opcodes = "opcodes"
	Animate = "animate"
	Resolve = "resolve"
	Raster  = "raster"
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
	Drawing       stage.Drawing
	Script        interpreter.Config // but for its FPS and Seed
}

// Runner is one run.
type Runner struct {
	Schedule ecs.Schedule

	config      Config
	world       *ecs.World
	stage       *stage.Stage
	interpreter *interpreter.Interpreter // nil without a script
	clock       *clock.Clock
	fed         []components.Event // for the next tick
	events      []components.Event // of the last one
	err         error
	hash        string // of the frame, or "" if that is not known
}

// New prepares a run of a source, or of an empty world if that is nil.
func New(src *source.Source, c Config) (*Runner, error) {
	r, err := assemble(src, c)
	if err == nil && src != nil && src.Boot() != nil {
		r.boot(src.Entry().Name, firstToWait(src, c))
	}
	return r, err
}

func assemble(src *source.Source, c Config) (*Runner, error) {
	rules, err := c.fillIn(src)
	if err != nil {
		return nil, err
	}
	kernel, err := raster.KernelNamed(c.Kernel)
	if err != nil {
		return nil, err
	}
	w, err := ecs.NewWorld(ecs.Config{Size: c.Size, Rules: rules, Workers: c.Workers, MaxObjects: c.MaxObjects, MaxPixelBytes: c.MaxPixelBytes})
	if err != nil {
		return nil, err
	}
	c.Size, c.Workers, c.Kernel = w.Config().Size, w.Config().Workers, kernel.Name()
	r := ecs.Resource[Runner](w)
	r.config, r.world, r.stage = c, w, stage.Of(w)
	r.clock = ecs.Resource[clock.Clock](w)
	r.clock.FPS = c.FPS
	r.stage.Drawing, r.stage.Rasterizer.Kernel = c.Drawing, kernel
	r.stage.Loops.Plain = kernel.Name() == "go"
	if src != nil {
		c.Script.FPS, c.Script.Seed = c.FPS, *c.Seed
		r.interpreter = interpreter.Install(w, src, c.Script)
	}
	r.Schedule.Add(Opcodes, new(systems.Opcodes))
	r.Schedule.Add(Animate, new(systems.Animate))
	r.Schedule.Add(Resolve, new(systems.Resolve))
	r.Schedule.Add(Raster, new(systems.Raster))
	return r, nil
}

func (c *Config) fillIn(src *source.Source) (rules components.Rules, err error) {
	if src != nil {
		c.Size = cmp.Or(c.Size, src.Canvas())
		if src.Kind() != source.Scene {
			rules = components.AGERules
		}
	}
	c.FPS, c.Rules, c.Seed = cmp.Or(c.FPS, DefaultFPS), cmp.Or(c.Rules, rules.String()), cmp.Or(c.Seed, new(uint32(interpreter.DefaultSeed)))
	if c.FPS < 1 || c.FPS > MaxFPS {
		return rules, fmt.Errorf("a rate of %d frames a second is outside the limit: it must be from 1 to %d", c.FPS, MaxFPS)
	}
	for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
		if c.Rules == rules.String() {
			return rules, nil
		}
	}
	return rules, fmt.Errorf("there is no rule set %q: choose scene or age", c.Rules)
}

// Of returns the runner that made a world.
func Of(w *ecs.World) *Runner { return ecs.Resource[Runner](w) }

// Feed queues events for the next tick.
func (r *Runner) Feed(events ...components.Event) { r.fed = append(r.fed, events...) }

// Step runs one tick, with the queued events and then these. After an error it
// does nothing, and returns that again.
func (r *Runner) Step(events []components.Event) error {
	if r.err != nil {
		return r.err
	}
	r.world.SetNow(components.Millis(r.clock.Elapsed()))
	r.fed, r.events = r.events[:0], append(r.fed, events...)
	r.world.SetEvents(r.events)
	r.stage.Drawn = r.Ticks() == 0
	r.err = r.Schedule.Tick(r.world)
	r.clock.Tick++
	if r.stage.Drawn {
		r.hash = ""
	}
	return r.err
}

// Done reports whether the script, if any, has ended and nothing finite runs. A
// channel that no frame will ever sample does not run.
func (r *Runner) Done() bool {
	if r.Ticks() == 0 || r.err != nil || r.interpreter != nil && !r.interpreter.Machine.Ended() {
		return false
	}
	s := r.stage
	return r.Quit() || !s.Auto || s.Blocks > 0 || !s.InTransition() && !stage.Moving(r.world, true)
}

// Finish steps with no input until the run is done, or past a limit on frames.
func (r *Runner) Finish(ctx context.Context, maxFrames int) (err error) {
	for err == nil && !r.Done() {
		if err = cmp.Or(ctx.Err(), r.CheckFrameLimit(maxFrames)); err == nil {
			err = r.Step(nil)
		}
	}
	return err
}

// Quit reports whether the script has asked to close the program.
func (r *Runner) Quit() bool { return r.interpreter != nil && r.interpreter.Machine.Quit() }

// CheckFrameLimit returns an error if a run that is not done has used up its frames.
func (r *Runner) CheckFrameLimit(limit int) error {
	if limit = cmp.Or(limit, DefaultMaxFrames); r.Ticks() < limit {
		return nil
	}
	if r.interpreter == nil {
		return frameLimitError(limit)
	}
	return r.interpreter.Machine.ErrorHere(frameLimitError(limit))
}

type frameLimitError int

func (frameLimitError) Halt() vm.Halt { return vm.HaltFrameLimit }

func (e frameLimitError) Error() string {
	return fmt.Sprintf("%s: the run has not ended after %d frames", vm.HaltFrameLimit, int(e))
}

// Config returns the run's settings, with the defaults filled in.
func (r *Runner) Config() Config { return r.config }

// World returns the run's world.
func (r *Runner) World() *ecs.World { return r.world }

// Ticks returns how many ticks have run.
func (r *Runner) Ticks() int { return int(r.clock.Tick) }

// Frame returns the canvas, which the next tick overwrites.
func (r *Runner) Frame() *image.RGBA { return &r.stage.Frame }

// Changed reports whether the last tick's frame may differ from the one before.
func (r *Runner) Changed() bool { return r.stage.Drawn }

// Hash returns the SHA-256 of the frame's bytes, in hex.
func (r *Runner) Hash() string {
	if r.hash == "" {
		sum := sha256.Sum256(r.stage.Frame.Pix)
		r.hash = hex.EncodeToString(sum[:])
	}
	return r.hash
}

// Pages returns how many waits for input have begun.
func (r *Runner) Pages() int {
	if r.interpreter == nil {
		return 0
	}
	return r.interpreter.Dialogue.Pages()
}

// Attend makes waits for input last until there is some, and mixes the sound.
func (r *Runner) Attend() {
	if r.interpreter != nil {
		r.interpreter.Attend()
	}
}

// Pointer returns the picture that the script has chosen for the pointer.
func (r *Runner) Pointer() dialogue.Pointer { return *ecs.Resource[dialogue.Pointer](r.world) }

// Sound returns the last tick's part of the mix.
func (r *Runner) Sound() []sound.Frame {
	if r.interpreter == nil {
		return nil
	}
	return r.interpreter.Sound
}
