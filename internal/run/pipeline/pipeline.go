// Package pipeline passes a world's frame from each step of a tick to the next:
// the script's request to Animate and Resolve, and the plan to Raster.
package pipeline

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/animate"
	"example.com/maid/internal/render/compose"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/plan"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Pipeline is a world's one pipeline.
type Pipeline struct {
	world.Machinery

	Stage      *stage.Stage
	Resolver   *resolve.Resolver
	Compositor *compose.Compositor
	Rasterizer *raster.Rasterizer

	world    *world.World
	animator *animate.Animator

	// Of this tick.
	request    stage.Request
	job        resolve.Job
	planned    bool
	plannedFor surface.Version
	drewBefore bool // the script has drawn objects already
}

// Of returns a world's pipeline, which it makes at the first call.
func Of(w *world.World) *Pipeline {
	p := world.Resource[Pipeline](w)
	if p.world != nil {
		return p
	}
	p.world = w
	p.Stage = world.Resource[stage.Stage](w)
	p.Stage.Reset(stage.RulesOf(w.Config.Rules))
	p.Rasterizer = raster.New(w.Workers)
	p.Compositor = compose.New(w.Config.Size, w.Surfaces, p.Rasterizer)
	loops := crowd.For(p.Rasterizer.Kernel)
	p.animator = animate.New(w, p.Stage, loops)
	p.Resolver = resolve.New(w, p.Stage, loops, p.Compositor.Covers)
	return p
}

// SetKernel chooses the inner loops of every step.
func (p *Pipeline) SetKernel(k *raster.Kernel) {
	p.Rasterizer.Kernel = k
	p.animator.Loops = crowd.For(k)
	p.Resolver.SetLoops(crowd.For(k))
}

// Frame returns the canvas.
func (p *Pipeline) Frame() *image.RGBA { return p.Compositor.Frame() }

// Script is what runs a tick's opcodes.
type Script interface {
	Tick() (stage.Request, error)
}

// Opcodes runs a script's tick, and keeps its request for the later steps.
func (p *Pipeline) Opcodes(script Script) (err error) {
	p.world.EndLoan()
	p.world.Effort = world.Effort{}
	p.drewBefore = false
	defer p.noteEditsSince(p.edits())
	p.request, err = script.Tick()
	return err
}

// Animate samples the channels, in a tick that may compose.
func (p *Pipeline) Animate() {
	ended := p.world.Ended
	ended.Channels = ended.Channels[:0]
	if p.Stage.Open(&p.request) {
		defer p.noteEditsSince(p.edits())
		p.Sample()
	}
}

// Resolve plans the tick's frame.
func (p *Pipeline) Resolve() {
	p.job = p.Resolver.Frame(&p.request)
	p.planned, p.plannedFor = true, p.world.Surfaces.Version()
}

// Raster runs the tick's plan. One that was made before a slot changed could
// reach past that slot's pixels, so it is made anew first.
func (p *Pipeline) Raster() error {
	if !p.planned || p.plannedFor != p.world.Surfaces.Version() {
		p.Resolve()
	}
	p.planned = false
	return p.run(p.job)
}

// Job returns the last plan for a frame.
func (p *Pipeline) Job() resolve.Job { return p.job }

func (p *Pipeline) run(job resolve.Job) error {
	err := p.Compositor.Run(job.Plan)
	p.Resolver.Done(job)
	return err
}

// edits grows with each edit of an object, a polygon or a surface.
func (p *Pipeline) edits() uint64 {
	w := p.world
	return w.Journal.Edits() + w.Polygons.Edits() + uint64(w.Surfaces.Version())
}

// noteEditsSince makes the canvas due, as AGE does after any edit, whether or not that shows.
func (p *Pipeline) noteEditsSince(edits uint64) {
	if p.edits() != edits {
		p.Stage.Note(stage.ChangedObjects)
	}
}

// The rest is for the opcodes that draw in the middle of a tick.

// Sample does to the channels what a frame would.
func (p *Pipeline) Sample() {
	p.animator.All(p.Stage.Pending.Finish)
	p.Stage.Pending.Finish = false
}

// Present draws a whole frame into the selected surface, if pay allows the work.
func (p *Pipeline) Present(pay func(objects, pixels int64) bool) error {
	p.Sample()
	job, work := p.Resolver.Present()
	return p.runIfPaid(job, work, pay)
}

// PresentRange draws some objects into the selected target, if pay allows the work.
func (p *Pipeline) PresentRange(r components.Range, pay func(objects, pixels int64) bool) error {
	p.animator.Range(r, p.Stage.Pending.Finish)
	job, work := p.Resolver.PresentRange(r)
	return p.runIfPaid(job, work, pay)
}

func (p *Pipeline) runIfPaid(job resolve.Job, work resolve.Work, pay func(objects, pixels int64) bool) error {
	// What a tick's first drawing resolves depends on a cache, which costs a script nothing.
	if p.drewBefore {
		work.Objects += work.Resolved
	}
	p.drewBefore = true
	if !pay(work.Objects, work.Pixels) {
		return nil
	}
	return p.run(job)
}

// Filter applies a filter to a slot.
func (p *Pipeline) Filter(target components.Slot, f plan.Filter) error {
	return p.Compositor.Run(plan.Plan{{Target: target, Filter: f}})
}
