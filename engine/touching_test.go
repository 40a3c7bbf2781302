package engine_test

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func TestTouchingFindsWhatAScanWouldAmongAllSizes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	w := newEngine(engine.Config{}).World()
	w.Spawn(frontLayer, components.Focus{Zoom: 3}, components.Transform{X: 900})
	boxes := map[components.Handle]image.Rectangle{}
	anywhere := func() image.Rectangle {
		side, reach := func() int { return 1 + random.IntN(1<<random.IntN(12)) }, 1<<(4+random.IntN(12))
		return image.Rect(0, 0, side(), side()).Add(image.Pt(random.IntN(reach)-reach/2, random.IntN(reach)-reach/2))
	}
	for range 3000 {
		r := anywhere()
		boxes[spawnBox(w, midLayer, r, 0)] = r
		spawnBox(w, backLayer, r, 0)
	}
	scan := func(r image.Rectangle, but components.Handle) (found []components.Handle) {
		for h, other := range boxes {
			if h != but && other.Overlaps(r) {
				found = append(found, h)
			}
		}
		slices.Sort(found)
		return found
	}
	ecs.Each(w, func(h components.Handle, at *components.Transform) {
		r, known := boxes[h]
		if !known || random.IntN(6) > 0 {
			return
		}
		to := anywhere().Min
		at.X, at.Y, boxes[h] = float32(to.X), float32(to.Y), r.Add(to.Sub(r.Min))
		require.Equal(t, scan(boxes[h], h), slices.Collect(w.Touching(h, midLayer)))
		require.Equal(t, scan(boxes[h], 0), slices.Collect(w.TouchingBox(w.Box(h), midLayer)))
		if random.IntN(3) == 0 {
			w.Erase(h)
			delete(boxes, h)
		}
	})
}

func TestATurnedObjectTouchesWithItsOwnSides(t *testing.T) {
	w := newEngine(engine.Config{}).World()
	diamond := w.Spawn(0, components.Rectangle(100, 100), components.Pivot{X: 0.5, Y: 0.5}, posed(1, 45))
	near, corner := spawnBox(w, 0, image.Rect(30, 30, 40, 40), 0), spawnBox(w, 0, image.Rect(40, 40, 50, 50), 0)
	w.Fixed.Set(spawnBox(w, 0, image.Rect(0, 0, 50, 50), 0), components.Fixed{})
	assert.Equal(t, []components.Handle{near}, slices.Collect(w.Touching(diamond, 0)))
	assert.Empty(t, slices.Collect(w.Touching(corner, 0)))
	assert.Equal(t, []components.Handle{corner}, slices.Collect(w.TouchingBox(w.Box(corner), 0)))
	assert.InDelta(t, 141.42, w.Box(diamond).W, 0.01)
}

func TestTouchingFollowsAPictureThatChangesItsSize(t *testing.T) {
	w := newEngine(engine.Config{}).World()
	w.Spawn(0, components.Surface{Slot: 1})
	for want, side := range []int{4, 9} {
		require.NoError(t, w.SetImage(1, image.NewGray(image.Rect(0, 0, side, side)), components.NoColorkey))
		assert.Len(t, slices.Collect(w.TouchingBox(components.Box{X: 6, Y: 6, W: 1, H: 1}, 0)), want)
	}
}

// Every point of a map is in one cell, and each cell is where its tile is drawn.
func TestTouchedCellsAreWhereTheirTilesAre(t *testing.T) {
	for _, grid := range []components.Grid{
		{W: 16, H: 16}, {Kind: components.GridIsometric, W: 32, H: 16},
		{Kind: components.GridStaggeredRows, W: 32, H: 16, Even: true}, {Kind: components.GridStaggeredRows, W: 20, H: 24, Side: 12},
		{Kind: components.GridStaggeredColumns, W: 24, H: 20, Side: 12}, {W: 16, H: 16, RepeatX: true, RepeatY: true},
	} {
		e, w := engineWithTiles(t, engine.Config{Size: image.Pt(300, 300)})
		level := components.NewTileMap(7, 9)
		dot := components.TileLook{Slot: stone.Slot, Source: components.Rect{X: 24, Y: 8, W: 1, H: 1}}
		dot.X, dot.Y = int16(grid.W/2), int16(-grid.H/2)
		level.Grid, level.Palette = grid, []components.TileLook{dot}
		for i := range level.Tiles {
			level.Tiles[i] = 1
		}
		h := w.Spawn(0, components.Surface{}, level, components.Transform{X: 11, Y: 5})
		stepTimes(t, e, 1)
		marked := map[image.Point]bool{}
		for i := range 300 * 300 {
			speck := components.Box{X: float32(i%300) + 0.31, Y: float32(i/300) + 0.43, W: 0.001, H: 0.001}
			cells := maps.Collect(w.TouchingTiles(speck, h))
			require.LessOrEqual(t, len(cells), 1, "%+v", grid)
			if e.Frame().Pix[4*i] > 0 {
				require.Len(t, cells, 1, "%+v", grid)
				marked[slices.Collect(maps.Keys(cells))[0]] = true
			}
		}
		assert.Len(t, marked, litPixels(e), "%+v", grid)
		assert.True(t, len(marked) == 7*9 || grid.RepeatX && len(marked) > 18*18, "%+v has %d", grid, len(marked))
	}
}

func TestTouchingSeesEachWriteThroughASlice(t *testing.T) {
	w := newEngine(engine.Config{}).World()
	for range 3000 {
		w.Spawn(0, components.Surface{Source: components.Rect{W: 1, H: 1}}) // which needs no colour
	}
	moved := 0
	for _, b := range w.Batches() {
		at := w.Transform.Write(b)
		for i := 0; i < len(at); i += 50 {
			at[i].X, moved = 100, moved+1
			require.Len(t, slices.Collect(w.TouchingBox(components.Box{X: 100, W: 1, H: 1}, 0)), moved)
		}
	}
}
