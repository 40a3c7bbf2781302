package ecs_test

import (
	"fmt"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func ExampleWorld_Erase() {
	w := emptyWorld()
	enemy := w.Spawn(0, Health{3})
	w.Erase(enemy)
	w.Transform.Set(enemy, components.Transform{X: 10}) // too late, so it does nothing
	fmt.Println(w.Has(enemy))
	// Output: false
}

func ExampleWorld_EraseRange() {
	const bullets, actors components.Layer = 0, 1
	w := emptyWorld()
	w.Spawn(actors)
	for range 100 {
		w.Spawn(bullets)
	}
	w.EraseRange(bullets.Range())
	fmt.Println(w.Len())
	// Output: 1
}

func ExampleWorld_Clone() {
	type Bag struct{ Items []string }
	w := emptyWorld()
	bags := ecs.ColumnOf[Bag](w)
	hero, twin := w.Spawn(0, Bag{Items: []string{"rope"}}), w.Spawn(0)
	w.Clone(hero, twin)
	bags.Edit(twin).Items[0] = "lamp"
	fmt.Println(bags.Edit(hero).Items, bags.Edit(twin).Items)
	// Output: [rope] [lamp]
}

func ExampleWorld_Swap() {
	w := emptyWorld()
	back, front := w.Spawn(0, Health{1}), w.Spawn(0, Health{2})
	w.Swap(back, front)
	fmt.Println(ecs.ColumnOf[Health](w).Get(front))
	// Output: {1} true
}

// Draw takes a handle of your choice, as a script's draw does.
func ExampleWorld_Draw() {
	w := withSheet()
	w.Draw(7, tile, 30, 20)
	fmt.Println(w.Bounds(7))
	// Output: (30,20)-(40,30)
}

func ExampleWorld_Handles() {
	w := withSheet()
	for _, h := range []components.Handle{12, 3, 40, 10} {
		w.Draw(h, tile, 0, 0)
	}
	fmt.Println(slices.Collect(w.Handles(components.Range{First: 10, Count: 10})))
	// Output: [10 12]
}

func ExampleWorld_All() {
	w := withSheet()
	w.Draw(12, tile, 0, 0)
	w.Draw(3, tile, 0, 0)
	fmt.Println(slices.Collect(w.All()))
	// Output: [3 12]
}

func ExampleColumn() {
	w := emptyWorld()
	hero, healths := w.Spawn(0), ecs.ColumnOf[Health](w)
	healths.Set(hero, Health{10})
	fmt.Println(healths.Get(hero))
	healths.Remove(hero)
	fmt.Println(healths.Get(hero))
	// Output:
	// {10} true
	// {0} false
}

func ExampleWorld_Batches() {
	w := emptyWorld()
	w.Spawn(0, Health{3})
	w.Spawn(0, Health{4}, Poisoned{})
	w.Spawn(0, Velocity{})
	healths, total := ecs.ColumnOf[Health](w), 0
	for _, b := range w.Batches() {
		for _, health := range healths.Read(b) { // nil for a batch without Health
			total += health.Points
		}
	}
	fmt.Println(total)
	// Output: 7
}

func ExampleWorld_Children() {
	w := withSheet()
	for _, h := range []components.Handle{4, 2, 3} {
		w.Draw(h, tile, 0, 0)
		w.Parent.Set(h, components.Parent{Handle: 1})
	}
	fmt.Println(slices.Collect(w.Children(1)))
	// Output: [2 3 4]
}

func ExampleWorld_EraseTree() {
	w := withSheet()
	menu := w.Spawn(0)
	button := w.Spawn(0, tile, components.Parent{Handle: menu})
	w.Spawn(0, components.Text{String: "Play"}, components.Parent{Handle: button})
	w.EraseTree(menu)
	fmt.Println(w.Len())
	// Output: 0
}
