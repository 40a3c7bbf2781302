package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

// Blend is how an object's texels meet the pixels below.
type Blend uint8

// The blends. A texel's own alpha counts in each.
const (
	Opaque   Blend = iota // the object was never given a colour
	Alpha                 // components.ModeNormal
	Additive              // components.ModeAdd
	Copy                  // components.ModeCopy
	Subtract              // components.ModeSubtract
	Multiply              // components.ModeMultiply
)

// String returns the blend's name in lower case.
func (b Blend) String() string {
	return [...]string{"opaque", "alpha", "additive", "copy", "subtract", "multiply"}[b]
}

// Plan is all that decides how a visible object is drawn.
type Plan struct {
	Slot     components.Slot
	Colorkey components.Colorkey // that the slot's picture was loaded with
	Fill     bool                // the slot is empty, and white stands in for it
	Source   components.Rect     // within the picture; zero if there is nothing to draw
	Place    Placement
	Alpha    uint8
	Tint     components.RGB
	Blend    Blend
}

// Placement takes the point (u, v) of a source rectangle to the point
// (X + u*UX + v*VX, Y + u*UY + v*VY) of the target.
type Placement struct{ X, Y, UX, UY, VX, VY float64 }

// Filtered reports whether texels fall between pixels, and so are interpolated.
func (p Placement) Filtered() bool { return (*place.Placement)(&p).Filtered() }

// PlanOf returns the plan of a visible object, from its components as they are.
func PlanOf(w *ecs.World, h components.Handle) (plan Plan, visible bool) {
	core := world.Behind(w)
	scene := place.SceneOf(core)
	s, visible := scene.SpriteOf(h)
	if !visible {
		return plan, false
	}
	shown, _ := w.Surface.Get(h)
	plan = Plan{
		Slot: shown.Slot, Colorkey: core.Surfaces.Info(shown.Slot).Colorkey,
		Fill: s.Source == raster.White && !s.Empty(), Source: s.Rect, Place: Placement(s.At),
		Alpha: s.Color.ARGB.Alpha(), Tint: s.Color.ARGB.RGB(),
	}
	if w.Color.Has(h) || w.Fade.Has(h) || w.LoopColor.Has(h) {
		plan.Blend = Alpha + Blend(raster.KnownMode(s.Color.Mode))
	}
	return plan, true
}
