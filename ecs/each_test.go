package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

type (
	handle = components.Handle
	place  = components.Transform
	count  struct{ N int }
	name   struct{ Text string }
	marked struct{}
)

func counted(t testing.TB, objects, workers int) *ecs.World {
	w, err := ecs.NewWorld(ecs.Config{Workers: workers})
	require.NoError(t, err)
	for n := range objects {
		w.Spawn(0, count{n})
	}
	return w
}

func TestLayersLieInOrderAroundAScriptsHandles(t *testing.T) {
	w := counted(t, 0, 1)
	w.Transform.Set(components.Layer(0).Range().First, place{X: 1})
	handles := []handle{w.Spawn(-128), w.Spawn(-1), -1 << 30, 1<<30 - 1, w.Spawn(0), w.Spawn(0), w.Spawn(127)}
	assert.True(t, slices.IsSorted(handles))
	assert.Equal(t, 6, w.Len(), "a handle that was taken is passed over")

	w.Erase(handles[5])
	assert.Greater(t, w.Spawn(0), handles[5])
}

func TestSpawnTakesValuesOfAnyType(t *testing.T) {
	w := counted(t, 0, 1)
	h := w.Spawn(0, count{1}, marked{}, place{X: 2}, count{3}, components.Fade{}, handle(7))
	assert.Equal(t, &count{3}, ecs.ColumnOf[count](w).Edit(h))
	assert.Equal(t, &place{X: 2}, w.Transform.Edit(h))
	assert.True(t, ecs.ColumnOf[marked](w).Has(h) && w.Anim.Has(h))
	assert.Nil(t, w.Color.Edit(h))
	assert.Equal(t, []handle{h}, slices.Collect(w.All()))
	for _, mistake := range []any{nil, &count{}, []any{count{}}} {
		assert.Panics(t, func() { w.Spawn(0, mistake) })
	}
}

func TestChangesInALoopComeOutAsTheyWouldOutside(t *testing.T) {
	describe := func(w *ecs.World) (all []any) {
		for h := range w.All() {
			all = append(all, h, ecs.ColumnOf[count](w).Edit(h), ecs.ColumnOf[name](w).Edit(h), w.Transform.Edit(h))
		}
		return all
	}
	change := func(w *ecs.World, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		some := func() handle { return components.Layer(0).Range().First + handle(random.IntN(12)) }
		for step := range 25 {
			h := some()
			switch random.IntN(9) {
			case 0:
				w.Erase(h)
			case 1:
				w.EraseRange(components.Range{First: h, Count: 2})
			case 2:
				w.Spawn(0, count{step}, name{"new"})
			case 3:
				ecs.ColumnOf[name](w).Set(h, name{string(rune('a' + step))})
			case 4:
				ecs.ColumnOf[count](w).Set(h, count{step})
			case 5:
				ecs.ColumnOf[count](w).Remove(h)
			case 6:
				w.Swap(h, some())
			case 7:
				w.Clone(h, some())
			case 8:
				w.Draw(h, components.Surface{}, float32(step), 0)
			}
		}
	}
	for seed := range uint64(300) {
		plain, looping := counted(t, 12, 1), counted(t, 12, 1)
		change(plain, seed)
		once := looping.Spawn(1, marked{})
		ecs.Each(looping, func(handle, *marked) { change(looping, seed) })
		looping.Erase(once)
		require.Equal(t, describe(plain), describe(looping), "seed %d", seed)
	}
}

func TestALoopVisitsEachObjectOnceWhateverItDoes(t *testing.T) {
	w := counted(t, 3000, 2)
	var visited []int
	ecs.Each(w, func(h handle, c *count) {
		visited = append(visited, c.N)
		w.Spawn(0, count{-1})
		ecs.ColumnOf[marked](w).Set(h, marked{})
		w.Erase(h + 1)
		assert.False(t, w.Has(h+1))
		c.N = 1
	})
	assert.Len(t, visited, 1500)
	sum := 0
	ecs.Each2(w, func(_ handle, c *count, _ *marked) { sum += c.N })
	assert.Equal(t, 1500, sum, "no write was lost")
	assert.Equal(t, 3000, w.Len())
}

