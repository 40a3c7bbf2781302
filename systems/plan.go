package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/resolve"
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
)

// String returns the blend's name in lower case.
func (b Blend) String() string {
	return [...]string{"opaque", "alpha", "additive", "copy", "subtract"}[b]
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
func (p Placement) Filtered() bool { return resolve.Placement(p).Filtered() }

// PlanOf returns the plan of a visible object, from its components as they are.
func PlanOf(w *ecs.World, h components.Handle) (plan Plan, visible bool) {
	look, visible := resolve.LookOf(inner(w), h)
	if !visible {
		return plan, false
	}
	return Plan{
		Slot:     look.Slot,
		Colorkey: inner(w).Surfaces.Info(look.Slot).Colorkey,
		Fill:     look.Fill,
		Source:   look.Source,
		Place:    Placement(look.Place),
		Alpha:    look.Color.ARGB.Alpha(),
		Tint:     look.Color.ARGB.RGB(),
		Blend:    blendOf(look),
	}, true
}

func blendOf(look resolve.Look) Blend {
	switch {
	case !look.Colored:
		return Opaque
	case look.Color.Mode > components.ModeSubtract:
		return Alpha
	}
	return Alpha + Blend(look.Color.Mode)
}
