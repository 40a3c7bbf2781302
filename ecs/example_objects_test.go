package ecs_test

import (
	"fmt"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

type Velocity struct{ X, Y float32 }

type Health struct{ Points int }

type Poisoned struct{} // a tag

func emptyWorld() *ecs.World {
	w, err := ecs.NewWorld(ecs.Config{})
	if err != nil {
		log.Fatal(err)
	}
	return w
}

func ExampleWorld_Spawn() {
	const ground, actors components.Layer = 0, 1
	w := emptyWorld()
	hero := w.Spawn(actors, components.Transform{X: 40, Y: 30}, Health{10})
	grass := w.Spawn(ground)
	fmt.Println(hero > grass, actors.Range().Contains(hero))
	// Output: true true
}

func ExampleWorld_Restack() {
	w := emptyWorld()
	card, other := w.Spawn(0), w.Spawn(0)
	label := w.Spawn(1, components.Parent{Handle: card})
	card = w.Restack(card, 0)
	parent, _ := w.Parent.Get(label)
	fmt.Println(card > other, parent.Handle == card)
	// Output: true true
}

func ExampleEach() {
	w := emptyWorld()
	w.Spawn(0, Health{3})
	w.Spawn(0, Health{0})
	ecs.Each(w, func(h components.Handle, health *Health) {
		if health.Points == 0 {
			w.Erase(h)
		}
	})
	fmt.Println(w.Len())
	// Output: 1
}

func ExampleEach2() {
	w := emptyWorld()
	ball := w.Spawn(0, Velocity{X: 3, Y: 1})
	ecs.Each2(w, func(_ components.Handle, at *components.Transform, v *Velocity) {
		at.X += v.X
		at.Y += v.Y
	})
	fmt.Println(w.Transform.Get(ball))
	// Output: {3 1 0} true
}

func ExampleEach3() {
	w := emptyWorld()
	w.Spawn(0, Health{5}, Velocity{X: 4})
	w.Spawn(0, Health{9}, Velocity{X: 4}, Poisoned{})
	ecs.Each3(w, func(_ components.Handle, health *Health, v *Velocity, _ *Poisoned) {
		health.Points--
		v.X /= 2
		fmt.Println(*health, *v)
	})
	// Output: {8} {2 0}
}

// Given a batch in place of the world, a loop runs on all workers.
func ExampleObjects() {
	w := emptyWorld()
	var last components.Handle
	for range 10_000 {
		last = w.Spawn(0, Velocity{X: 2})
	}
	w.Parallel(func(b ecs.Batch) {
		ecs.Each2(b, func(_ components.Handle, at *components.Transform, v *Velocity) { at.X += v.X })
	})
	fmt.Println(w.Transform.Get(last))
	// Output: {2 0 0} true
}

func ExampleColumn_Edit() {
	w := emptyWorld()
	hero := w.Spawn(0, Health{10})
	healths := ecs.ColumnOf[Health](w)
	healths.Edit(hero).Points -= 3
	fmt.Println(healths.Get(hero))
	// Output: {7} true
}

func ExampleColumn_Has() {
	w := emptyWorld()
	hero, poisoned := w.Spawn(0), ecs.ColumnOf[Poisoned](w)
	fmt.Println(poisoned.Has(hero))
	poisoned.Set(hero, Poisoned{})
	fmt.Println(poisoned.Has(hero))
	// Output:
	// false
	// true
}

func ExampleResource() {
	type Score struct{ Points int }
	w := emptyWorld()
	ecs.Resource[Score](w).Points += 10
	fmt.Println(*ecs.Resource[Score](w))
	// Output: {10}
}

func ExampleWorld_Measure() {
	w := emptyWorld()
	size, err := w.Measure(components.Text{String: "one two three", Width: 90, Align: components.AlignCenter})
	fmt.Println(size, err)
	// Output: (90,90) <nil>
}

func ExampleInput() {
	w := emptyWorld()
	in := w.Input()
	w.SetEvents([]components.Event{{Kind: components.KeyDown, Key: components.KeyW}})
	fmt.Println(in.JustPressed(components.KeyW), in.Held(components.KeyArrowUp, components.KeyW))

	w.SetEvents(nil)
	fmt.Println(in.JustPressed(components.KeyW), in.Held(components.KeyW))

	w.SetEvents(components.Click(30, 20))
	fmt.Println(in.JustReleased(components.ButtonLeft), in.Pointer())

	w.SetEvents([]components.Event{
		{Kind: components.AxisMove, Axis: 1, Tilt: -32767},
		{Kind: components.TextInput, Rune: 'é'},
	})
	fmt.Println(in.Axis(1), in.Typed())
	// Output:
	// true true
	// false true
	// true (30,20)
	// -1 é
}
