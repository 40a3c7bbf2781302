// Hello is a labelled sprite that the arrow keys move.
package main

import (
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

// Hero is a component of our own. Its speed is in pixels a second.
type Hero struct{ Speed float32 }

func walk(w *ecs.World) error {
	ecs.Each2(w, func(_ components.Handle, hero *Hero, at *components.Transform) {
		step := float32(hero.Speed * w.Delta())
		if w.Input().Held(components.KeyArrowLeft) {
			at.X -= step
		}
		if w.Input().Held(components.KeyArrowRight) {
			at.X += step
		}
	})
	return nil
}

func newGame() *engine.Engine {
	e, err := engine.New(engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	w := e.World()
	box := components.Surface{Source: components.Rect{W: 64, H: 64}}
	hero := w.Spawn(0, Hero{Speed: 240}, box, components.Color{ARGB: 0xffff8000},
		components.Transform{X: 400, Y: 300}, components.Pivot{X: 0.5, Y: 0.5})
	w.Spawn(0, components.Text{String: "Hello"}, components.Parent{Handle: hero},
		components.Transform{Y: -36}, components.Pivot{X: 0.5, Y: 1})
	e.AddSystem("walk", ecs.SystemFunc(walk))
	return e
}

func main() {
	if err := window.Show(newGame(), window.Options{Title: "Hello"}); err != nil {
		log.Fatal(err)
	}
}
