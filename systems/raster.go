package systems

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
	"example.com/maid/internal/world/zorder"
)

// Raster draws the list that [Resolve] made into the canvas. It passes over the
// tiles that would come out as they are.
type Raster struct {
	w     *ecs.World
	stage *stage.Stage
	order *zorder.Index

	resolve Resolve
	mixing  raster.List // the two layers of a crossfade
}

// Frame returns a world's canvas. Its pixels are valid until the next tick, and
// are not for writing.
func Frame(w *ecs.World) *image.RGBA { return &stage.Of(w).Frame }

// Update implements [ecs.System].
func (r *Raster) Update(w *ecs.World) error {
	w.Vouch()
	r.attach(w)
	s := r.stage
	if s.Painted {
		s.Dirty, s.Surfaces.Repainted = false, false
	}
	if !s.Open() || s.Drawing == stage.DrawNothing {
		return nil
	}
	if s.Surfaces.Reshaped { // by a system after Resolve, so that the list may overreach
		r.resolve.refresh()
	}
	s.Surfaces.Study()
	if err := r.drawTransitions(); err != nil {
		return err
	}
	r.compose()
	return nil
}

func (r *Raster) attach(w *ecs.World) {
	if r.w != w {
		r.w, r.stage, r.order = w, stage.Of(w), ecs.Resource[zorder.Index](w)
		r.resolve.attach(w)
	}
}

func (r *Raster) compose() {
	s := r.stage
	if s.Surfaces.Repainted {
		s.Invalidate()
	}
	pass := s.CanvasPass()
	switch due := s.Dirty || s.Presented; {
	case due && s.Drawing == stage.DrawSurfaces:
		s.Covered = s.Rasterizer.Covers(pass)
		s.Dirty, s.ClearOnce, s.Surfaces.Repainted = false, false, false
		s.Damage.AddAll()
		return
	case due && s.Drawing == stage.DrawChanges && s.Rasterizer.Covers(pass):
		pass.Damage = &s.Damage
	case due:
	case s.Drawing == stage.DrawAll && s.Damage.Empty() && s.Rasterizer.Covers(pass):
	default:
		return
	}
	s.Rasterizer.Draw(pass)
	s.Drawn = s.Drawn || s.Rasterizer.Touched() > 0
	s.Dirty, s.ClearOnce, s.Surfaces.Repainted = false, false, false
	s.Damage.Reset()
}

// passOf returns the pass that draws some layers of the objects and polygons.
func (r *Raster) passOf(layers []raster.Layer, wipe bool) raster.Pass {
	return raster.Pass{List: &r.stage.List, Layers: layers, Clear: wipe, CopyClear: r.stage.CopyClear}
}

// drawInto draws a pass into a slot, unless that is empty. If it shows the slot
// itself, it shows it as it was before.
func (r *Raster) drawInto(slot components.Slot, pass raster.Pass) error {
	s := r.stage
	target, err := s.Surfaces.Own(slot)
	if target == nil {
		return err
	}
	pass.Target, pass.HasAlpha = target, s.Surfaces.Info(slot).Kind != surface.OpaqueTarget
	pass.Sources, pass.Rounding = s.Surfaces.Images(), s.Rules.Rounding
	if pass.Reads(slot) {
		pass.Sources[slot] = target.Clone()
	}
	s.Rasterizer.Draw(pass)
	pass.Sources[slot] = target
	s.Surfaces.Painted(slot)
	return nil
}
