package engine

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io/fs"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/systems"
)

// The names of the built-in systems in an engine's schedule, in their order.
const (
	Opcodes = systems.OpcodesName
	Text    = systems.TextName
	Animate = systems.AnimateName
	Resolve = systems.ResolveName
	Raster  = systems.RasterName
	Mix     = systems.MixName
)

// Engine is one run of a scene. It needs no closing. It is not safe for
// concurrent use, but any number of engines may run at once.
type Engine struct {
	ref
	runner    *runner.Runner
	maxFrames int
	saveErr   error
}

// ref lets package window at the runner.
type ref = runner.Ref

// New returns an engine with an empty world and no script.
func New(c Config) (*Engine, error) { return start(nil, c, runner.OwnerInProgram("")) }

// Open loads the scene script, listing, compiled script or game at a path.
func Open(path string, c Config) (*Engine, error) {
	src, err := source.Open(path, c.sourceOptions())
	if err != nil {
		return nil, withKinds(err)
	}
	return start(src, c, runner.OwnerAt(cmp.Or(c.Game, path)))
}

// OpenFS is [Open] within fsys, which also holds every file that the source names.
func OpenFS(fsys fs.FS, name string, c Config) (*Engine, error) {
	src, err := source.OpenFS(fsys, name, c.sourceOptions())
	if err != nil {
		return nil, withKinds(err)
	}
	return start(src, c, runner.OwnerInProgram(cmp.Or(c.Game, name)))
}

func start(src *source.Source, c Config, owner runner.Owner) (*Engine, error) {
	config, err := c.runnerConfig()
	if err != nil {
		return nil, withKinds(err)
	}
	if src != nil && c.Warn != nil {
		for _, warning := range src.Warnings() {
			c.Warn(warning)
		}
	}
	o := runner.Options{
		Keep:  runner.Keep{Home: c.Saves, Owner: owner, InGame: c.Game != "", NoScript: src == nil},
		Guard: new(outfile.Guard),
	}
	if src != nil && len(src.Folders()) > 0 {
		o.Guard.ReadsGame(src.Folders()[len(src.Folders())-1])
	}
	r, err := runner.Start(context.Background(), src, config, o)
	if err != nil {
		return nil, withKinds(err)
	}
	return &Engine{ref: r.Ref(), runner: r, maxFrames: c.MaxFrames}, nil
}

// World returns the objects and surfaces. They may be changed between ticks and
// from a system.
func (e *Engine) World() *ecs.World { return e.runner.World() }

// AddSystem runs a system in each tick. Systems run in the order in which you add them, after the
// script and before maid lays out text, animates and draws. To run one at another point, see
// [Engine.Schedule].
func (e *Engine) AddSystem(name string, system ecs.System) {
	if err := e.Schedule().AddBefore(Text, name, system); err != nil {
		e.Schedule().Add(name, system) // the caller has replaced the schedule
	}
}

// Schedule returns the systems, to time them or to add one at another place.
func (e *Engine) Schedule() *ecs.Schedule { return e.runner.Schedule }

// Feed queues input for the next tick.
func (e *Engine) Feed(events ...components.Event) { e.runner.Feed(events...) }

// Step runs one tick, which yields one frame. An error ends the run, and each
// later call returns it again.
func (e *Engine) Step() error { return withKinds(e.runner.Step(nil)) }

// Run steps until [Engine.Done], and fails if that takes more than MaxFrames.
func (e *Engine) Run() error { return e.RunContext(context.Background()) }

// RunContext is like Run, but also stops between two ticks when the context is done, and returns
// its error. The engine can go on from there.
func (e *Engine) RunContext(ctx context.Context) error {
	err := withKinds(e.runner.Finish(ctx, e.maxFrames))
	if unsaved := e.Flush(); unsaved != nil {
		return errors.Join(err, unsaved)
	}
	return err
}

// Done reports whether nothing is left to happen: a tick has run, any script has ended, and no
// one-shot channel, transition, sound or movie is still playing. Whatever loops or is paused does
// not count, and you may go on stepping.
//
// A run is also done once it has quit. See [ecs.World.Quit], Config.UntilQuit and [Engine.Replay].
func (e *Engine) Done() bool { return e.runner.Done() }

// Ticks returns how many ticks have run.
func (e *Engine) Ticks() int { return e.runner.Ticks() }

// Pages returns how many times the script has begun to wait for the reader.
func (e *Engine) Pages() int { return e.runner.Pages() }

// Frame returns the last tick's frame. It is the canvas itself: copy it to keep
// it past the next tick, and do not write to it.
func (e *Engine) Frame() *image.RGBA { return e.runner.Frame() }

// Sound returns the last tick's part of the mix, left and right, at
// [components.SampleRate]. It is empty unless Config.Sound is set or a window shows
// the engine. The next tick overwrites it.
func (e *Engine) Sound() [][2]int16 { return e.runner.Sound() }

// Hash returns the SHA-256 of the frame, as "maid run --hash" prints it.
func (e *Engine) Hash() string { return e.runner.Hash() }
