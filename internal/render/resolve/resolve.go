// Package resolve turns a world into plans. It reads components and what has
// changed, and draws no pixel.
package resolve

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/plan"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// Resolver makes the plans of one world. Each plan holds until the next is made.
type Resolver struct {
	Drawing Drawing

	world  *world.World
	stage  *stage.Stage
	covers func(raster.Pass) bool
	list   drawList
	passes builder

	// current says that the canvas shows what composing it would, but for pending changes.
	current       bool
	before, after []raster.Command // scratch, for comparing
}

// New returns the resolver of a world. covers tells whether a drawing on the
// canvas would hide all that was there.
func New(w *world.World, s *stage.Stage, loops crowd.Loops, covers func(raster.Pass) bool) *Resolver {
	r := &Resolver{world: w, stage: s, covers: covers}
	r.list.view, r.list.reach = viewOf(w), w.Config.Size
	r.list.stage, r.list.loops = s, loops
	r.list.visit = r.list.sweepBatch
	r.passes.list = &r.list
	return r
}

// SetLoops chooses the code that places crowds.
func (r *Resolver) SetLoops(loops crowd.Loops) { r.list.loops = loops }

// List returns the draw list. It has a command for each object in handle order,
// with empty ones between them, and then those of the pieces of tile maps and panels.
func (r *Resolver) List() *raster.List { return &r.list.List }

// Owners returns the object of each command that is not empty.
func (r *Resolver) Owners() []components.Handle {
	l := &r.list
	owners := make([]components.Handle, len(l.Boxes))
	for h := range r.world.All() {
		owners[l.rankOf(int64(h))] = h
	}
	for _, c := range l.composites {
		for i := c.from; i < c.to; i++ {
			owners[i] = c.handle
		}
	}
	return owners
}

// Effect says what running a plan does to the canvas.
type Effect uint8

// The effects.
const (
	Leaves    Effect = iota
	Composes         // over the last frame
	Replaces         // so that the frame owes nothing to earlier ones
	Overdraws        // with something else than a whole frame
)

// Job is a plan, with what [Resolver.Done] must know of it.
type Job struct {
	Plan   plan.Plan
	Effect Effect

	isFrame bool // so that it deals with the pending change
	skipped bool // its pass on the canvas is left out
}

// Frame plans a tick's frame.
func (r *Resolver) Frame(request *stage.Request) Job {
	s, open := r.stage, r.stage.Open(request)
	r.passes.reset()
	if request.HasEffect() {
		return r.effect(request.Effect)
	}
	if !open || r.Drawing == DrawNothing {
		return Job{}
	}
	// Composing a current canvas again would not show, so it is as good as knowing.
	r.refresh(!request.Present && !r.current)
	r.world.Surfaces.Study()
	if s.Pending.Change == stage.ChangedEverywhere {
		r.list.damage.AddAll()
	}

	r.passes.addTransitions()
	f := facts{
		drawing: r.Drawing, open: open, current: r.current,
		due: request.Present || s.Pending.Change != stage.Unchanged,
	}
	if !f.due && r.Drawing != DrawAll {
		return Job{} // as redrawFor would say, without looking at the layers
	}
	r.list.damagePassedPolygons()
	draw := r.canvasDrawing()
	// A transition's passes may yet make a cover translucent.
	f.covered = draw.Clear || len(s.Transitions) == 0 && r.covers(draw)

	job := Job{Effect: Composes, isFrame: true}
	if f.covered {
		job.Effect = Replaces
	}
	switch redrawFor(f) {
	case redrawNothing:
		return Job{}
	case redrawLater:
		job.skipped = true
	case redrawDamage:
		draw.Damage = &r.list.damage
		r.passes.draw(plan.Canvas, draw)
	case redrawAll:
		r.passes.draw(plan.Canvas, draw)
	}
	job.Plan = r.passes.plan
	return job
}

func (r *Resolver) effect(filter plan.Filter) Job {
	job := Job{Effect: Overdraws, isFrame: true}
	if r.Drawing != DrawNothing {
		r.refresh(false)
		r.passes.filter(plan.Canvas, filter)
		job.Plan = r.passes.plan
	}
	return job
}

// canvasDrawing returns the drawing that composes the canvas.
func (r *Resolver) canvasDrawing() raster.Pass {
	s := r.stage
	draw := r.passes.drawing(r.passes.frameLayers(), s.ClearFrames || s.Pending.Clear)
	draw.Backdrop = s.Backdrop.WithAlpha(255)
	return draw
}

