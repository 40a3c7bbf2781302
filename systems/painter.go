package systems

import (
	"image"
	"iter"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// painter implements [world.Painter]. It runs the systems that draw out of
// their turns: for an opcode or a program that draws into a surface, a snapshot or an inspection.
type painter struct {
	world   *ecs.World
	animate Animate
	resolve Resolve
	raster  Raster
	viewer  viewer
}

func (p *painter) attach() *world.Core {
	p.animate.attach(p.world)
	p.resolve.attach(p.world)
	p.raster.attach(p.world)
	return world.Behind(p.world)
}

func (p *painter) Sample() {
	p.attach()
	p.animate.sampleAll()
}

func (p *painter) Present(pay func(objects, pixels int64) bool) error {
	p.Sample()
	job, work := p.resolve.planWhole()
	return p.runIfPaid(job, work, pay)
}

func (p *painter) PresentRange(r components.Range, pay func(objects, pixels int64) bool) error {
	p.attach()
	p.animate.sampleRange(r)
	job, work := p.resolve.planRange(r)
	return p.runIfPaid(job, work, pay)
}

func (p *painter) runIfPaid(job stage.Job, w work, pay func(objects, pixels int64) bool) error {
	// What a tick's first drawing resolves depends on a cache, which costs a script nothing.
	effort := &world.Behind(p.world).Effort
	if effort.Drew {
		w.objects += w.resolved
	}
	effort.Drew = true
	if !pay(w.objects, w.pixels) {
		return nil
	}
	return p.raster.run(&job)
}

func (p *painter) DrawInto(slot components.Slot, r components.Range, view stage.View) error {
	core := p.attach()
	if err := new(Text).Update(p.world); err != nil {
		return err
	}
	p.animate.sampleEarly()
	kind := surface.AlphaTarget
	if view.Backdrop.Alpha() == 255 {
		kind = surface.OpaqueTarget
	}
	if slots := core.Surfaces; slots.Size(slot) != view.Size || slots.Info(slot).Kind != kind {
		if err := slots.Create(slot, view.Size.X, view.Size.Y, kind); err != nil {
			return err
		}
	}
	if core.Host.Omit.Any(world.OmitDrawing) {
		return nil
	}
	pass, err := p.viewer.plan(core, slot, world.SpanOf(r), view)
	if err != nil {
		return err
	}
	if err := p.raster.runOnSurface(&pass); err != nil || view.Blur.Length <= 0 {
		return err
	}
	b := view.Blur
	smear := stage.Smear{Length: b.Length, Degrees: b.Degrees, X: int32(b.Centre.X), Y: int32(b.Centre.Y)}
	return p.Filter(slot, blurOf(slot, smear, b.Radial))
}

func (p *painter) Filter(target components.Slot, f stage.Filter) error {
	p.attach()
	return p.raster.runOnSurface(&stage.Pass{Target: target, Filter: f})
}

func (p *painter) Trace(at image.Point) iter.Seq2[components.Handle, components.RGB] {
	return func(yield func(components.Handle, components.RGB) bool) {
		core := p.attach()
		p.resolve.refresh(true)
		p.resolve.passes.reset()
		drawing, owners := core.OnCanvas(p.resolve.canvasDrawing()), p.resolve.list.owners()
		for command, after := range p.raster.rasterizer.Trace(drawing, at) {
			if !yield(owners[command], after) {
				return
			}
		}
	}
}

func (p *painter) SaveCanvas() []byte {
	core := p.attach()
	p.resolve.refresh(true) // so that the stage knows of all changes, and the list holds no state
	if core.Canvas().Current && core.Stage.Pending.Change == stage.Unchanged {
		return nil
	}
	return slices.Clone(core.Canvas().Image.Pix)
}

func (p *painter) RestoreCanvas(pixels []byte) error {
	core := p.attach()
	p.resolve.rebuild()
	canvas := core.Canvas()
	canvas.Current = len(pixels) == 0
	if !canvas.Current {
		copy(canvas.Image.Pix, pixels)
		canvas.Wrote(canvas.Frame.Rect)
		return nil
	}
	if !core.Host.Omit.Any(world.OmitDrawing) {
		core.Surfaces.Study()
	}
	p.resolve.passes.reset()
	drawing := p.resolve.canvasDrawing()
	drawing.Clear = true
	p.raster.runOnCanvas(&stage.Pass{Draw: drawing})
	return nil
}
