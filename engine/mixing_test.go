package engine_test

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/systems"
)

func TestALoadPutsTilesBackIntoTheirOwnLevel(t *testing.T) {
	folder := t.TempDir()
	start := func() (e *engine.Engine, first, second components.TileMap) {
		e, w := boxWorld(t, engine.Config{Saves: folder})
		first, second = components.NewTileMap(2, 1), components.NewTileMap(2, 1)
		first.Tiles[0], second.Tiles[0] = 1, 2
		w.TileMap.Set(1, first)
		stepTimes(t, e, 1)
		return e, first, second
	}
	shown := func(e *engine.Engine) []components.Tile {
		m, _ := e.World().TileMap.Get(1)
		return m.Tiles
	}
	e, first, second := start()
	first.Tiles[1] = 7
	require.NoError(t, e.Save(1))
	e.World().TileMap.Set(1, second)
	require.NoError(t, e.Save(2))
	e.World().Restack(1, 0)
	require.NoError(t, e.Load(1))
	first.Tiles[0] = 5
	assert.Equal(t, []components.Tile{5, 7}, shown(e))
	assert.Equal(t, []components.Tile{2, 0}, second.Tiles)

	e, first, _ = start()
	require.NoError(t, e.Load(2))
	assert.Equal(t, []components.Tile{2, 0}, shown(e))
	assert.Equal(t, []components.Tile{1, 0}, first.Tiles, "another level's tiles stay")
	require.NoError(t, e.Load(1))
	assert.Equal(t, []components.Tile{1, 7}, first.Tiles)
}

func TestALoadInTheTickOfItsSaveGetsThatSave(t *testing.T) {
	type score int
	e, w := boxWorld(t, engine.Config{})
	e.AddSystem("both", ecs.SystemFunc(func(w *ecs.World) error {
		*ecs.Resource[score](w)++
		return errors.Join(e.Save(1), e.Load(1))
	}))
	stepTimes(t, e, 3)
	assert.EqualValues(t, 3, *ecs.Resource[score](w))
}

func TestAScriptThatIsLoadedLaterKeepsItsProfile(t *testing.T) {
	script := "global int $runs 0\nload-shared-profile-int $runs\nadd $runs $runs 1\nstore-shared-profile-int $runs"
	files, folder := fstest.MapFS{"s.maid": {Data: []byte(script)}}, t.TempDir()
	for run := range int32(2) {
		e, w := boxWorld(t, engine.Config{Saves: folder})
		require.NoError(t, new(systems.Opcodes).Load(w, files, "s.maid"))
		require.NoError(t, e.Run())
		assert.Equal(t, run+1, e.Globals().Int(0))
	}
}

func TestAnObjectThatLosesItsTextLosesThatPicture(t *testing.T) {
	e, w := boxWorld(t, engine.Config{})
	original := w.Spawn(0, components.Text{String: "a"})
	stepTimes(t, e, 1)
	w.Clone(original, 5)
	w.Text.Remove(5)
	w.Text.Remove(original)
	moved := w.Restack(original, 0)
	stepTimes(t, e, 1)
	assert.False(t, w.Surface.Has(5) || w.Surface.Has(moved))
}

func TestABatchListsAMovedObjectByItsNewHandle(t *testing.T) {
	_, w := boxWorld(t, engine.Config{})
	drawBoxes(w, 3)
	b := w.Batches()[0]
	w.Color.Set(1, components.Color{})
	moved := w.Restack(1, 0)
	assert.Equal(t, []components.Handle{0, moved, 2}, b.Handles())
}
