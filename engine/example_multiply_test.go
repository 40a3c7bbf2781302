package engine_test

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/engine"
)

// A fill in ModeMultiply turns day into night.
func Example_multiply() {
	e := newEngine(engine.Config{Size: image.Pt(8, 8)})
	whole := components.Surface{} // an empty slot, so a fill of the canvas
	e.World().Spawn(0, whole, components.Color{ARGB: 0xffc8c8c8})
	e.World().Spawn(1, whole, components.Color{ARGB: 0xff4080ff, Mode: components.ModeMultiply})
	must(e.Step())
	fmt.Println(e.Frame().At(0, 0))
	// Output: {50 100 200 255}
}
