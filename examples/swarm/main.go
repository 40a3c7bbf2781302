// Swarm moves a hundred thousand objects toward the pointer, on all processors.
package main

import (
	"log"
	"math/rand/v2"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/window"
)

// Moth circles the pointer.
type Moth struct{ VX, VY, Pull float32 }

func chase(w *ecs.World) error {
	light := w.Input().Pointer()
	w.Parallel(func(b ecs.Batch) {
		ecs.Each2(b, func(_ components.Handle, m *Moth, at *components.Transform) {
			m.VX += m.Pull * (float32(light.X) - at.X)
			m.VY += m.Pull * (float32(light.Y) - at.Y)
			at.X += m.VX
			at.Y += m.VY
		})
	})
	return nil
}

func main() {
	e, err := engine.New(engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	dot := components.Surface{Source: components.Rect{W: 2, H: 2}}
	glow := components.Color{ARGB: 0x30ff9040, Mode: components.ModeAdd}
	for range 100_000 {
		at := components.Transform{X: 800 * rand.Float32(), Y: 600 * rand.Float32()}
		e.World().Spawn(0, dot, glow, at, Moth{VY: (at.X - 400) / 50, Pull: (1 + rand.Float32()) / 2000})
	}
	e.AddSystem("chase", ecs.SystemFunc(chase))
	if err := window.Show(e, window.Options{Title: "Swarm"}); err != nil {
		log.Fatal(err)
	}
}
