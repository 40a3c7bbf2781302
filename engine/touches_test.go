package engine_test

import (
	"fmt"
	"image"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func Example_touch() {
	e, err := engine.New(engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	hero := e.World().Spawn(0, components.Transform{X: 400, Y: 300})

	e.AddSystem("steer", ecs.SystemFunc(func(w *ecs.World) error {
		if touches := w.Input().Touches(); len(touches) > 0 {
			lean := touches[0].At.Sub(touches[0].Start) // the oldest finger is a stick
			at := w.Transform.Edit(hero)
			at.X += float32(float32(4*lean.X) * w.Delta())
			at.Y += float32(float32(4*lean.Y) * w.Delta())
		}
		return nil
	}))
	e.Feed(components.Event{Kind: components.TouchDown, Finger: 0, X: 100, Y: 500},
		components.Event{Kind: components.TouchMove, Finger: 0, X: 130, Y: 485})

	if err := e.Step(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.World().Transform.Get(hero))
	// Output: {402 299 0} true
}

func fingerEvent(kind components.EventKind, finger components.Finger, x, y int32) components.Event {
	return components.Event{Kind: kind, Finger: finger, X: x, Y: y}
}

// touchesAfter finds the touches of the last tick from all events since the first.
func touchesAfter(ticks [][]components.Event) []components.Touch {
	var all []*components.Touch
	down, endedIn := map[components.Finger]*components.Touch{}, map[*components.Touch]int{}
	last := len(ticks) - 1
	for tick, events := range ticks {
		for _, e := range events {
			at := image.Pt(int(e.X), int(e.Y))
			if down[e.Finger] == nil && e.Kind == components.TouchDown {
				down[e.Finger] = &components.Touch{Finger: e.Finger, Start: at, Began: tick == last}
				all = append(all, down[e.Finger])
			}
			if t := down[e.Finger]; t != nil {
				if t.At = at; e.Kind == components.TouchUp {
					t.Ended, endedIn[t], down[e.Finger] = true, tick, nil
				}
			}
		}
	}
	touches := []components.Touch{}
	for _, t := range all {
		if !t.Ended || endedIn[t] == last {
			touches = append(touches, *t)
		}
	}
	return touches
}

// touchWatcher returns an engine, and a function that runs a tick and returns the touches that a system saw.
func touchWatcher(t *testing.T, workers int) (*engine.Engine, func(...components.Event) []components.Touch) {
	e, err := engine.New(engine.Config{Size: image.Pt(8, 8), Workers: workers})
	require.NoError(t, err)
	var seen []components.Touch
	e.AddSystem("watch", ecs.SystemFunc(func(w *ecs.World) error {
		seen = append([]components.Touch{}, w.Input().Touches()...)
		return nil
	}))
	return e, func(events ...components.Event) []components.Touch {
		e.Feed(events...)
		require.NoError(t, e.Step())
		return seen
	}
}

func replayThroughText(t *testing.T, e *engine.Engine, recording *engine.Recording) {
	text, err := recording.MarshalText()
	require.NoError(t, err)
	var read engine.Recording
	require.NoError(t, read.UnmarshalText(text))
	require.NoError(t, e.Replay(&read))
}

func TestRandomTouchesAreFollowedStoredAndReplayed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []components.EventKind{components.TouchDown, components.TouchMove, components.TouchUp}
	live, step := touchWatcher(t, 1)
	recording := live.Record()
	var ticks [][]components.Event
	for tick := range 300 {
		var events []components.Event
		for range random.IntN(6) {
			events = append(events, fingerEvent(kinds[random.IntN(3)], components.Finger(85*random.IntN(4)),
				int32(random.Uint32()), int32(random.Uint32())))
		}
		ticks = append(ticks, events)
		want := touchesAfter(ticks)
		if tick%10 == 5 {
			saved, err := live.Snapshot()
			require.NoError(t, err)
			file, err := saved.MarshalBinary()
			require.NoError(t, err)
			var read engine.Snapshot
			require.NoError(t, read.UnmarshalBinary(file))
			cut, stepCut := touchWatcher(t, 3)
			require.NoError(t, cut.Restore(&read))
			require.Equal(t, want, stepCut(events...))
		}
		require.Equal(t, want, step(events...))
	}

	replay, step := touchWatcher(t, 3)
	replayThroughText(t, replay, recording)
	for tick := range ticks {
		require.Equal(t, touchesAfter(ticks[:tick+1]), step())
	}
}

func TestFingersAreCarriedOverALoad(t *testing.T) {
	const down, move, up = components.TouchDown, components.TouchMove, components.TouchUp
	e, step := touchWatcher(t, 1)
	recording := e.Record()
	step(fingerEvent(down, 0, 1, 1), fingerEvent(down, 1, 2, 2), fingerEvent(down, 2, 3, 3))
	require.NoError(t, e.Save(1))
	step(fingerEvent(up, 0, 1, 1), fingerEvent(move, 1, 20, 20), fingerEvent(up, 2, 3, 3))
	step(fingerEvent(down, 2, 30, 30), fingerEvent(down, 3, 4, 4), fingerEvent(move, 3, 40, 40))
	require.NoError(t, e.Load(1))

	want := []components.Touch{
		{Finger: 0, Start: image.Pt(1, 1), At: image.Pt(1, 1), Ended: true},
		{Finger: 1, Start: image.Pt(2, 2), At: image.Pt(20, 20)},
		{Finger: 2, Start: image.Pt(30, 30), At: image.Pt(30, 30)},
		{Finger: 3, Start: image.Pt(4, 4), At: image.Pt(40, 40)},
	}
	assert.Equal(t, want, step())
	assert.Equal(t, want[1:], step())

	replay, step := touchWatcher(t, 1)
	replayThroughText(t, replay, recording)
	step()
	assert.Equal(t, want, step())
}

func TestATickHoldsOnlySoManyTaps(t *testing.T) {
	_, step := touchWatcher(t, 1)
	tap := []components.Event{fingerEvent(components.TouchDown, 0, 1, 1), fingerEvent(components.TouchUp, 0, 1, 1)}
	assert.Len(t, step(slices.Repeat(tap, 10_000)...), 256)
	assert.Empty(t, step())
}
