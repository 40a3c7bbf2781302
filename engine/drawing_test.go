package engine_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/internal/world"
)

const (
	backLayer, midLayer, frontLayer components.Layer = 0, 1, 2

	drawnSlot components.Slot = 10
)

func engineWithTiles(t testing.TB, c engine.Config) (*engine.Engine, *ecs.World) {
	if c.Size == (image.Point{}) {
		c.Size = image.Pt(96, 64)
	}
	e, err := engine.New(c)
	require.NoError(t, err)
	require.NoError(t, e.World().SetImage(grass.Slot, bevelledTiles(), components.NoColorkey))
	return e, e.World()
}

func pictureIn(w *ecs.World, slot components.Slot) *image.NRGBA {
	return world.Behind(w).Surfaces.Read(slot).NRGBA()
}

func spawnBox(w *ecs.World, layer components.Layer, r image.Rectangle, c components.ARGB) components.Handle {
	return w.Spawn(layer, components.Surface{Source: components.Rect{W: int32(r.Dx()), H: int32(r.Dy())}},
		components.Color{ARGB: c}, components.Transform{X: float32(r.Min.X), Y: float32(r.Min.Y)})
}

// spawnAssorted makes objects of most kinds, many of which move.
func spawnAssorted(w *ecs.World, layer components.Layer, random *rand.Rand) {
	level := components.NewTileMap(9, 7)
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(random.IntN(3))
	}
	last := w.Spawn(layer, grass, level)
	for range 25 {
		h := w.Spawn(layer, stone, components.Transform{X: random.Float32() * 90, Y: random.Float32() * 60},
			components.Color{ARGB: components.ARGB(random.Uint32()), Mode: components.Mode(random.IntN(5))})
		switch random.IntN(9) {
		case 0:
			w.Text.Set(h, components.Text{String: "Ab"})
		case 1:
			w.Parent.Set(h, components.Parent{Handle: last})
		case 2:
			w.SortByY.Set(h, components.SortByY{})
		case 3:
			w.Flip.Set(h, components.Flip{X: true})
		case 4:
			w.Clip.Set(h, components.Clip{X: 20, Y: 10, W: 50, H: 40})
		case 5:
			w.Panel.Set(h, components.Panel{W: 40, H: 20, Left: 3, Top: 3})
		case 6:
			w.Pose.Set(h, posed(1.5, 30))
		case 7:
			sheet := components.Sheet{Count: 2, Columns: 2}
			w.Surface.Set(h, grass)
			w.Cells.Start(h, components.Cells{Timing: components.Timing{Duration: 50}, Sheet: sheet, KeepLast: h%2 == 0})
		}
		w.TranslateTo.Start(h, components.TranslateTo{
			Timing: components.Timing{Duration: random.Int32N(200)}, To: components.Vector{X: 9},
		})
		last = h
	}
	w.Focus.Set(last, components.Focus{Zoom: float32(1 + random.IntN(2))})
}

func TestASlotGetsWhatTheCanvasShows(t *testing.T) {
	for seed := range uint64(12) {
		e, w := engineWithTiles(t, engine.Config{Workers: 1 + int(seed%3)})
		spawnAssorted(w, backLayer, rand.New(rand.NewPCG(seed, 1)))
		ended := 0
		e.AddSystem("draw", ecs.SystemFunc(func(w *ecs.World) error {
			ended += len(slices.Collect(w.TranslateTo.Ended()))
			return w.DrawInto(drawnSlot, backLayer.Range(), ecs.View{Backdrop: 0xff000000})
		}))
		for tick := range 16 {
			require.NoError(t, e.Step())
			require.True(t, bytes.Equal(e.Frame().Pix, pictureIn(w, drawnSlot).Pix), "seed %d, tick %d", seed, tick)
		}
		assert.Equal(t, 25, ended, "a system hears of each channel's end")
	}
}

func TestAViewOfTheWorldOwesNothingToTheCamera(t *testing.T) {
	_, w := engineWithTiles(t, engine.Config{})
	spawnBox(w, backLayer, image.Rect(-5000, 70000, -4990, 70005), 0xffff0000)
	w.Spawn(frontLayer, components.Focus{Zoom: 3})
	view := ecs.View{Area: components.Rect{X: -5010, Y: 70000, W: 20, H: 10}, Size: image.Pt(4, 20)}
	require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), view))
	m := pictureIn(w, drawnSlot)
	for i := range 4 * 20 {
		var want color.NRGBA
		if i%4 >= 2 && i/4 < 10 {
			want = color.NRGBA{255, 0, 0, 255}
		}
		require.Equal(t, want, m.NRGBAAt(i%4, i/4), i)
	}
}

