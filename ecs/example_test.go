package ecs_test

import (
	"fmt"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// A system goes over batches, and gets each component as a slice.
func ExampleWorld_Parallel() {
	type velocity struct{ X, Y float32 }

	w, err := ecs.NewWorld(ecs.Config{})
	if err != nil {
		log.Fatal(err)
	}
	velocities := ecs.ColumnOf[velocity](w)
	w.Draw(7, components.Surface{Slot: 1}, 10, 20)
	velocities.Set(7, velocity{X: 2, Y: -1})

	w.Parallel(func(b ecs.Batch) {
		if moves := velocities.Read(b); moves != nil {
			places := w.Transform.Write(b)
			for i, v := range moves {
				places[i].X += v.X
				places[i].Y += v.Y
			}
		}
	})
	fmt.Println(w.Transform.Get(7))
	// Output: {12 19 0} true
}
