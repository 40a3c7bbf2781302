package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/enginetest"
)

// played walks by keys and by a finger, finds a spark, meets a slime and opens the menu.
const played = "testdata/played.txt"

func freshGame(t *testing.T, saves string) (*engine.Engine, *Game) {
	e, err := newGame(saves)
	require.NoError(t, err)
	return e, ecs.Resource[Game](e.World())
}

func run(t *testing.T, e *engine.Engine, ticks int, events ...components.Event) {
	e.Feed(events...)
	for range ticks {
		require.NoError(t, e.Step())
	}
}

func TestThePlayedGameReplays(t *testing.T) {
	e, g := freshGame(t, "")
	enginetest.GoldenRun(t, played, e)
	assert.Less(t, g.Sparks, 10)
	assert.Less(t, g.Health, int32(fullHealth))
}

func TestTheManualsPicture(t *testing.T) {
	e, _ := freshGame(t, "")
	run(t, e, 1)
	enginetest.Golden(t, "../../docs/images/grove.png", e.Frame())
}

func TestItReplaysAlikeWhenCutInThePause(t *testing.T) {
	text, err := os.ReadFile(played)
	require.NoError(t, err)
	var recording engine.Recording
	require.NoError(t, recording.UnmarshalText(text))
	e, g := freshGame(t, "")
	require.NoError(t, e.Replay(&recording))
	run(t, e, 278)
	require.NotZero(t, g.Menu)
	saved, err := e.Snapshot()
	require.NoError(t, err)
	file, err := saved.MarshalBinary()
	require.NoError(t, err)

	var loaded engine.Snapshot
	require.NoError(t, loaded.UnmarshalBinary(file))
	e, _ = freshGame(t, "")
	require.NoError(t, e.Restore(&loaded))
	enginetest.GoldenRun(t, played, e)
}

func TestAnotherRunLoadsWhatWasSaved(t *testing.T) {
	saves := t.TempDir()
	e, _ := freshGame(t, saves)
	run(t, e, 30, components.Event{Kind: components.KeyDown, Key: components.KeyArrowLeft})
	run(t, e, 1, append(components.Tap(components.KeyK), components.Event{Kind: components.KeyUp, Key: components.KeyArrowLeft})...)
	run(t, e, 20)

	other, _ := freshGame(t, saves)
	run(t, other, 1, components.Tap(components.KeyL)...)
	run(t, other, 20)
	assert.Equal(t, e.Hash(), other.Hash())
}

func TestNobodyWalksOffTheMap(t *testing.T) {
	e, g := freshGame(t, "")
	w := e.World()
	w.Transform.Set(g.Hero, Transform{X: 60, Y: 60})
	run(t, e, 40, components.Event{Kind: components.KeyDown, Key: components.KeyW},
		components.Event{Kind: components.KeyDown, Key: components.KeyA})
	at, _ := w.Transform.Get(g.Hero)
	assert.InDelta(t, 41, at.X, 1)
	assert.InDelta(t, 41, at.Y, 1)
}
