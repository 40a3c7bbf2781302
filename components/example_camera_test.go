package components_test

import (
	"fmt"

	"example.com/maid/components"
)

// The view follows the hero, up to the edge of the level.
func ExampleFocus() {
	_, w := newGame(200, 100)
	level := components.Rect{W: 1000, H: 100}
	hero := w.Spawn(0, components.Rectangle(10, 10), components.Focus{Bounds: level})
	for _, x := range []float32{20, 500, 600, 990} {
		w.Transform.Edit(hero).X = x
		fmt.Println(x, "is drawn at", w.Bounds(hero).Min.X)
	}
	// Output:
	// 20 is drawn at 20
	// 500 is drawn at 100
	// 600 is drawn at 100
	// 990 is drawn at 190
}

func ExampleFixed() {
	_, w := newGame(200, 100)
	w.Spawn(0, components.Focus{}, components.Transform{X: 500, Y: 50})
	tree := w.Spawn(0, components.Rectangle(10, 10))
	score := w.Spawn(0, components.Rectangle(10, 10), components.Fixed{})
	fmt.Println(w.Bounds(tree).Min, w.Bounds(score).Min)
	// Output: (-400,0) (0,0)
}

// When the view has scrolled by 400 pixels, a distant hill has moved by a quarter of that.
func ExampleParallax() {
	_, w := newGame(200, 100)
	w.Spawn(0, components.Focus{}, components.Transform{X: 500, Y: 50})
	hill := w.Spawn(0, components.Rectangle(10, 10), components.Parallax{X: 0.25, Y: 1})
	fmt.Println(w.Bounds(hill).Min)
	// Output: (-100,0)
}

// The camera pans over layer 0, and leaves layer 1 still.
func ExampleCamera() {
	e, w := newGame(6, 1)
	setPicture(w, 1, "R")
	setPicture(w, 2, "W")
	w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 3})
	w.Spawn(1, components.Surface{Slot: 2}, components.Transform{X: 5})
	w.SetCamera(components.Camera{
		Range:       components.Layer(0).Range(),
		TranslateTo: components.TranslateTo{Timing: components.Timing{Duration: 200}, To: components.Vector{X: -2}},
	})
	stepAndPrint(e, 3)
	// Output:
	// ...R.W
	// ..R..W
	// .R...W
}
