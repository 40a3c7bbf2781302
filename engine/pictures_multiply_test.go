package engine_test

import (
	"image"
	"image/color"
	"math"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func pictureLight(w *ecs.World) {
	light := image.NewNRGBA(image.Rect(0, 0, 50, 18)) // an eighth of the canvas each way
	for y := range 18 {
		for x := range 50 {
			glow := min(max(1.3-math.Hypot(float64(x-18), float64(y-8))/8, 0), 1)
			light.Set(x, y, color.NRGBA{uint8(40 + 215*glow), uint8(50 + 190*glow), uint8(110 + 80*glow), 255})
		}
	}
	if err := w.SetImage(3, light, components.NoColorkey); err != nil {
		panic(err)
	}
	w.Draw(2, components.Surface{Slot: 3}, 0, 0)
	w.Pose.Set(2, posed(8, 0))
	w.Color.Set(2, components.Color{ARGB: components.White, Mode: components.ModeMultiply})
}
