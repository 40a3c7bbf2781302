package engine_test

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/internal/run/runner"
)

// walker is a game in which Right moves a box, S saves and L loads.
type walker struct {
	*engine.Engine
	t       *testing.T
	saves   int
	loadErr error
}

func newWalker(t *testing.T, folder string, inSlot bool) *walker {
	g := &walker{Engine: newEngine(engine.Config{Size: image.Pt(40, 8), Saves: folder}), t: t}
	g.World().Draw(1, components.Surface{Source: components.Rect{W: 4, H: 4}}, 0, 0)
	g.World().Color.Set(1, components.Color{ARGB: 0xffff8000})
	var kept *engine.Snapshot
	g.AddSystem("walk", ecs.SystemFunc(func(w *ecs.World) (err error) {
		ecs.Each(w, func(_ components.Handle, at *components.Transform) {
			if w.Input().Held(components.KeyArrowRight) {
				at.X++
			}
			switch save, load := w.Input().JustPressed(components.KeyS), w.Input().JustPressed(components.KeyL); {
			case save && inSlot:
				g.saves, err = g.saves+1, g.Save(1)
			case save:
				g.saves++
				kept, err = g.Snapshot()
			case load && inSlot:
				g.loadErr = g.Load(1)
			case load:
				g.loadErr = g.Restore(kept)
			}
		})
		return err
	}))
	return g
}

// keys runs one tick, in which the keys that are given go down and all others up.
func (g *walker) keys(held ...components.Key) *walker {
	for _, key := range []components.Key{components.KeyS, components.KeyL, components.KeyArrowRight} {
		if slices.Contains(held, key) {
			g.Feed(components.Event{Kind: components.KeyDown, Key: key})
		} else {
			g.Feed(components.Event{Kind: components.KeyUp, Key: key})
		}
	}
	require.NoError(g.t, g.Step())
	return g
}

func (g *walker) x() float32 { return g.World().Transform.Edit(1).X }

func TestASystemSavesAndLoads(t *testing.T) {
	const right, s, l = components.KeyArrowRight, components.KeyS, components.KeyL
	for _, inSlot := range []bool{false, true} {
		g := newWalker(t, "", inSlot)
		recording, r := g.Record(), runner.Behind(g)
		r.KeepPast()
		saved := g.keys(right).keys(s).Hash()
		g.keys(right).keys(right, l)
		require.NoError(t, g.loadErr)
		assert.Equal(t, 2, g.Ticks())
		assert.Equal(t, saved, g.Hash())

		stepTimes(t, g.Engine, 2)
		assert.EqualValues(t, 3, g.x(), "Right is still down")
		assert.False(t, g.World().Input().Held(s))
		assert.Equal(t, 1, g.saves)
		assert.Equal(t, 4, g.keys(right, l).keys().Ticks()-2, "L does not load again while it is down")

		text, err := recording.MarshalText()
		require.NoError(t, err)
		var read engine.Recording
		require.NoError(t, read.UnmarshalText(text))
		replayed := newWalker(t, "", inSlot)
		require.NoError(t, replayed.Replay(&read))
		require.NoError(t, replayed.Run())
		assert.Equal(t, g.Hash(), replayed.Hash())

		require.NoError(t, r.Back(t.Context(), 3))
		assert.EqualValues(t, 2, g.x())
		require.NoError(t, r.Back(t.Context(), 0))
		assert.Equal(t, saved, g.Hash(), "rewinding stops at the load")
		assert.Equal(t, 2, g.keys().keys(s).saves)
	}
}

func TestSlotsInAFolderOutlastTheEngine(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	first := newWalker(t, folder, true).keys(components.KeyL)
	assert.ErrorIs(t, first.loadErr, engine.ErrEmptySlot)
	_, filled := first.SavedAt(1)
	assert.False(t, filled)
	require.NoError(t, first.keys(components.KeyArrowRight).keys(components.KeyS).SaveErr())

	second := newWalker(t, folder, true)
	_, filled = second.SavedAt(1)
	assert.True(t, filled)
	require.NoError(t, second.Load(1))
	assert.Equal(t, first.Hash(), second.Hash())
	assert.ErrorContains(t, second.Save(-1), "no slot -1")

	require.NoError(t, os.RemoveAll(folder))
	require.NoError(t, os.WriteFile(folder, nil, 0o666))
	assert.ErrorContains(t, second.keys().keys(components.KeyS).SaveErr(), "story1.slot")
}

func TestOnlyANamedFolderGetsTheProfile(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	files := fstest.MapFS{"s.maid": {
		Data: []byte("global int $n 0\nload-shared-profile-int $n\nadd $n $n 1\nstore-shared-profile-int $n"),
	}}
	count := func(folder string) int32 {
		e, err := engine.OpenFS(files, "s.maid", engine.Config{Saves: folder})
		require.NoError(t, err)
		require.NoError(t, errors.Join(e.Run(), e.Save(1)))
		return e.Globals().Int(0)
	}
	folder := t.TempDir()
	assert.Equal(t, []int32{1, 1, 1, 2}, []int32{count(""), count(""), count(folder), count(folder)})
	left, err := os.ReadDir(home)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestARunThatRestoresForeverEndsAtTheFrameLimit(t *testing.T) {
	e := newEngine(engine.Config{Size: image.Pt(2, 2), MaxFrames: 20, UntilQuit: true})
	start, err := e.Snapshot()
	require.NoError(t, err)
	e.AddSystem("again", ecs.SystemFunc(func(*ecs.World) error { return e.Restore(start) }))
	assert.ErrorIs(t, e.Run(), engine.ErrFrameLimit)
}

func TestASlotsFileAndASnapshotsAreReadAlike(t *testing.T) {
	folder := t.TempDir()
	e, err := engine.New(engine.Config{Saves: folder})
	require.NoError(t, err)
	require.NoError(t, errors.Join(e.Step(), e.Step(), e.Save(1), e.Step()))

	data, err := os.ReadFile(filepath.Join(folder, "story1.slot"))
	require.NoError(t, err)
	var s engine.Snapshot
	require.NoError(t, s.UnmarshalBinary(data))
	require.NoError(t, e.Restore(&s))
	assert.Equal(t, 2, e.Ticks())

	data, err = s.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "story2.slot"), data, 0o666))
	require.NoError(t, errors.Join(e.Step(), e.Load(2)))
	assert.Equal(t, 2, e.Ticks())
}
