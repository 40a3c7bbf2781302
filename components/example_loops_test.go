package components_test

import (
	"example.com/maid/components"
)

func ExampleLoopColor() {
	e, w := newGame(2, 1)
	w.Spawn(0, components.Surface{}, components.Color{ARGB: 0xffff0000},
		components.LoopColor{Loop: components.Loop{Period: 200}, To: 0xff0000ff})
	stepAndPrint(e, 3)
	// Output:
	// RR
	// BB
	// RR
}

func ExampleLoopTranslate() {
	e, w := newGame(3, 1)
	setPicture(w, 1, "R")
	w.Spawn(0, components.Surface{Slot: 1},
		components.LoopTranslate{Loop: components.Loop{Period: 400}, To: components.Vector{X: 2}})
	stepAndPrint(e, 5)
	// Output:
	// R..
	// .R.
	// ..R
	// .R.
	// R..
}

func ExampleLoopScale() {
	e, w := newGame(4, 1)
	setPicture(w, 1, "RR")
	w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 2}, components.Pivot{X: 0.5},
		components.LoopScale{Loop: components.Loop{Period: 200}, To: components.Vector{X: 2, Y: 1}})
	stepAndPrint(e, 3)
	// Output:
	// .RR.
	// RRRR
	// .RR.
}

// Each frame comes half a turn after the last.
func ExampleLoopRotate() {
	e, w := newGame(3, 1)
	setPicture(w, 1, "RGB")
	w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 1.5, Y: 0.5}, components.Pivot{X: 0.5, Y: 0.5},
		components.LoopRotate{Loop: components.Loop{Period: 200}})
	stepAndPrint(e, 3)
	// Output:
	// RGB
	// BGR
	// RGB
}

func ExampleLoopCells() {
	e, w := newGame(2, 1)
	setPicture(w, 1, "RRGGBB")
	w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{W: 2, H: 1}},
		components.LoopCells{Loop: components.Loop{Period: 100}, Sheet: components.Sheet{Count: 3, Columns: 3}})
	stepAndPrint(e, 4)
	// Output:
	// RR
	// GG
	// BB
	// RR
}
