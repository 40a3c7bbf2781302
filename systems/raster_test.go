package systems

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

var red, black = color.RGBA{R: 255, A: 255}, color.RGBA{A: 255}

func TestRasterRunsThePlanAndNothingElse(t *testing.T) {
	w := newWorld(t, ecs.Config{Size: image.Pt(3, 1)})
	w.Draw(1, components.Surface{Slot: square}, -2, 0)
	w.Draw(2, components.Surface{Slot: empty}, 1, 0)
	w.Color.Set(2, components.Color{ARGB: 0x800000ff})
	tick(t, w, 0, new(Resolve))
	w.Erase(1)
	tick(t, w, 0, new(Raster))
	assert.Equal(t, []byte{255, 0, 0, 255, 127, 0, 128, 255, 0, 0, 128, 255}, Frame(w).Pix)
}

func TestPaintingASlotRedrawsOnlyTheObjectsThatShowIt(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	w.Draw(1, components.Surface{Slot: sheet}, 0, 100)
	w.Draw(2, components.Surface{Slot: square}, 10, 10)
	resolve, draw := new(Resolve), new(Raster)
	tick(t, w, 0, resolve, draw)

	require.NoError(t, world.Behind(w).Surfaces.Fill(square, image.Rect(0, 0, 1, 1), components.White))
	tick(t, w, 1, resolve, draw)
	assert.Equal(t, 4*4, draw.rasterizer.Touched())
	assert.Equal(t, color.RGBA{255, 255, 255, 255}, Frame(w).RGBAAt(10, 10))
}

func TestASlotThatShrinksAfterResolveIsNotReadPast(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	w.Draw(1, components.Surface{Slot: sheet}, 0, 0)
	tick(t, w, 0, new(Resolve))
	require.NoError(t, w.SetImage(sheet, image.NewRGBA(image.Rect(0, 0, 1, 1)), components.NoColorkey))
	tick(t, w, 0, new(Raster))
	assert.Equal(t, black, Frame(w).RGBAAt(5, 5))
}

func TestOnlyWhatAMoverTouchesIsRedrawn(t *testing.T) {
	w, resolve, draw := newWorld(t, ecs.Config{}), new(Resolve), new(Raster)
	w.Draw(1, components.Surface{Slot: square}, 10, 10)
	tick(t, w, 0, resolve, draw)

	canvas := world.Behind(w).Canvas()
	writes := canvas.Writes
	tick(t, w, 1, resolve, draw)
	assert.Equal(t, writes, canvas.Writes, "nothing has changed")

	w.Transform.Set(1, components.Transform{X: 12, Y: 10})
	tick(t, w, 2, resolve, draw)
	assert.Equal(t, 6*4, draw.rasterizer.Touched())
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
