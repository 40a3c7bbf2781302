package main

import (
	"math/rand/v2"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine/tiled"
)

type (
	Handle    = components.Handle
	Transform = components.Transform
	Parent    = components.Parent
)

// The layers, from the back.
const (
	land   components.Layer = iota
	things                  // sorted by their feet
	solids                  // hidden: where nobody can walk
	lights                  // hidden: drawn into the night
	night
	display
	menu
)

const (
	actorsSlot components.Slot = iota + 1
	nightSlot
	minimapSlot
)

// Game is all the state that is no object's.
type Game struct {
	Map    tiled.Map
	Random rand.PCG
	Health int32
	Sparks int     // that are left
	Safe   float32 // the seconds until the hero can be hurt again
	Saving bool

	Hero, Water, Bar, Counter, Marker, Notice Handle

	Menu    Handle // or 0
	Buttons []Handle
	Chosen  int
}

// Slime wanders, until it sees the hero.
type Slime struct{ X, Y, Seconds float32 }

// Spark is what the hero collects.
type Spark struct{ OnMinimap Handle }

const fullHealth = 5

var byTheFeet = components.Pivot{X: 0.5, Y: 1}

func (g *Game) start(w *ecs.World) error {
	g.Map.Unload(w)
	w.EraseAll()
	level, err := tiled.Load(w, w.Config().Files, "grove.tmx", land)
	if err != nil {
		return err
	}
	water, _ := level.Layer("water")
	*g = Game{Map: *level, Water: water.Handle, Health: fullHealth, Random: *rand.NewPCG(1, 2)}
	w.SetHidden(solids.Through(lights), true)
	if err := g.showDisplay(w); err != nil {
		return err
	}
	for o := range level.Objects() {
		g.place(w, o)
	}
	showNight(w)
	return w.LoadImage(actorsSlot, "actors.png", components.NoColorkey)
}

func (g *Game) place(w *ecs.World, o tiled.Object) {
	at := Transform{X: o.X, Y: o.Y}
	switch o.Class {
	case "hero":
		g.Hero = spawnActor(w, at, 0, components.Focus{Bounds: g.Map.Bounds})
		addLight(w, g.Hero, 190, 0xffffe8b0)
	case "slime":
		spawnActor(w, at, 2, Slime{}, steps(300))
	case "spark":
		g.Sparks++
		bob := components.LoopTranslate{Loop: components.Loop{Period: 1200}, To: components.Vector{Y: -8}}
		addLight(w, spawnActor(w, at, 4, bob, Spark{g.mark(w, at, 0xffffe060)}), 70, 0xffc0a040)
	default: // a tree, a rock or a lamp, which the map has spawned
		h := w.Restack(o.Handle, things)
		w.SortByY.Set(h, components.SortByY{})
		w.Spawn(solids, Parent{Handle: h}, components.Rectangle(20, 12), byTheFeet)
		if o.Class == "lamp" {
			addLight(w, h, 170, 0xffffc880)
		}
	}
}

func spawnActor(w *ecs.World, at Transform, cell int32, more ...any) Handle {
	shown := components.Surface{Slot: actorsSlot, Source: components.Rect{X: 32 * cell, W: 32, H: 32}}
	return w.Spawn(things, append(more, at, shown, byTheFeet, components.SortByY{})...)
}

// steps shows an actor's two pictures in turn.
func steps(period int32) components.LoopCells {
	return components.LoopCells{Loop: components.Loop{Period: period}, Sheet: components.Sheet{Count: 2, Columns: 2}}
}