func TestASmallViewOfAMapIsTheMeanOfALargeOne(t *testing.T) {
	_, w := engineWithTiles(t, engine.Config{})
	level, random := components.NewTileMap(64, 64), rand.New(rand.NewPCG(2, 3))
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(1 + random.IntN(2))
	}
	w.Spawn(backLayer, grass, level)
	view := ecs.View{Area: components.Rect{W: 1024, H: 1024}}
	require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), view))
	large := pictureIn(w, drawnSlot)
	for _, side := range []int{512, 128, 32, 16} {
		view.Size = image.Pt(side, side)
		require.NoError(t, w.DrawInto(drawnSlot+1, backLayer.Range(), view))
		small, block := pictureIn(w, drawnSlot+1), 1024/side
		sums := make([]int, len(small.Pix))
		for i, level := range large.Pix {
			sums[small.PixOffset(i/4%1024/block, i/4/1024/block)+i%4] += int(level)
		}
		worst := 0.0
		for i, sum := range sums {
			worst = max(worst, math.Abs(float64(sum)/float64(block*block)-float64(small.Pix[i])))
		}
		assert.LessOrEqual(t, worst, 1.5, side)
	}
}

func TestWhatIsTranslucentKeepsItsColourInASlot(t *testing.T) {
	_, w := engineWithTiles(t, engine.Config{})
	spawnBox(w, backLayer, image.Rect(0, 0, 4, 4), 0x80ffff00)
	require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), ecs.View{}))
	assert.Equal(t, color.NRGBA{255, 255, 0, 128}, pictureIn(w, drawnSlot).NRGBAAt(1, 1))
	require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), ecs.View{Backdrop: 0x4000ff00}))
	assert.Equal(t, color.NRGBA{0, 255, 0, 64}, pictureIn(w, drawnSlot).NRGBAAt(9, 9))
}

func TestASlotThatIsDrawnIntoItselfShowsAsItWas(t *testing.T) {
	for _, backdrop := range []components.ARGB{0, 0xff000000} {
		_, w := engineWithTiles(t, engine.Config{Workers: 4, Size: image.Pt(600, 400)})
		w.Spawn(backLayer, components.Surface{Slot: drawnSlot}, components.Transform{X: 100, Y: 100})
		spawnBox(w, backLayer, image.Rect(0, 0, 4, 4), components.White)
		for range 3 {
			require.NoError(t, w.DrawInto(drawnSlot, backLayer.Range(), ecs.View{Backdrop: backdrop}))
		}
		for i, want := range []uint8{255, 255, 255, 0} {
			assert.Equal(t, want, pictureIn(w, drawnSlot).NRGBAAt(100*i, 100*i).R, i)
		}
	}
}

func TestHiddenHandlesAreOffTheCanvas(t *testing.T) {
	e, w := engineWithTiles(t, engine.Config{})
	const count = 24
	var hidden [count]bool
	for x := range count {
		spawnBox(w, backLayer, image.Rect(x, 0, x+1, 1), components.White)
	}
	random := rand.New(rand.NewPCG(4, 5))
	for range 200 {
		first, hide := random.IntN(count), random.IntN(2) == 0
		length := random.IntN(count - first + 1)
		w.SetHidden(components.Range{First: backLayer.Range().First + components.Handle(first), Count: int32(length)}, hide)
		for x := range length {
			hidden[first+x] = hide
		}
		require.NoError(t, e.Step())
		require.NoError(t, world.Behind(w).Hidden.Check())
		for x, want := range hidden {
			_, picked := w.Pick(image.Pt(x, 0))
			require.Equal(t, want, e.Frame().RGBAAt(x, 0).R == 0)
			require.Equal(t, want, !picked)
		}
	}
}

func TestDrawingIntoASlotRefusesWhatItCannotDo(t *testing.T) {
	_, w := engineWithTiles(t, engine.Config{MaxPixelBytes: 1 << 20})
	all := backLayer.Range()
	assert.ErrorContains(t, w.DrawInto(-1, all, ecs.View{}), "slots go from 0 to 999")
	assert.ErrorContains(t, w.DrawInto(1, all, ecs.View{Size: image.Pt(5, -1)}), "5x-1")
	assert.ErrorContains(t, w.DrawInto(1, all, ecs.View{Area: components.Rect{W: 9}}), "9x0 is empty")
	assert.ErrorContains(t, w.DrawInto(1, all, ecs.View{Size: image.Pt(999, 999)}), "would pass the limit")
	w.Spawn(backLayer, grass, components.NewTileMap(4, 4), components.Transform{X: float32(math.NaN())})
	w.Spawn(backLayer, stone)
	vast := components.Rect{X: math.MinInt32, Y: -9, W: math.MaxInt32, H: math.MaxInt32}
	assert.NoError(t, w.DrawInto(1, all, ecs.View{Area: vast, Size: image.Pt(8, 8)}))
	ecs.Each(w, func(components.Handle, *components.Surface) {
		assert.ErrorContains(t, w.DrawInto(1, all, ecs.View{}), "a loop over the objects is running")
	})
	bare, err := ecs.NewWorld(ecs.Config{})
	require.NoError(t, err)
	assert.ErrorContains(t, bare.DrawInto(1, all, ecs.View{}), "NewSchedule")
}
