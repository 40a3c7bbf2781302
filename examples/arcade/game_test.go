package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/enginetest"
)

// played was made in a window, with the flag -record.
const played = "testdata/played.txt"

func freshGame(t *testing.T) *engine.Engine {
	e, err := newGame()
	require.NoError(t, err)
	return e
}

func replayed(t *testing.T, ticks int) *engine.Engine {
	text, err := os.ReadFile(played)
	require.NoError(t, err)
	var recording engine.Recording
	require.NoError(t, recording.UnmarshalText(text))
	e := freshGame(t)
	require.NoError(t, e.Replay(&recording))
	for range ticks {
		require.NoError(t, e.Step())
	}
	return e
}

func TestThePlayedGameReplays(t *testing.T) {
	e := freshGame(t)
	enginetest.GoldenRun(t, played, e)
	assert.Positive(t, ecs.Resource[Game](e.World()).Score)
}

func TestItReplaysAlikeWhenCutByASnapshot(t *testing.T) {
	saved, err := replayed(t, 550).Snapshot()
	require.NoError(t, err)
	file, err := saved.MarshalBinary()
	require.NoError(t, err)

	var loaded engine.Snapshot
	require.NoError(t, loaded.UnmarshalBinary(file))
	e := freshGame(t)
	require.NoError(t, e.Restore(&loaded))
	enginetest.GoldenRun(t, played, e)
}

// Most ticks are steady. The others change a text, or find more things than ever before.
func TestSteadyFramesAllocateNothing(t *testing.T) {
	e, steady := replayed(t, 520), 0
	for range 100 {
		if testing.AllocsPerRun(1, func() { _ = e.Step() }) == 0 {
			steady++
		}
	}
	assert.Greater(t, steady, 85)
}
