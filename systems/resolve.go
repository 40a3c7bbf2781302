package systems

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// Resolve works out what [Raster] is to draw. It keeps a list with a command for each object, from
// back to front, and renews the commands of those that have changed. It also paints the texts and
// shapes that come into view.
type Resolve struct {
	core   *world.Core
	list   drawList
	passes builder

	before, after []raster.Command   // scratch, for comparing
	prober        *raster.Rasterizer // asked whether a drawing covers the canvas
}

func (r *Resolve) attach(w *ecs.World) {
	core := world.Behind(w)
	if r.core != core {
		*r = Resolve{core: core}
		r.list.core, r.list.visit, r.passes.list = core, r.list.scanBatch, &r.list
	}
	r.list.loops = place.LoopsFor(core.Host.Raster.Kernel)
}

// Update implements [ecs.System].
func (r *Resolve) Update(w *ecs.World) error {
	r.attach(w)
	core := r.core
	core.BetweenSystems()
	r.passes.reset()
	job := r.planFrame()
	job.Damage, job.Due, job.Pictures = &r.list.damage, true, core.Surfaces.Version()
	core.Job = job
	err := r.list.labels.err
	r.list.labels.err = nil
	return err
}

func (r *Resolve) planFrame() stage.Job {
	core, s, request := r.core, r.core.Stage, &r.core.Request
	omit := core.Host.Omit
	if request.HasEffect() {
		return r.planEffect(request.Effect)
	}
	if !s.MayCompose(request) || omit.Any(world.OmitDrawing) {
		return stage.Job{}
	}
	// Composing a current canvas again would not show, so it is as good as knowing.
	r.refresh(!request.Present && !core.Canvas().Current)
	core.Surfaces.Study()
	core.Pages.Study()
	if s.Pending.Change == stage.ChangedEverywhere {
		r.list.damage.AddAll()
	}
	r.passes.addTransitions()
	f := facts{omit: omit, current: core.Canvas().Current, due: request.Present || s.Pending.Change != stage.Unchanged}
	if !f.due && !omit.Any(world.OmitNothing) {
		return stage.Job{} // as redrawFor would say, without looking at the parts
	}
	draw := r.canvasDrawing()
	// A transition's passes may yet make a cover translucent.
	f.covered = draw.Clear || len(s.Transitions) == 0 && r.covers(draw)

	job := stage.Job{Effect: stage.Composes, IsFrame: true}
	if f.covered {
		job.Effect = stage.Replaces
	}
	switch redrawFor(f) {
	case redrawNothing:
		return stage.Job{}
	case redrawLater:
		job.Skipped = true
	case redrawDamage:
		draw.Damage = &r.list.damage
		r.passes.draw(stage.Canvas, draw)
	case redrawAll:
		r.passes.draw(stage.Canvas, draw)
	}
	job.Passes = r.passes.all
	return job
}

func (r *Resolve) planEffect(filter stage.Filter) stage.Job {
	job := stage.Job{Effect: stage.Overdraws, IsFrame: true}
	if !r.core.Host.Omit.Any(world.OmitDrawing) {
		r.refresh(false)
		r.passes.filter(stage.Canvas, filter)
		job.Passes = r.passes.all
	}
	return job
}

// canvasDrawing returns the drawing that composes the canvas.
func (r *Resolve) canvasDrawing() raster.Pass {
	s := r.core.Stage
	draw := r.passes.drawing(r.passes.frameParts(), s.ClearFrames || s.Pending.Clear)
	draw.Backdrop = r.core.Backdrop()
	return draw
}

// covers reports whether a drawing gives the same pixels whatever the canvas holds.
func (r *Resolve) covers(draw raster.Pass) bool {
	if r.prober == nil {
		r.prober = raster.New(pool.New(1))
	}
	r.prober.Kernel = r.core.Host.Raster.Kernel
	return r.prober.Covers(r.core.OnCanvas(draw))
}

// refresh brings the list up to date, and notes on the stage if it has changed.
// It returns how many objects that took.
//
// A script's edits and running channels always count as changes, and have been
// noted already. Those of Go code count only if they show, which takes comparing:
// else an edit that changes nothing would blend a canvas that is not cleared once more.
func (r *Resolve) refresh(compare bool) (resolved int) {
	core, l := r.core, &r.list
	if core.Host.Omit.Any(world.OmitDrawing) {
		return 0
	}
	defer l.widen()
	outdated := l.outdated()
	if !core.Changes.Looks.IsAt(l.bookmark) { // this Resolve is new, or another has run since
		r.rebuild()
		if outdated {
			core.Stage.Note(stage.ChangedObjects)
		}
		return core.Len()
	}
	if !outdated && !core.Host.Omit.Any(world.OmitNothing) {
		return 0
	}
	compare = compare && core.Stage.Pending.Change == stage.Unchanged
	if compare {
		r.before = l.appendShown(r.before[:0])
	}
	resolved = l.refresh()
	changed := l.damagePolygons()
	changed = l.damagePainted() || changed || outdated && !compare
	if compare {
		r.after = l.appendShown(r.after[:0])
		changed = changed || !slices.Equal(r.before, r.after)
	}
	if changed {
		core.Stage.Note(stage.ChangedObjects)
	}
	return resolved
}

// rebuild makes the list anew, which counts as no change.
func (r *Resolve) rebuild() {
	core, l := r.core, &r.list
	l.List, l.ranks, l.reach = raster.List{}, 0, core.Config.Size
	l.composites, l.depths, l.bounds = composites{}, depths{}, nil
	core.Changes.Looks.AddAll()
	if !core.Host.Omit.Any(world.OmitDrawing) {
		l.refresh()
	}
	core.Changes.Pictures, l.seenPolygons = core.Surfaces.Version(), core.Polygons.Version()
}

// work is what a drawing in the middle of a tick touches, which its script pays for.
type work struct {
	objects, pixels int64
	resolved        int64 // the most objects whose commands were made anew
}

// planWhole plans a whole frame into the stage's target, which is a surface.
func (r *Resolve) planWhole() (stage.Job, work) {
	s := r.core.Stage
	w := work{objects: int64(r.core.Len()), resolved: int64(r.refresh(true))}
	r.passes.reset()
	r.passes.addTransitions()
	r.passes.draw(s.Target, r.passes.drawing(r.passes.frameParts(), s.ClearFrames))
	return r.partialJob(w, stage.Leaves)
}

// planRange plans some objects into the stage's target.
func (r *Resolve) planRange(objects components.Range) (stage.Job, work) {
	s, span := r.core.Stage, world.SpanOf(objects)
	w := work{resolved: int64(r.refresh(true))}
	w.objects = int64(r.core.Order().Count(objects.First, span.End))
	r.passes.reset()
	draw, effect := r.passes.drawing(r.passes.partsOf(span), s.ClearRanges), stage.Leaves
	if s.Target == stage.Canvas {
		draw.Clear = draw.Clear || s.Pending.Clear
		draw.Backdrop = r.core.Backdrop()
		effect = stage.Overdraws
	}
	draw.Damage = r.passes.touchedBy(draw)
	r.passes.draw(s.Target, draw)
	return r.partialJob(w, effect)
}

func (r *Resolve) partialJob(w work, effect stage.Effect) (stage.Job, work) {
	w.objects += int64(len(r.passes.parts))
	w.pixels = r.passes.pixels()
	if r.core.Host.Omit.Any(world.OmitDrawing) {
		return stage.Job{}, w
	}
	return stage.Job{Passes: r.passes.all, Effect: effect, Damage: &r.list.damage}, w
}
