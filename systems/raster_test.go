package systems

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

var red, black = color.RGBA{R: 255, A: 255}, color.RGBA{A: 255}

func TestRasterDrawsTheListAndNothingElse(t *testing.T) {
	w := newWorld(t, ecs.Config{Size: image.Pt(3, 1)})
	stage.Of(w).List = raster.List{
		Boxes:  []raster.Box{{X1: 2, Y1: 1}, {X0: 1, X1: 3, Y1: 1}},
		Paints: []raster.Paint{{Ink: raster.Ink{Color: components.White, Source: raster.Source(square)}}, {Ink: raster.Ink{Color: 0x800000ff, Source: raster.White}}},
	}
	stage.Of(w).Surfaces.Reshaped = false
	tick(t, w, 0, new(Raster))
	assert.Equal(t, []byte{255, 0, 0, 255, 127, 0, 128, 255, 0, 0, 128, 255}, Frame(w).Pix)
}

func TestOnlyWhatAMoverTouchesIsRedrawn(t *testing.T) {
	w, resolve, draw := newWorld(t, ecs.Config{}), new(Resolve), new(Raster)
	w.Draw(1, components.Surface{Slot: square}, 10, 10)
	tick(t, w, 0, resolve, draw)

	s := stage.Of(w)
	s.Drawn = false
	tick(t, w, 1, resolve, draw)
	assert.False(t, s.Drawn, "nothing has changed")

	w.Transform.Set(1, components.Transform{X: 12, Y: 10})
	tick(t, w, 2, resolve, draw)
	assert.Equal(t, 6*4, s.Rasterizer.Touched())
	assert.Equal(t, black, Frame(w).RGBAAt(11, 10))
	assert.Equal(t, red, Frame(w).RGBAAt(15, 10))
}

func TestUnderAGERulesAFrameLandsOnTheLast(t *testing.T) {
	w, resolve, draw := newWorld(t, ecs.Config{Rules: components.AGERules}), new(Resolve), new(Raster)
	for x := range components.Millis(2) {
		w.Draw(1, components.Surface{Slot: square, Source: components.Rect{W: 4, H: 4}}, float32(10*x), 0)
		tick(t, w, x, resolve, draw)
	}
	assert.Equal(t, red, Frame(w).RGBAAt(0, 0))
	assert.Equal(t, red, Frame(w).RGBAAt(10, 0))
}
