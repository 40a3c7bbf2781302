package engine_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func TestDepthOrdersALayerForDrawingAndPicking(t *testing.T) {
	e := newEngine(engine.Config{Size: image.Pt(4, 4)})
	w, colors := e.World(), map[components.Handle]uint8{}
	spawn := func(layer components.Layer, values ...any) components.Handle {
		red := uint8(len(colors) + 1)
		box := components.Surface{Source: components.Rect{W: 40, H: 40}}
		h := w.Spawn(layer, append(values, box, components.Color{ARGB: 0xff000000 | components.ARGB(red)<<16})...)
		colors[h] = red
		return h
	}
	high := spawn(0, components.SortByY{}, components.Transform{Y: 2})
	tied := spawn(0, components.Depth(2))
	hat := spawn(0, components.Parent{Handle: high}, components.Transform{Y: -20})
	lifted := spawn(0, components.SortByY{}, components.Depth(4), components.Transform{Y: -3})
	plain := spawn(0)
	unknown := spawn(0, components.Depth(math.NaN()))
	sunk := spawn(0, components.Depth(-1))
	above := spawn(1, components.Depth(-1000))
	below := spawn(-1, components.Depth(1000))

	want := []components.Handle{above, tied, hat, high, lifted, unknown, plain, sunk, below}
	assert.Equal(t, want, slices.Collect(w.Overlapping(image.Rect(3, 3, 4, 4))))
	for _, front := range want {
		stepTimes(t, e, 1)
		assert.Equal(t, colors[front], e.Frame().RGBAAt(3, 3).R)
		w.Surface.Remove(front)
	}
}

func TestDepthHoldsForAScriptsRangesAndPolygons(t *testing.T) {
	const scene = `float $x[4] $y[4] $u[4]
		int $alpha[4] $rgb[4]
		copy-inline-int-array $x [0 1 0 1]
		copy-inline-int-array $y [0 0 1 1]
		fill-int-array $alpha 255 4
		fill-int-array $rgb #0000ff 4
		create-polygon 2 $x $y $u $alpha $rgb $u $u 4 0
		draw 1 9 0 0 3 1 0 0
		color 1 0 255 #ff0000
		draw 3 9 0 0 3 1 0 0
		color 3 0 255 #00ff00
		draw 4 9 0 0 3 1 0 0
		color 4 0 255 #ffffff
		sleep 50
		create-texture 5 1 1 0
		select-render-target 5
		present-gfx-object-range 3 2
		select-render-target -1
		draw 6 5 0 0 1 1 2 0
		sleep 100`
	e := openScript(scene, engine.Config{Size: image.Pt(3, 1)})
	e.AddSystem("depths", always(func(w *ecs.World) {
		for h, depth := range map[components.Handle]components.Depth{1: 2, 2: 3, 3: 1, 6: 4} {
			w.Depth.Set(h, depth)
		}
	}))
	stepTimes(t, e, 6)
	assert.Equal(t, []byte{0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0, 255}, e.Frame().Pix)
}
