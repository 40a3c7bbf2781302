package components_test

import (
	"fmt"
	"os"
	"testing/fstest"

	"example.com/maid/components"
	"example.com/maid/engine"
)

// A channel goes when it has ended, and its target becomes the object's own value.
func ExampleFade() {
	e, w := newGame(1, 1)
	box := w.Spawn(0, components.Surface{}, components.Color{ARGB: components.White},
		components.Fade{Timing: components.Timing{Duration: 200}, To: 0x00ffffff})
	for range 3 {
		must(e.Step())
		fmt.Println(w.Now(), e.Frame().RGBAAt(0, 0).R, w.Fade.Has(box))
	}
	// Output:
	// 0 255 true
	// 100 127 true
	// 200 0 false
}

func ExampleTranslateTo() {
	e, w := newGame(5, 1)
	setPicture(w, 1, "R")
	w.Spawn(0, components.Surface{Slot: 1},
		components.TranslateTo{Timing: components.Timing{Delay: 100, Duration: 200}, To: components.Vector{X: 4}})
	stepAndPrint(e, 4)
	// Output:
	// R....
	// R....
	// ..R..
	// ....R
}

func ExampleScaleTo() {
	e, w := newGame(6, 1)
	setPicture(w, 1, "RR")
	w.Spawn(0, components.Surface{Slot: 1}, components.Transform{X: 3}, components.Pivot{X: 0.5},
		components.ScaleTo{Timing: components.Timing{Duration: 200}, To: components.Vector{X: 3, Y: 1}})
	stepAndPrint(e, 3)
	// Output:
	// ..RR..
	// .RRRR.
	// RRRRRR
}

func ExampleRotateTo() {
	e, w := newGame(200, 100)
	door := w.Spawn(0, components.Rectangle(40, 4), components.Pivot{},
		components.RotateTo{Timing: components.Timing{Duration: 300}, To: components.Rotation{Degrees: 90}})
	for range 3 {
		must(e.Step())
		turn, _ := w.RotateTo.Get(door)
		fmt.Printf("%.0f\n", turn.Value.Degrees)
	}
	// Output:
	// 0
	// 30
	// 60
}

// The Surface names the first cell of the sheet.
func ExampleCells() {
	e, w := newGame(2, 1)
	setPicture(w, 1, "RRGGBB")
	w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{W: 2, H: 1}},
		components.Cells{Timing: components.Timing{Duration: 300}, Sheet: components.Sheet{Count: 3, Columns: 3}, ShowFirst: true})
	stepAndPrint(e, 4)
	// Output:
	// RR
	// GG
	// BB
	// ..
}

func ExampleEasing() {
	e, w := newGame(10, 1)
	setPicture(w, 1, "R")
	w.Spawn(0, components.Surface{Slot: 1}, components.Easing{Translation: components.EaseIn},
		components.TranslateTo{Timing: components.Timing{Duration: 300}, To: components.Vector{X: 9}})
	stepAndPrint(e, 4)
	// Output:
	// R.........
	// .R........
	// ....R.....
	// .........R
}

// The clock starts in the first frame that draws the object.
func ExampleAnim() {
	e, w := newGame(1, 1)
	must(e.Step())
	box := w.Spawn(0, components.Surface{}, components.Fade{Timing: components.Timing{Duration: 500}})
	must(e.Step())
	clock, _ := w.Anim.Get(box)
	fmt.Println(clock.Start.At)
	// Output: 100
}

// The script's wait does not wait for a detached fade.
func ExampleDetached() {
	files := fstest.MapFS{"a.maid": {Data: []byte("wait\ntext 0 \"The script goes on.\"")}}
	e, err := engine.OpenFS(files, "a.maid", engine.Config{Transcript: os.Stdout})
	must(err)
	e.World().Spawn(0, components.Surface{}, components.Fade{Timing: components.Timing{Duration: 60_000}}, components.Detached{})
	for range 2 {
		must(e.Step())
	}
	// Output: The script goes on.
}

// In a pause, only the white sprite moves.
func ExampleUnpaused() {
	e, w := newGame(6, 1)
	setPicture(w, 1, "R")
	setPicture(w, 2, "W")
	slide := components.TranslateTo{Timing: components.Timing{Duration: 200}, To: components.Vector{X: 2}}
	w.Spawn(0, components.Surface{Slot: 1}, slide)
	w.Spawn(0, components.Surface{Slot: 2}, slide, components.Transform{X: 3}, components.Unpaused{})
	w.SetSpeed(0)
	stepAndPrint(e, 3)
	// Output:
	// R..W..
	// R...W.
	// R....W
}
