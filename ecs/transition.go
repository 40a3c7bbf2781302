package ecs

import (
	"example.com/maid/components"
	"example.com/maid/internal/world/stage"
)

// Transition changes the canvas from one range of objects to another. Both go on moving meanwhile.
type Transition struct {
	components.Timing
	Old, New components.Range // either may be empty

	// With a side, the new objects open from there. Otherwise the two are crossfaded.
	From Side
	// Strip makes blinds of that wipe, each so many pixels wide. Staggered opens them one after another.
	Strip     int
	Staggered bool
}

// Side is one of the canvas's, or none.
type Side uint8

// The sides.
const (
	SideLeft Side = iota + 1
	SideRight
	SideTop
	SideBottom
)

// StartTransition spawns an object that shows a transition, in place of the objects of its two
// ranges. The layer must be in neither. At the end that object goes, and the old range is
// hidden: see [World.SetHidden]. A new range that is hidden as a whole is shown again. Any
// other hidden handles stay so.
//
// Erase the object to end the transition at once, or make it [components.Unpaused] to run
// it in a pause. Up to 16 can run at a time.
func (w *World) StartTransition(layer components.Layer, t Transition) (components.Handle, error) {
	started := stage.Transition{Timing: t.Timing, Old: t.Old, New: t.New}
	if t.From >= SideLeft && t.From <= SideBottom {
		started.Kind = stage.OpenBlinds
		started.Blinds = stage.Blinds{From: stage.Side(t.From - SideLeft), Strip: t.Strip, Staggered: t.Staggered}
	}
	return w.core.StartTransition(layer, started)
}
