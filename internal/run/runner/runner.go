// Package runner is the tick loop, with all that goes around it: where a run starts, its
// replay and its recording, rewinding, its slots, profile and saves, and its outputs. The
// commands, the window and package engine are thin hosts of it, and so behave alike.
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
	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/emitters"
	"example.com/maid/internal/service/labels"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
	"example.com/maid/systems"
)

// The names of the built-in systems in the schedule.
const (
	Opcodes = "opcodes"
	Animate = "animate"
	Resolve = "resolve"
	Raster  = "raster"
)

// Runner is one run.
type Runner struct {
	world.Machinery
	Schedule ecs.Schedule

	config   Config
	public   *ecs.World
	world    *world.World
	pipeline *pipeline.Pipeline
	holder   *interpreter.Holder
	emitters *emitters.Service

	hosting

	events  []components.Event // of the last tick
	mix     []sound.Sample     // likewise
	ticking bool
	err     error

	// Counts of writes to the canvas tell when the frame has changed.
	writesAtTickEnd uint64
	changed         bool
	hashedWrites    uint64
	hash            string
}

// New prepares a run of a source, or of an empty world if that is nil.
func New(src *source.Source, c Config) (*Runner, error) {
	r, err := assemble(src, c)
	if err != nil {
		return nil, err
	}
	r.kept, r.outputs = newKept(src, Options{}, nil), new(outputs)
	if src == nil {
		return r, nil
	}
	r.Script().WillType = r.willType
	if src.Boot() != nil {
		r.boot(src.Entry().Name, firstToWait(src, c))
	}
	return r, nil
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
	public, err := ecs.NewWorld(ecs.Config{
		Size: c.Size, Rules: rules, Workers: c.Workers, MaxObjects: c.MaxObjects, MaxPixelBytes: c.MaxPixelBytes,
	})
	if err != nil {
		return nil, err
	}
	w := ecs.Resource[world.World](public)
	w.Clock.FPS = c.FPS
	c.Size, c.Workers, c.Kernel = w.Config.Size, w.Config.Workers, kernel.Name()

	r := Of(public)
	*r = Runner{config: c, public: public, world: w, pipeline: pipeline.Of(w), holder: interpreter.Of(w)}
	r.pipeline.SetKernel(kernel)
	if c.Transparent {
		r.pipeline.Compositor.MakeTransparent()
	}
	r.pipeline.Resolver.Drawing = c.Drawing
	r.holder.Config, r.holder.Clocked = c.Script, true
	read := readerOf(c.Files, src)
	labels.Of(w).Config = labels.Config{Fonts: c.Script.Fonts, Read: read, Warn: c.Script.Warn}
	r.emitters = emitters.New(w, read, c.Script.Warn)
	r.Schedule.Add(Opcodes, new(systems.Opcodes))
	r.Schedule.Add(Animate, new(systems.Animate))
	r.Schedule.Add(Resolve, new(systems.Resolve))
	r.Schedule.Add(Raster, new(systems.Raster))
	if src != nil {
		if err := r.holder.Load(src); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Of returns the runner that made a world.
func Of(w *ecs.World) *Runner { return ecs.Resource[Runner](w) }

// Feed queues events for the next tick.
func (r *Runner) Feed(events ...components.Event) {
	r.world.Input.Queued = append(r.world.Input.Queued, events...)
}

// Step runs one tick, with the queued events and then these. After an error it
// does nothing, and returns that again.
func (r *Runner) Step(events []components.Event) error {
	if r.err != nil {
		return r.err
	}
	clock := r.world.Clock
	clock.Begin()
	r.takeInput(events)

	r.err = r.tick()
	writes := r.pipeline.Compositor.Writes()
	r.changed = clock.Tick == 0 || writes != r.writesAtTickEnd
	r.writesAtTickEnd = writes
	clock.Tick++
	return r.afterTick()
}

func (r *Runner) tick() error {
	r.ticking = true
	defer func() { r.ticking = false }() // also if a user's system panics
	if err := r.Schedule.Tick(r.public); err != nil {
		return err
	}
	return r.playSounds()
}

// Done reports whether the run has quit or reached the end of its replay, or else
// whether the script, if any, has ended and nothing finite runs. A channel that no
// frame will ever sample does not run.
func (r *Runner) Done() bool {
	script, stage := r.Script(), r.pipeline.Stage
	switch {
	case r.Ticks() == 0 || r.err != nil:
		return false
	case r.Quit():
		return true
	case r.replay != nil:
		return !r.replaying()
	case r.config.UntilQuit || script != nil && !script.Machine.Ended():
		return false
	case !stage.Auto || stage.Blocks > 0:
		return true
	}
	return !stage.InTransition() && !r.world.Moving(true)
}

// Finish steps with no input until the run is done, or past a limit on frames.
func (r *Runner) Finish(ctx context.Context, maxFrames int) error {
	for !r.Done() {
		if err := cmp.Or(ctx.Err(), r.CheckFrameLimit(maxFrames)); err != nil {
			return err
		}
		if err := r.Step(nil); err != nil {
			return err
		}
	}
	return nil
}

// Quit reports whether the script or a system has asked to close the program.
func (r *Runner) Quit() bool {
	return r.world.Ending.Quit || r.Script() != nil && r.Script().Machine.Quit()
}

// CheckFrameLimit returns an error if a run that is not done has used up its frames.
func (r *Runner) CheckFrameLimit(limit int) error {
	limit = cmp.Or(limit, DefaultMaxFrames)
	switch {
	case r.Ticks()+r.undone < limit:
		return nil
	case r.Script() == nil:
		return frameLimitError(limit)
	}
	return r.Script().Machine.ErrorHere(frameLimitError(limit))
}

type frameLimitError int

func (frameLimitError) Halt() vm.Halt { return vm.HaltFrameLimit }

func (e frameLimitError) Error() string {
	return fmt.Sprintf("%s: the run has not ended after %d frames", vm.HaltFrameLimit, int(e))
}

// Config returns the run's settings, with the defaults filled in.
func (r *Runner) Config() Config { return r.config }

// World returns the run's world, as users see it.
func (r *Runner) World() *ecs.World { return r.public }

// Inner returns the world behind that.
func (r *Runner) Inner() *world.World { return r.world }

// Pipeline returns the steps that draw the run's frames.
func (r *Runner) Pipeline() *pipeline.Pipeline { return r.pipeline }

// Script returns the run's script, or nil.
func (r *Runner) Script() *interpreter.Interpreter { return r.holder.Script }

// Ticks returns how many ticks have run.
func (r *Runner) Ticks() int { return int(r.world.Clock.Tick) }

// Frame returns the canvas, which the next tick overwrites.
func (r *Runner) Frame() *image.RGBA { return r.pipeline.Frame() }

// Changed reports whether the last tick's frame may differ from that of the tick
// that ran before it.
func (r *Runner) Changed() bool { return r.changed }

// Hash returns the SHA-256 of the frame's bytes, in hex.
func (r *Runner) Hash() string {
	if writes := r.pipeline.Compositor.Writes(); r.hash == "" || writes != r.hashedWrites {
		sum := sha256.Sum256(r.Frame().Pix)
		r.hash, r.hashedWrites = hex.EncodeToString(sum[:]), writes
	}
	return r.hash
}
