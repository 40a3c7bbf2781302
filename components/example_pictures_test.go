package components_test

import (
	"fmt"

	"example.com/maid/components"
)

func ExampleSurface() {
	e, w := newGame(8, 1)
	setPicture(w, 1, "RGB")
	w.Spawn(0, components.Surface{Slot: 1}) // the whole picture
	w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{X: 2, W: 1, H: 1}}, components.Transform{X: 4})
	stepAndPrint(e, 1)
	// Output: RGB.B...
}

// A Color tints a picture. On an empty slot, it makes a box.
func ExampleColor() {
	e, w := newGame(8, 1)
	setPicture(w, 1, "WW")
	w.Spawn(0, components.Surface{Slot: 1}, components.Color{ARGB: 0xffff0000})
	w.Spawn(0, components.Surface{Source: components.Rect{W: 3, H: 1}}, components.Transform{X: 4},
		components.Color{ARGB: 0xff0000ff})
	stepAndPrint(e, 1)
	// Output: RR..BBB.
}

// Green that is added to red gives yellow.
func ExampleMode() {
	e, w := newGame(4, 1)
	setPicture(w, 1, "RR")
	w.Spawn(0, components.Surface{Slot: 1})
	w.Spawn(0, components.Surface{}, components.Color{ARGB: 0xff00ff00, Mode: components.ModeAdd})
	stepAndPrint(e, 1)
	// Output: YYGG
}

func ExampleFlip() {
	e, w := newGame(4, 1)
	setPicture(w, 1, "RGB")
	w.Spawn(0, components.Surface{Slot: 1}, components.Flip{X: true})
	stepAndPrint(e, 1)
	// Output: BGR.
}

// Enlarged pixel art stays sharp with SamplingNearest. The first row is smooth, as by default.
func ExampleSampling() {
	e, w := newGame(6, 2)
	setPicture(w, 1, "RB")
	wide := components.Pose{Scale: components.Vector{X: 3, Y: 1}}
	w.Spawn(0, components.Surface{Slot: 1}, wide)
	w.Spawn(0, components.Surface{Slot: 1}, wide, components.Transform{Y: 1}, components.SamplingNearest)
	stepAndPrint(e, 1)
	// Output:
	// RR~~BB
	// RRRBBB
}

func ExamplePanel() {
	e, w := newGame(7, 4)
	setPicture(w, 1,
		"RGR",
		"GWG",
		"RGR")
	w.Spawn(0, components.Surface{Slot: 1}, components.Panel{W: 7, H: 4, Left: 1, Top: 1, Right: 1, Bottom: 1})
	stepAndPrint(e, 1)
	// Output:
	// RGGGGGR
	// GWWWWWG
	// GWWWWWG
	// RGGGGGR
}

func ExampleTileMap() {
	e, w := newGame(6, 2)
	setPicture(w, 1, "GGBB") // two tiles, each 2 wide and 1 high
	level := components.NewTileMap(3, 2)
	w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{W: 2, H: 1}}, level)
	level.Set(0, 0, 1)
	level.Set(1, 1, 1)
	level.Set(2, 1, 2)
	stepAndPrint(e, 1)
	// Output:
	// GG....
	// ..GGBB
}

// A map of two tiles that repeats without end.
func ExampleGrid() {
	e, w := newGame(7, 1)
	setPicture(w, 1, "RB")
	w.Spawn(0, components.Surface{Slot: 1, Source: components.Rect{W: 1, H: 1}},
		components.TileMap{Columns: 2, Tiles: []components.Tile{1, 2}, Grid: components.Grid{RepeatX: true}})
	stepAndPrint(e, 1)
	// Output: RBRBRBR
}

// Tile 1 of this palette is animated: it shows the looks 1 and 2 in turn.
func ExampleTileLook() {
	e, w := newGame(3, 1)
	setPicture(w, 1, "RB")
	w.Spawn(0, components.Surface{}, components.TileMap{
		Columns: 3, Tiles: []components.Tile{1, 0, 2}, Grid: components.Grid{W: 1, H: 1},
		Palette: []components.TileLook{
			{Slot: 1, Source: components.Rect{W: 1, H: 1}, Duration: 100, First: 1, Frames: 2},
			{Slot: 1, Source: components.Rect{X: 1, W: 1, H: 1}, Duration: 100},
		},
	})
	stepAndPrint(e, 3)
	// Output:
	// R.B
	// B.B
	// R.B
}

func ExampleShape() {
	e, w := newGame(7, 4)
	w.Spawn(0, components.Rectangle(6, 4).Stroked(1), components.Color{ARGB: 0xff00ff00})
	stepAndPrint(e, 1)
	// Output:
	// GGGGGG.
	// G....G.
	// G....G.
	// GGGGGG.
}

// Lines break at the text's Width, and each is Pitch high.
func ExampleText() {
	_, w := newGame(200, 100)
	label := w.Spawn(0, components.Text{String: "Score", Width: 100, Pitch: 30})
	fmt.Println(w.Bounds(label))

	w.Text.Edit(label).String = "A new high score"
	fmt.Println(w.Bounds(label))
	// Output:
	// (0,0)-(100,30)
	// (0,0)-(100,90)
}
