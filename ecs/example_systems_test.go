package ecs_test

import (
	"errors"
	"fmt"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// A system needs no engine, so a test can call it on a world of its own.
func ExampleSystemFunc() {
	jump := ecs.SystemFunc(func(w *ecs.World) error {
		if w.Input().JustPressed(components.KeySpace) {
			ecs.Each(w, func(_ components.Handle, v *Velocity) { v.Y = -300 })
		}
		return nil
	})
	w := emptyWorld()
	hero := w.Spawn(0, Velocity{})
	w.SetEvents(components.Tap(components.KeySpace))
	if err := jump.Update(w); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.ColumnOf[Velocity](w).Get(hero))
	// Output: {0 -300} true
}

func ExampleSchedule() {
	var s ecs.Schedule
	s.Add("move", ecs.SystemFunc(func(*ecs.World) error { return errors.New("no way out") }))
	err := s.AddBefore("move", "think", ecs.SystemFunc(func(*ecs.World) error {
		fmt.Println("thinking")
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Tick(emptyWorld()))
	// Output:
	// thinking
	// system move: no way out
}
