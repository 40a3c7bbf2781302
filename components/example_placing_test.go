package components_test

import (
	"fmt"

	"example.com/maid/components"
)

func ExampleTransform() {
	e, w := newGame(6, 1)
	setPicture(w, 1, "RR")
	hero := w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 1})
	stepAndPrint(e, 1)
	w.Transform.Edit(hero).X += 2
	stepAndPrint(e, 1)
	// Output:
	// .RR...
	// ...RR.
}

// This sprite stands on its position, with the middle of its lower edge.
func ExamplePivot() {
	_, w := newGame(200, 100)
	hero := w.Spawn(0, components.Rectangle(20, 40), components.Transform{X: 100, Y: 90}, components.Pivot{X: 0.5, Y: 1})
	fmt.Println(w.Bounds(hero))
	// Output: (90,50)-(110,90)
}

// With a Pivot, an object turns about that point.
func ExamplePose() {
	e, w := newGame(3, 3)
	setPicture(w, 1, "RGB")
	w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 1.5, Y: 1.5}, components.Pivot{X: 0.5, Y: 0.5},
		components.Pose{Rotation: components.Rotation{Degrees: 90}})
	stepAndPrint(e, 1)
	// Output:
	// .R.
	// .G.
	// .B.
}

func ExampleParent() {
	e, w := newGame(6, 1)
	setPicture(w, 1, "R")
	setPicture(w, 2, "W")
	hero := w.Spawn(0, components.Surface{Slot: 1})
	w.Spawn(0, components.Surface{Slot: 2}, components.Parent{Handle: hero}, components.Transform{X: 1})
	stepAndPrint(e, 1)
	w.Transform.Edit(hero).X = 3
	stepAndPrint(e, 1)
	// Output:
	// RW....
	// ...RW.
}

func ExampleClip() {
	e, w := newGame(6, 1)
	setPicture(w, 1, "RGBRGB")
	w.Spawn(0, components.Surface{Slot: 1}, components.Clip{X: 1, W: 3, H: 1})
	stepAndPrint(e, 1)
	// Output: .GBR..
}

// A higher layer is in front, whichever object came first.
func ExampleLayer() {
	const ground, actors components.Layer = 0, 1
	e, w := newGame(4, 1)
	setPicture(w, 1, "R")
	setPicture(w, 2, "GGGG")
	w.Spawn(actors, components.Surface{Slot: 1})
	w.Spawn(ground, components.Surface{Slot: 2})
	stepAndPrint(e, 1)
	// Output: RGGG
}

func ExampleDepth() {
	e, w := newGame(4, 1)
	setPicture(w, 1, "RRR")
	setPicture(w, 2, "BBB")
	red := w.Spawn(0, components.Surface{Slot: 1})
	w.Spawn(0, components.Surface{Slot: 2}, components.Transform{X: 1})
	stepAndPrint(e, 1)
	w.Depth.Set(red, 1)
	stepAndPrint(e, 1)
	// Output:
	// RBBB
	// RRRB
}

// The red sprite stands lower, so it is in front of the blue one, which came later.
func ExampleSortByY() {
	e, w := newGame(3, 3)
	setPicture(w, 1, "RR", "RR")
	setPicture(w, 2, "BB", "BB")
	w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 1, Y: 1}, components.SortByY{})
	w.Spawn(0, components.Surface{Slot: 2}, components.SortByY{})
	stepAndPrint(e, 1)
	// Output:
	// BB.
	// BRR
	// .RR
}
