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
	"io/fs"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
	"example.com/maid/systems"
)

// Runner is one run.
type Runner struct {
	Schedule *ecs.Schedule

	config Config
	public *ecs.World
	world  *world.Core

	hosting

	events  []components.Event // of the last tick
	ticking bool
	err     error

	changed      image.Rectangle // by the last tick
	hashedWrites uint64          // the count of writes to the canvas that the hash is of
	hash         string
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
		Files: c.Files,
	})
	if err != nil {
		return nil, err
	}
	w := world.Behind(public)
	w.Clock.FPS = c.FPS
	c.Size, c.Workers, c.Kernel = w.Config.Size, w.Config.Workers, kernel.Name()

	r := &Runner{config: c, public: public, world: w}
	w.Host = world.Host{
		Omit: c.Omit, Raster: raster.Options{Kernel: kernel}, Transparent: c.Transparent, Ticks: true,
		Warn: r.warn, LoadScript: r.loadScript,
	}
	if !c.Sound {
		w.Host.Omit |= world.OmitSound
	}
	w.Host.SetFonts(c.Script.Fonts)
	w.Host.Pictures = c.Script.Pictures
	r.Schedule = systems.NewSchedule(public)
	if src != nil {
		err = r.startScript(src)
	}
	return r, err
}

func (r *Runner) startScript(src *source.Source) error {
	script, err := interpreter.Start(r.public, src, r.config.Script)
	if err != nil {
		return err
	}
	script.WillType = r.willType
	if r.scout != nil {
		script.TakePicturesFrom(r.scout.ahead)
	}
	return nil
}

// loadScript gives a run a script after its start, with the files that one keeps.
func (r *Runner) loadScript(fsys fs.FS, name string) error {
	src, err := source.OpenFS(fsys, name, source.Options{})
	if err != nil {
		return err
	}
	k := r.kept
	k.src, k.NoScript = src, false
	if err := k.openNamed(); err != nil {
		return err
	}
	if r.attended {
		k.openUsers()
	}
	r.config.Script.Profile, r.config.Script.Saves = k.profile, k.saves
	return r.startScript(src)
}

func (r *Runner) warn(message string) {
	if warn := r.config.Script.Warn; warn != nil && !r.world.Host.Omit.Any(world.OmitWarnings) {
		warn(message)
	}
}

// Ref is how an engine holds its runner. Only maid's own hosts can get at it, by [Behind].
type Ref struct{ runner *Runner }

func (r Ref) behind() *Runner { return r.runner }

// Ref returns the runner's reference.
func (r *Runner) Ref() Ref { return Ref{r} }

// Behind returns the runner of an engine.
func Behind(e interface{ behind() *Runner }) *Runner { return e.behind() }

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
	r.world.BeginTick()
	r.takeInput(events)

	r.err = r.tick()
	r.changed = r.world.Canvas().TakeChanged()
	if clock.Tick == 0 {
		r.changed = r.Frame().Rect
	}
	clock.Tick++
	return r.afterTick()
}

func (r *Runner) tick() error {
	r.ticking = true
	defer func() { r.ticking = false }() // also if a user's system panics
	return r.Schedule.Tick(r.public)
}

// Done reports whether the run has quit or reached the end of its replay, or else
// whether the script, if any, has ended and nothing finite runs. A channel that no
// frame will ever sample does not run.
func (r *Runner) Done() bool {
	script, stage := r.Script(), r.world.Stage
	switch {
	case r.Ticks() == 0 || r.err != nil:
		return false
	case r.Quit():
		return true
	case r.replay != nil:
		return !r.Replaying()
	case r.config.UntilQuit || script != nil && !script.Machine.Ended() || r.world.Playing():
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
func (r *Runner) Inner() *world.Core { return r.world }

// Script returns the run's script, or nil.
func (r *Runner) Script() *interpreter.Interpreter {
	script, _ := r.world.Host.Script.(*interpreter.Interpreter)
	return script
}

// Ticks returns how many ticks have run.
func (r *Runner) Ticks() int { return int(r.world.Clock.Tick) }

// Frame returns the canvas, which the next tick overwrites.
func (r *Runner) Frame() *image.RGBA { return systems.Frame(r.public) }

// Sound returns the last tick's part of the mix, if anybody listens.
func (r *Runner) Sound() []sound.Sample { return r.world.Sound }

// Changed returns the part of the last tick's frame that may differ from that of the tick
// that ran before it.
func (r *Runner) Changed() image.Rectangle { return r.changed }

// Hash returns the SHA-256 of the frame's bytes, in hex.
func (r *Runner) Hash() string {
	if writes := r.world.Canvas().Writes; r.hash == "" || writes != r.hashedWrites {
		sum := sha256.Sum256(r.Frame().Pix)
		r.hash, r.hashedWrites = hex.EncodeToString(sum[:]), writes
	}
	return r.hash
}