// Done tells the resolver that a job's plan has run.
func (r *Resolver) Done(job Job) {
	pending := &r.stage.Pending
	if job.isFrame {
		pending.Change = stage.Unchanged
		r.list.seenSurfaces = r.world.Surfaces.Version() // its own passes painted on some
	}
	if job.Effect == Leaves {
		return
	}
	pending.Clear = false
	r.current = job.Effect == Replaces && !job.skipped
	r.list.damage.Reset()
	if job.Effect == Overdraws || job.skipped {
		r.list.damage.AddAll()
	}
}

// refresh brings the list up to date, and notes on the stage if it has changed.
// It returns how many objects that took.
//
// A script's edits and running channels always count as changes, and have been
// noted already. Those of Go code count only if they show, which takes comparing:
// else an idle system would blend a canvas that is not cleared once more.
func (r *Resolver) refresh(compare bool) (resolved int) {
	l := &r.list
	if r.Drawing == DrawNothing {
		return 0
	}
	defer l.widen()
	outdated := l.outdated()
	if !outdated && r.Drawing != DrawAll {
		return 0
	}
	compare = compare && r.stage.Pending.Change == stage.Unchanged
	if compare {
		r.before = l.appendShown(r.before[:0])
	}
	resolved = l.refresh(r.Drawing)
	changed := l.damagePainted() || outdated && !compare
	if compare {
		r.after = l.appendShown(r.after[:0])
		changed = changed || !slices.Equal(r.before, r.after)
	}
	if changed {
		r.stage.Note(stage.ChangedObjects)
	}
	return resolved
}

// Work is what a drawing touches.
type Work struct {
	Objects, Pixels int64
	Resolved        int64 // the most objects whose commands were made anew
}

// Present plans a whole frame into the stage's target, which is a surface.
func (r *Resolver) Present() (Job, Work) {
	work := Work{Objects: int64(r.world.Len() + r.world.Polygons.Len()), Resolved: int64(r.refresh(true))}
	r.passes.reset()
	r.passes.addTransitions()
	r.passes.draw(r.stage.Target, r.passes.drawing(r.passes.frameLayers(), r.stage.ClearFrames))
	return r.partialJob(work, Leaves)
}

// PresentRange plans some objects into the stage's target.
func (r *Resolver) PresentRange(objects components.Range) (Job, Work) {
	s, span := r.stage, world.SpanOf(objects)
	work := Work{Resolved: int64(r.refresh(true))}
	work.Objects = int64(r.world.Order().Count(objects.First, span.End))
	r.passes.reset()
	draw, effect := r.passes.drawing(r.passes.layersOf(span), s.ClearRanges), Leaves
	if s.Target == plan.Canvas {
		draw.Clear = draw.Clear || s.Pending.Clear
		draw.Backdrop = s.Backdrop.WithAlpha(255)
		effect = Overdraws
	}
	draw.Damage = r.passes.touchedBy(draw)
	r.passes.draw(s.Target, draw)
	return r.partialJob(work, effect)
}

func (r *Resolver) partialJob(work Work, effect Effect) (Job, Work) {
	work.Objects += int64(len(r.passes.layers))
	work.Pixels = r.passes.pixels()
	if r.Drawing == DrawNothing {
		return Job{}, work
	}
	return Job{Plan: r.passes.plan, Effect: effect}, work
}

// Settle takes in all changes so far, so that the stage knows of them and the
// list holds no state. It reports whether the canvas can be drawn anew from the world.
func (r *Resolver) Settle() (reproducible bool) {
	r.refresh(true)
	return r.current && r.stage.Pending.Change == stage.Unchanged
}

// Rebuild makes the list anew, from a world that has been settled or restored.
func (r *Resolver) Rebuild() {
	l := &r.list
	l.List, l.ranks, l.reach = raster.List{}, 0, r.world.Config.Size
	l.composites, l.pieces, l.surveys = nil, nil, nil
	r.world.Journal.Doubt()
	if r.Drawing != DrawNothing {
		l.refresh(r.Drawing)
	}
	l.seenSurfaces, l.seenPolygons = r.world.Surfaces.Version(), r.world.Polygons.Edits()
	r.current = false
}

// Reproduce plans the canvas that Settle found to be reproducible.
func (r *Resolver) Reproduce() plan.Plan {
	r.passes.reset()
	draw := r.canvasDrawing()
	draw.Clear = true
	r.passes.draw(plan.Canvas, draw)
	r.current = true
	return r.passes.plan
}

// Preview returns the drawing that would compose the canvas now.
func (r *Resolver) Preview() raster.Pass {
	r.refresh(true)
	r.passes.reset()
	return r.canvasDrawing()
}