func TestParallelLoopsEndAlikeForAnyWorkers(t *testing.T) {
	order := func(workers int) (counts []int) {
		w := counted(t, 5000, workers)
		marks := ecs.ColumnOf[marked](w)
		w.Parallel(func(b ecs.Batch) {
			ecs.Each(b, func(h handle, c *count) {
				switch c.N % 3 {
				case 0:
					w.Erase(h)
				case 1:
					marks.Set(h, marked{})
				}
				c.N *= 2
			})
		})
		ecs.Each(w, func(_ handle, c *count) { counts = append(counts, c.N) })
		return counts
	}
	assert.Len(t, order(1), 3333)
	assert.Equal(t, order(1), order(4))
}

func TestALoopRecordsOnlyWhatItWrites(t *testing.T) {
	w := counted(t, 500, 1)
	inner := world.Behind(w)
	inner.ClearDrawn()
	ecs.Each2(w, func(_ handle, c *count, at *place) { c.N += int(at.X) + 1 })
	assert.False(t, inner.Drawn().Places.Any() || inner.Drawn().Looks.Any())

	var moved handle
	ecs.Each2(w, func(h handle, c *count, at *place) {
		if c.N == 100 {
			moved, at.X = h, 1
		}
	})
	assert.Contains(t, inner.Drawn().Places.Handles(), moved)
	assert.LessOrEqual(t, len(inner.Drawn().Places.Handles()), 16)
}

func TestASystemThatPanicsInALoopLeavesTheWorldWorking(t *testing.T) {
	w := counted(t, 2, 1)
	var schedule ecs.Schedule
	schedule.Add("faulty", ecs.SystemFunc(func(w *ecs.World) error {
		ecs.Each(w, func(handle, *count) { panic("oh") })
		return nil
	}))
	assert.Panics(t, func() { _ = schedule.Tick(w) })
	w.Spawn(0)
	assert.Equal(t, 3, w.Len())
}

func TestSpawningAndLoopingAllocateNothing(t *testing.T) {
	w := counted(t, 100, 1)
	kit, marks := []any{count{1}, name{"spark"}}, ecs.ColumnOf[marked](w)
	tick := func() {
		ecs.Each(w, func(h handle, _ *count) {
			w.Erase(h)
			marks.Set(w.Spawn(0, kit...), marked{})
		})
		w.Parallel(func(b ecs.Batch) { ecs.Each(b, func(_ handle, c *count) { c.N++ }) })
	}
	tick()
	assert.Zero(t, testing.AllocsPerRun(50, tick))
}

// BenchmarkMillion moves a million objects by batches and by Each2.
func BenchmarkMillion(b *testing.B) {
	type velocity struct{ X, Y float32 }
	w := counted(b, 0, 0)
	for range 1_000_000 {
		w.Spawn(0, velocity{1, 2})
	}
	velocities, inner := ecs.ColumnOf[velocity](w), world.Behind(w)
	byHand := func(batch ecs.Batch) {
		places := w.Transform.Write(batch)
		for i, v := range velocities.Read(batch) {
			places[i].X += v.X
			places[i].Y += v.Y
		}
	}
	run := func(name string, move func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				inner.ClearDrawn()
				move()
			}
		})
	}
	run("batches", func() {
		for _, batch := range w.Batches() {
			byHand(batch)
		}
	})
	run("each", func() {
		ecs.Each2(w, func(_ handle, at *place, v *velocity) {
			at.X += v.X
			at.Y += v.Y
		})
	})
	run("parallel-batches", func() { w.Parallel(byHand) })
	run("parallel-each", func() {
		w.Parallel(func(batch ecs.Batch) {
			ecs.Each2(batch, func(_ handle, at *place, v *velocity) {
				at.X += v.X
				at.Y += v.Y
			})
		})
	})
}
