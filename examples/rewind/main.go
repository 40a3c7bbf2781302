// Rewind tries each moment for a jump from one snapshot, and prints those that
// clear a pit. It needs no window.
package main

import (
	"fmt"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// Runner is a resource, and so is in the snapshot.
type Runner struct {
	X, TicksInAir int
	Fell          bool
}

// Update makes the runner a system too.
func (r *Runner) Update(w *ecs.World) error {
	r.X += 5
	r.TicksInAir--
	if w.Input().JustPressed(components.KeySpace) {
		r.TicksInAir = 12
	}
	r.Fell = r.Fell || r.X > 100 && r.X < 150 && r.TicksInAir <= 0
	return nil
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	e, err := engine.New(engine.Config{})
	must(err)
	runner := ecs.Resource[Runner](e.World())
	e.AddSystem("run", runner)
	start, err := e.Snapshot()
	must(err)
	for jump := range 40 {
		must(e.Restore(start))
		for e.Ticks() < 40 {
			if e.Ticks() == jump {
				e.Feed(components.Tap(components.KeySpace)...)
			}
			must(e.Step())
		}
		if !runner.Fell {
			fmt.Println("a jump at tick", jump, "clears the pit")
		}
	}
}
