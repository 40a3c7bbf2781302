package ecs

import (
	"example.com/maid/components"
	"example.com/maid/internal/world/stage"
)

// Transition changes the canvas from one scene to another. Each scene is a range of objects, and
// both go on moving.
type Transition struct {
	components.Timing
	Old, New components.Range // either may be empty

	// From makes it a wipe that starts at this side. Without a side, it is a crossfade.
	From Side
	// Strip turns the wipe into blinds of this width in pixels. Staggered opens them one after another.
	Strip     int
	Staggered bool
}

// Side is a side of the canvas. The zero value is none.
type Side uint8

// The sides.
const (
	SideLeft Side = iota + 1
	SideRight
	SideTop
	SideBottom
)

// StartTransition starts a transition, and returns an object that stands for it. That object is
// spawned in a layer, which must lie outside both ranges. All other objects are drawn in their
// usual order, so a light falls on the scenes as it did before.
//
// When the transition ends, its object is erased and the old range is hidden: see
// [World.SetHidden]. If the whole new range is hidden at the start, the transition shows it. If
// only a part is, that part stays hidden.
//
// Erase the object to end the transition at once, or make it [components.Unpaused] to run it in a
// pause. Up to 16 transitions can run at a time.
func (w *World) StartTransition(layer components.Layer, t Transition) (components.Handle, error) {
	started := stage.Transition{Timing: t.Timing, Old: t.Old, New: t.New}
	if t.From >= SideLeft && t.From <= SideBottom {
		started.Kind = stage.OpenBlinds
		started.Blinds = stage.Blinds{From: stage.Side(t.From - SideLeft), Strip: t.Strip, Staggered: t.Staggered}
	}
	return w.core.StartTransition(layer, started)
}
