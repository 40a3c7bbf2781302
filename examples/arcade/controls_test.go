package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func finger(kind components.EventKind, n components.Finger, x, y int32) components.Event {
	return components.Event{Kind: kind, Finger: n, X: x, Y: y}
}

func tapAt(x, y int32) []components.Event {
	return []components.Event{finger(components.TouchDown, 9, x, y), finger(components.TouchUp, 9, x, y)}
}

// after feeds some events, runs ten ticks, and returns the game and where the ship is in the view.
func after(t *testing.T, e *engine.Engine, events ...components.Event) (*Game, Transform) {
	e.Feed(events...)
	for range 10 {
		require.NoError(t, e.Step())
	}
	g := ecs.Resource[Game](e.World())
	at, _ := e.World().Transform.Get(g.Ship)
	at.X -= g.Scroll
	return g, at
}

func TestOneFingerSteersWhileAnotherFires(t *testing.T) {
	e := freshGame(t)
	shots := func() (n int) {
		ecs.Each(e.World(), func(Handle, *Shot) { n++ })
		return n
	}
	g, start := after(t, e, tapAt(100, 300)...)
	require.Equal(t, Flying, g.Screen)

	_, at := after(t, e, finger(components.TouchDown, 0, 400, 700), finger(components.TouchMove, 0, 900, 630))
	assert.InDelta(t, start.X+55, at.X, 1)
	assert.InDelta(t, start.Y-55, at.Y, 1)
	assert.Zero(t, shots(), "the finger that steers has only crossed the middle")

	_, stopped := after(t, e, finger(components.TouchDown, 1, 800, 300), finger(components.TouchUp, 0, 900, 630))
	assert.Equal(t, at.Y, stopped.Y)
	assert.Positive(t, shots())
}

func TestEscapeAndTheButtonPause(t *testing.T) {
	for _, press := range [][]components.Event{components.Tap(components.KeyEscape), tapAt(width/2, 30)} {
		e := freshGame(t)
		after(t, e, components.Tap(components.KeyEnter)...)
		g, _ := after(t, e, press...)
		require.Equal(t, Paused, g.Screen)
		frame, scroll := e.Hash(), g.Scroll
		after(t, e)
		assert.Equal(t, frame, e.Hash())

		after(t, e, press...)
		assert.Greater(t, g.Scroll, scroll)
		after(t, e, press...)
		assert.False(t, e.Done())
		e.Feed(components.Tap(components.KeyQ)...)
		require.NoError(t, e.Step())
		assert.True(t, e.Done())
	}
}
