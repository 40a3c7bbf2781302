package systems

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Raster draws what [Resolve] has planned, into slots and onto the canvas. It skips the parts of
// the canvas that have not changed.
type Raster struct {
	core       *world.Core
	rasterizer *raster.Rasterizer
	filters    filters
	samples    spare
	resolve    *Resolve // for a job that is missing or out of date
}

func (r *Raster) attach(w *ecs.World) {
	if core := world.Behind(w); r.core != core {
		r.core, r.rasterizer = core, raster.New(core.Workers)
	}
	r.rasterizer.Options = r.core.Host.Raster
}

// Update implements [ecs.System]. It fails only if there is no room to copy a
// picture that a pass paints on.
func (r *Raster) Update(w *ecs.World) error {
	r.attach(w)
	job := &r.core.Job
	// A job that was made before a slot changed could reach past that slot's pixels.
	if !job.Due || job.Pictures != r.core.Surfaces.Version() {
		if r.resolve == nil {
			r.resolve = new(Resolve)
		}
		if err := r.resolve.Update(w); err != nil {
			return err
		}
	}
	return r.run(job)
}

func (r *Raster) run(job *stage.Job) error {
	defer r.finish(job)
	for i := range job.Passes {
		pass := &job.Passes[i]
		if pass.Target == stage.Canvas {
			r.runOnCanvas(pass)
		} else if err := r.runOnSurface(pass); err != nil {
			return err
		}
	}
	return nil
}

func (r *Raster) runOnCanvas(pass *stage.Pass) {
	canvas := r.core.Canvas()
	if pass.Filter.Kind != stage.NoFilter {
		r.rasterizer.Apply(r.filters.bind(&pass.Filter, r.core.Surfaces.Images(), canvas.Image), canvas.Image, false)
		canvas.Wrote(canvas.Frame.Rect)
		return
	}
	r.rasterizer.Draw(r.core.OnCanvas(pass.Draw))
	if r.rasterizer.Touched() > 0 {
		canvas.Wrote(pass.Draw.Damage.Bounds())
	}
}

func (r *Raster) runOnSurface(pass *stage.Pass) error {
	surfaces, slot := r.core.Surfaces, pass.Target
	target, err := surfaces.Own(slot)
	if target == nil {
		return err
	}
	defer surfaces.Painted(slot)
	dependsOn := func(other components.Slot) bool { return other == slot && !overwrites(pass) || reads(pass, other) }
	if !surfaces.History.Draws(slot, dependsOn) {
		return nil
	}
	sources, hasAlpha := surfaces.Images(), surfaces.Info(slot).Kind != surface.OpaqueTarget
	if pass.Filter.Kind == stage.NoFilter {
		sources = surfaces.SourcesFor(pass.Draw.List)
	}
	if reads(pass, slot) {
		sources[slot] = target.Clone()
	}
	if pass.Filter.Kind != stage.NoFilter {
		r.rasterizer.Apply(r.filters.bind(&pass.Filter, sources, target), target, hasAlpha)
	} else {
		draw := pass.Draw
		draw.Target, draw.HasAlpha, draw.Sources = target, hasAlpha, sources
		if pass.Samples == (image.Point{}) {
			r.rasterizer.Draw(draw)
		} else {
			r.drawSamples(draw, pass.Samples)
		}
	}
	sources[slot] = target
	return nil
}

// overwrites reports whether a pass is sure to leave none of its target's pixels.
func overwrites(pass *stage.Pass) bool {
	switch pass.Filter.Kind {
	case stage.NoFilter:
		return pass.Draw.Clear && pass.Draw.Damage == nil
	case stage.Mix, stage.BlurAlong, stage.BlurAround:
		return true
	default:
		return false
	}
}

func reads(pass *stage.Pass, slot components.Slot) bool {
	if f := &pass.Filter; f.Kind != stage.NoFilter {
		return f.Source.Slot == slot || f.Kind == stage.Mix && f.Second.Slot == slot
	}
	return pass.Draw.Reads(slot)
}

// finish tells the world what a job has dealt with.
func (r *Raster) finish(job *stage.Job) {
	pending := &r.core.Stage.Pending
	job.Due = false
	if job.IsFrame {
		pending.Change = stage.Unchanged
		r.core.Changes.Pictures = r.core.Surfaces.Version() // its own passes painted on some
	}
	if job.Effect == stage.Leaves {
		return
	}
	pending.Clear = false
	r.core.Canvas().Current = job.Effect == stage.Replaces && !job.Skipped
	job.Damage.Reset()
	if job.Effect == stage.Overdraws || job.Skipped {
		job.Damage.AddAll()
	}
}

// Frame returns a world's canvas. Its pixels are valid until the next tick, and
// are not for writing.
func Frame(w *ecs.World) *image.RGBA { return &world.Behind(w).Canvas().Frame }
