package engine_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/internal/world"
)

func TestAnUnknownModeIsNormalOnAnyNumberOfWorkers(t *testing.T) {
	hashOf := func(workers int, mode func(i int) components.Mode) string {
		e, w := boxWorld(t, engine.Config{Size: image.Pt(64, 600), Workers: workers})
		for i := range 252 {
			w.Spawn(0, whiteBox, components.Transform{X: float32(i % 4 * 12), Y: float32(i / 4 * 9)},
				components.Color{ARGB: 0x80c86432, Mode: mode(i)})
		}
		stepTimes(t, e, 1)
		return e.Hash()
	}
	normal := hashOf(1, func(int) components.Mode { return components.ModeNormal })
	for _, workers := range []int{1, 7} {
		assert.Equal(t, normal, hashOf(workers, func(int) components.Mode { return 5 }))
		assert.Equal(t, normal, hashOf(workers, func(i int) components.Mode { return components.Mode(5 + i%251) }))
	}
}

func TestALoopOverBatchesMayEraseAndRestack(t *testing.T) {
	e, w := boxWorld(t, engine.Config{Workers: 1})
	var all, seen []uint32
	for n := range uint32(600) {
		w.Spawn(0, whiteBox, counter{n})
		all = append(all, n)
	}
	counters := ecs.ColumnOf[counter](w)
	e.AddSystem("cards", always(func(w *ecs.World) {
		for _, b := range w.Batches() {
			of := counters.Read(b)
			for i, h := range b.Handles() {
				switch seen = append(seen, of[i].N); of[i].N {
				case 3:
					w.Erase(h)
				case 5:
					w.Restack(h, 0)
				}
			}
		}
	}))
	stepTimes(t, e, 1)
	assert.Equal(t, all, seen)
	handles := slices.Collect(w.All())
	require.Len(t, handles, 599)
	assert.Equal(t, &counter{5}, counters.Edit(handles[598]))
}

func TestSwappedObjectsKeepTheirChildren(t *testing.T) {
	w := small(t)
	w.Draw(1, letters(0, 0, 1, 1), 0, 0)
	w.Draw(2, letters(1, 0, 1, 1), 3, 0)
	w.Spawn(0, letters(0, 1, 1, 1), components.Transform{Y: 1}, components.Parent{Handle: 1})
	w.Spawn(0, letters(1, 1, 1, 1), components.Transform{Y: 1}, components.Parent{Handle: 2})
	const families = "a..b.. e..f.. ...... ......"
	w.shows(families)
	w.Swap(1, 2)
	w.shows(families)
	w.Transform.Edit(w.Restack(2, 1)).X++
	w.shows(".a.b.. .e.f.. ...... ......")
}

func TestEndedFollowsAnObjectToItsNewHandle(t *testing.T) {
	e, w := boxWorld(t, engine.Config{})
	faded, other := w.Spawn(0, whiteBox, components.Fade{}), w.Spawn(0, whiteBox)
	stepTimes(t, e, 1)
	ended := func() []components.Handle { return slices.Collect(w.Fade.Ended()) }
	assert.Equal(t, []components.Handle{faded}, ended())
	w.Swap(faded, other)
	assert.Equal(t, []components.Handle{other}, ended())
	restacked := w.Restack(other, 0)
	assert.Equal(t, []components.Handle{restacked}, ended())
	require.NoError(t, restoreBytes(e, bytesOf(t, e)))
	assert.Equal(t, []components.Handle{restacked}, ended())
	w.Erase(restacked)
	w.Draw(restacked, whiteBox, 0, 0)
	assert.Empty(t, ended())
}

func TestARestoredRunSharesWhatTheFirstDid(t *testing.T) {
	type level struct{ Map components.TileMap }
	w := small(t)
	purses, kept := ecs.ColumnOf[purse](w.World), ecs.Resource[level](w.World)
	purses.Set(1, purse{Gems: map[string]uint32{"jade": 0}})
	w.Clone(1, 2)
	kept.Map = components.NewTileMap(4, 4)
	w.Draw(3, letters(0, 0, 1, 1), 0, 0)
	w.TileMap.Set(3, kept.Map)
	play := func() {
		w.shows("...... ...... ...... ......")
		purses.Edit(2).Gems["jade"] += 5
		kept.Map.Set(0, 0, 7)
		assert.Zero(t, purses.Edit(1).Gems["jade"])
		w.shows("g..... ...... ...... ......")
	}
	file := bytesOf(t, w.engine)
	snapshot, err := w.engine.Snapshot()
	require.NoError(t, err)
	play()
	require.NoError(t, w.engine.Restore(snapshot))
	play()
	require.NoError(t, restoreBytes(w.engine, file))
	play()
}

