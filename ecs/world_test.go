package ecs

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
)

// tag is a component of the user's own.
type tag struct{ N int }

func TestAWorldAgreesWithAMap(t *testing.T) {
	for seed := range uint64(6) {
		w, err := NewWorld(Config{Workers: 3})
		require.NoError(t, err)
		random, tags, model := rand.New(rand.NewPCG(seed, 9)), ColumnOf[tag](w), map[components.Handle]int{}
		handle := func() components.Handle { return components.Handle(random.IntN(6000)-3000) << (seed % 2 * 19) }
		for step := range 12_000 {
			a, b := handle(), handle()
			switch random.IntN(12) {
			case 0:
				r := components.Range{First: a, Count: int32(random.IntN(9)) << (seed % 2 * 19)}
				w.EraseRange(r)
				maps.DeleteFunc(model, func(h components.Handle, _ int) bool { return r.Contains(h) })
			case 1:
				w.Clone(a, b)
				if model[a] != 0 {
					model[b] = model[a]
				}
			case 2:
				w.Swap(a, b)
				model[a], model[b] = model[b], model[a]
				maps.DeleteFunc(model, func(_ components.Handle, n int) bool { return n == 0 })
			case 3:
				w.Color.Remove(a)
			case 4:
				w.Color.Set(a, components.Color{})
				fallthrough
			default:
				tags.Set(a, tag{step + 1})
				model[a] = step + 1
			}
		}
		require.Equal(t, slices.Sorted(maps.Keys(model)), slices.Collect(w.All()))
		var right atomic.Int64
		w.Parallel(func(b Batch) {
			for i, h := range b.Handles() {
				if tags.Read(b)[i].N == model[h] {
					right.Add(1)
				}
			}
		})
		require.Equal(t, int64(len(model)), right.Load(), "columns lie in the order of the handles")
	}
}

func TestAnObjectCarriesItsClockOnlyWhileAChannelRuns(t *testing.T) {
	w, err := NewWorld(Config{})
	require.NoError(t, err)
	hasClock := func() bool { _, ok := w.Anim.Get(1); return ok }
	w.Fade.Set(1, components.Fade{})
	w.ScaleTo.Set(1, components.ScaleTo{})
	w.Fade.Remove(1)
	assert.True(t, hasClock())
	w.ScaleTo.Remove(1)
	assert.False(t, hasClock())
}

func TestAScheduleRunsInOrderAndStopsAtTheLimit(t *testing.T) {
	w, err := NewWorld(Config{MaxObjects: 2})
	require.NoError(t, err)
	var s Schedule
	var ran []components.Handle
	makes := func(h components.Handle) System {
		return SystemFunc(func(w *World) error {
			w.Draw(h, components.Surface{}, 0, 0)
			ran = append(ran, h)
			return nil
		})
	}
	s.Add("a", makes(1))
	s.Add("c", makes(3))
	s.Add("d", makes(4))
	require.NoError(t, s.AddBefore("c", "b", makes(2)))
	require.Error(t, s.AddBefore("z", "y", makes(9)))
	assert.ErrorContains(t, s.Tick(w), "limit of 2 objects")
	assert.Equal(t, []components.Handle{1, 2, 3}, ran)
}