func TestAFollowedSpriteStandsStill(t *testing.T) {
	wide := components.Rect{X: -100, Y: -100, W: 301, H: 301}
	for _, focus := range []components.Focus{{}, {Zoom: 2}, {Zoom: 3}, {Bounds: wide}, {Zoom: 3, Bounds: wide}} {
		for _, flip := range []any{counter{}, components.Flip{X: true}, components.Flip{X: true, Y: true}} {
			t.Run(fmt.Sprint(focus, flip), func(t *testing.T) {
				w := newLettered(t, engine.Config{Size: image.Pt(21, 20), Workers: 1})
				hero := w.Spawn(0, letters(0, 0, 3, 3), components.Pivot{X: 0.5, Y: 0.5}, focus, flip)
				if focus.Zoom > 0 {
					w.Sampling.Set(hero, components.SamplingNearest)
				}
				stepTimes(t, w.engine, 1)
				hash, bounds := w.engine.Hash(), w.Bounds(hero)
				require.True(t, image.Pt(10, 10).In(bounds))
				for tick := range 24 {
					w.Transform.Set(hero, components.Transform{X: 1.17 * float32(tick), Y: -0.31 * float32(tick)})
					stepTimes(t, w.engine, 1)
					require.Equal(t, bounds, w.Bounds(hero), "tick %d", tick)
					require.Equal(t, hash, w.engine.Hash(), "tick %d", tick)
				}
			})
		}
	}
}

func TestASystemThatChangesNothingDrawnCostsNoDrawing(t *testing.T) {
	for name, system := range map[string]func(*ecs.World){
		"idle after Batches": func(w *ecs.World) { w.Batches() },
		"Write": func(w *ecs.World) {
			for _, b := range w.Batches() {
				ecs.ColumnOf[counter](w).Write(b)[0].N++
			}
		},
		"Write in Parallel": func(w *ecs.World) {
			counters := ecs.ColumnOf[counter](w)
			w.Parallel(func(b ecs.Batch) { counters.Write(b)[0].N++ })
		},
		"Each": func(w *ecs.World) {
			ecs.Each2(w, func(_ components.Handle, c *counter, _ *components.Transform) { c.N++ })
		},
	} {
		e, w := boxWorld(t, engine.Config{Size: image.Pt(32, 32)})
		for range 3000 {
			w.Spawn(0, whiteBox, counter{})
		}
		e.AddSystem(name, always(system))
		stepTimes(t, e, 1)
		core := world.Behind(w)
		writes, resolved := core.Canvas().Writes, core.ClearDrawn()
		stepTimes(t, e, 1) // in which Resolve finds that another has cleared the log
		assert.False(t, core.Changes.Looks.IsAt(resolved), "resolving shows in the log")

		mark := core.Changes.Places.Clear()
		stepTimes(t, e, 3)
		assert.True(t, core.Changes.Places.IsAt(mark), "%s had objects resolved", name)
		assert.Equal(t, writes, core.Canvas().Writes, name)
	}
}

// withAllTypes returns an engine with an object that has as many types of its own as there can be.
func withAllTypes(t *testing.T) (*engine.Engine, components.Handle) {
	e := openScript("sleep 100", engine.Config{Size: image.Pt(8, 8)})
	values := []any{counter{7}, components.Text{String: "a"}}
	for i := range 199 {
		values = append(values, reflect.Zero(reflect.ArrayOf(i+1, reflect.TypeFor[int8]())).Interface())
	}
	h := e.World().Spawn(0, values...)
	stepTimes(t, e, 1)
	require.NoError(t, restoreBytes(e, bytesOf(t, e)))
	stepTimes(t, e, 1)
	require.Equal(t, &counter{7}, ecs.ColumnOf[counter](e.World()).Edit(h))
	return e, h
}

func TestOneComponentTypeTooManyIsAnError(t *testing.T) {
	const message = "engine_test.purse would pass the limit of 200 types"
	e, _ := withAllTypes(t)
	e.World().Spawn(0, purse{}, counter{})
	assert.ErrorContains(t, e.Step(), message)

	e, h := withAllTypes(t)
	e.AddSystem("more", always(func(w *ecs.World) {
		purses := ecs.ColumnOf[purse](w)
		purses.Set(h, purse{})
		purses.Start(h, purse{})
		assert.Nil(t, purses.Edit(h))
		assert.Nil(t, purses.Write(w.Batches()[0]))
		ecs.Each(w, func(components.Handle, *purse) { t.Error("an object has the refused type") })
		purses.Remove(h)
	}))
	assert.ErrorContains(t, e.Step(), message)
}

func TestATypeTooManyIsStillAnErrorAfterARestore(t *testing.T) {
	e, h := withAllTypes(t)
	file := bytesOf(t, e)
	purses := ecs.ColumnOf[purse](e.World())
	require.NoError(t, restoreBytes(e, file))
	purses.Set(h, purse{})
	assert.ErrorContains(t, e.Step(), "limit of 200 types")
}
