package world

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
)

type health struct{ Points int }

func newCore(t *testing.T) *Core {
	w, err := New(Config{Workers: 2})
	require.NoError(t, err)
	return w
}

func logsOf(w *Core) map[string]*Log {
	c := &w.Changes
	return map[string]*Log{
		"places": &c.Places, "looks": &c.Looks, "texts": &c.Texts, "surfaces": &c.Surfaces,
		"children": &w.children.log, "focused": &w.Focused.log, "polygons": &w.Polygons.log,
		"composites": &w.Composites.log,
	}
}

// drainLogs clears the logs, and names those that listed an object.
func drainLogs(w *Core, h components.Handle) (names []string) {
	for name, log := range logsOf(w) {
		if log.All() || slices.Contains(log.Handles(), h) {
			names = append(names, name)
		}
		log.Clear()
	}
	return names
}

// loopOver visits each batch that has a column, as an Each does.
func loopOver(c *Column, visit func(*Loop)) {
	for l := c.w.BeginLoop().Over(c.Type); l.Next(); {
		visit(l)
	}
}

func testLogsOf[T any](t *testing.T, changed T, want ...string) {
	t.Run(fmt.Sprintf("%T", changed), func(t *testing.T) {
		const h = 7
		w := newCore(t)
		c := ColumnOf[T](w)
		put(w, h, *new(T))
		batch, _ := w.BatchOf(h)
		drainLogs(w, h)

		c.Read(batch)
		c.Find(h)
		loopOver(c, func(*Loop) {})
		assert.Empty(t, drainLogs(w, h), "reading")
		loopOver(c, func(l *Loop) { *(*T)(l.Column(0)) = changed })
		assert.ElementsMatch(t, want, drainLogs(w, h), "a loop")
		for name, write := range map[string]func(){
			"Put": func() { c.Put(h) }, "Edit": func() { c.Edit(h) }, "Write": func() { c.Write(batch) },
		} {
			write()
			assert.ElementsMatch(t, want, drainLogs(w, h), name)
		}
		if c.Remove(h); c.makesLabel() {
			want = append(want, "looks") // since its picture goes
		}
		assert.ElementsMatch(t, want, drainLogs(w, h), "Remove")
	})
}

func TestEachWriteLandsInItsComponentsLogs(t *testing.T) {
	testLogsOf(t, components.Transform{X: 1}, "places")
	testLogsOf(t, components.LoopTranslate{To: components.Vector{X: 1}}, "places")
	testLogsOf(t, components.Color{ARGB: 1}, "looks")
	testLogsOf(t, components.Movie{Loop: true})
	testLogsOf(t, components.Pivot{X: 1}, "looks")
	testLogsOf(t, components.Flip{X: true}, "looks")
	testLogsOf(t, components.Fade{To: 1}, "looks")
	testLogsOf(t, components.Surface{Slot: 1}, "looks", "surfaces")
	testLogsOf(t, components.Parent{Handle: 1}, "looks", "children")
	testLogsOf(t, components.Focus{Zoom: 1}, "looks", "focused")
	testLogsOf(t, components.TileMap{Columns: 1}, "looks", "composites")
	testLogsOf(t, components.Panel{W: 1}, "looks", "composites")
	testLogsOf(t, Polygon{Alone: true}, "looks", "polygons")
	testLogsOf(t, components.Text{String: "a"}, "texts")
	testLogsOf(t, components.Sound{Loop: true})
	testLogsOf(t, health{1})
}

func TestAFullLogStandsForAllUntilItIsCleared(t *testing.T) {
	var log Log
	mark := log.Clear()
	for h := range components.Handle(leastRoom) {
		log.add(h)
		log.add(h)
	}
	assert.Len(t, log.Handles(), leastRoom)
	assert.False(t, log.All())
	log.add(-1)
	assert.True(t, log.All())
	assert.True(t, log.IsAt(mark))
	log.Clear()
	assert.False(t, log.Any())
	assert.False(t, log.IsAt(mark))
}

// scanFor lists the objects that have a component.
func scanFor[T any](w *Core) []components.Handle {
	return slices.DeleteFunc(slices.Collect(w.Handles(AllHandles)), func(h components.Handle) bool {
		return get[T](w, h) == nil
	})
}

func TestTheIndexesAgreeWithAScan(t *testing.T) {
	const handles = 16
	w, random := newCore(t), rand.New(rand.NewPCG(1, 1))
	handle := func() components.Handle { return components.Handle(random.IntN(handles)) }
	indexed := []*Column{
		w.parent, w.polygon, ColumnOf[components.Focus](w),
		ColumnOf[components.TileMap](w), ColumnOf[components.Panel](w),
	}
	edits := []func(){
		func() { put(w, handle(), components.Parent{Handle: handle()}) },
		func() { indexed[random.IntN(len(indexed))].Put(handle()) },
		func() { indexed[random.IntN(len(indexed))].Put(handle()) },
		func() { indexed[random.IntN(len(indexed))].Remove(handle()) },
		func() { loopOver(w.parent, func(l *Loop) { (*components.Parent)(l.Column(0)).Handle = handle() }) },
		func() { w.Erase(handle()) },
		func() { w.Swap(handle(), handle()) },
		func() { w.Clone(handle(), handle()) },
		func() { w.HoldRows() },
		w.ReleaseRows,
		w.fillLogs,
	}
	for step := range 1500 {
		for range 3 {
			edits[random.IntN(len(edits))]()
		}
		children := map[components.Handle][]components.Handle{}
		for _, h := range scanFor[components.Parent](w) {
			parent := get[components.Parent](w, h).Handle
			children[parent] = append(children[parent], h)
		}
		for h := range components.Handle(handles) {
			require.Equal(t, children[h], slices.Sorted(w.Children(h)), "step %d", step)
			require.Equal(t, children[h] != nil, w.HasChildren(h), "step %d", step)
		}
		composites := append(scanFor[components.TileMap](w), scanFor[components.Panel](w)...)
		slices.Sort(composites)
		for s, want := range map[*Selection][]components.Handle{
			&w.Focused: scanFor[components.Focus](w), &w.Polygons: scanFor[Polygon](w),
			&w.Composites: slices.Compact(composites),
		} {
			require.Equal(t, fmt.Sprint(want), fmt.Sprint(slices.Collect(s.In(AllHandles))), "step %d", step)
		}
	}
}

type points = map[components.Handle]int

func pointsOf(w *Core) points {
	all := points{}
	for _, h := range scanFor[health](w) {
		all[h] = get[health](w, h).Points
	}
	return all
}

func withPoints(t *testing.T, all points) (*Core, *Column) {
	w := newCore(t)
	for _, h := range slices.Sorted(maps.Keys(all)) {
		put(w, h, health{all[h]})
	}
	return w, ColumnOf[health](w)
}

func TestChangesWaitInOrderForTheOutermostLoop(t *testing.T) {
	w, c := withPoints(t, points{1: 10, 2: 20, 3: 30})
	loopOver(c, func(*Loop) {
		loopOver(c, func(*Loop) {
			put(w, 1, health{11}) // which moves nothing, and so does not wait
			w.Clone(1, 4)
			put(w, 1, health{12}) // which must not overtake the clone
			c.Remove(2)
			w.Spawn(5, []any{health{50}})
			w.Swap(3, 5)
		})
		assert.Equal(t, points{1: 11, 2: 20, 3: 30}, pointsOf(w))
		_, err := w.Snapshot()
		assert.ErrorIs(t, err, errInLoop)
	})
	assert.Equal(t, points{1: 12, 3: 50, 4: 11, 5: 30}, pointsOf(w))
}

func TestAnErasedObjectStaysSoWhenItsHandleIsUsedAgain(t *testing.T) {
	w, c := withPoints(t, points{1: 10})
	loopOver(c, func(*Loop) {
		w.Erase(1)
		put(w, 1, health{11})
		assert.True(t, w.Erasing(1))
	})
	assert.Equal(t, points{1: 11}, pointsOf(w))
}

func TestALoopKnowsWhatAParallelWithinItHasAskedFor(t *testing.T) {
	w, c := withPoints(t, points{1: 10, 2: 20})
	loopOver(c, func(*Loop) {
		w.Parallel(func(int, Batch) {
			w.Erase(1)
			put(w, 2, health{21})
		})
		assert.True(t, w.Erasing(1))
		put(w, 2, health{22})
	})
	assert.Equal(t, points{2: 22}, pointsOf(w))
}

func TestAHeldBatchKeepsTrackOfItsObjects(t *testing.T) {
	w, c := withPoints(t, points{1: 10, 2: 20, 3: 30})
	held := w.HoldRows()[0].Held()
	put(w, 1, components.Flip{})
	w.Swap(1, 9)
	w.Erase(2)
	put(w, 2, health{21})
	assert.Equal(t, points{2: 21, 3: 30, 9: 10}, pointsOf(w))
	assert.Equal(t, []components.Handle{9, 2, 3}, held.Checked().Handles())

	var visited []components.Handle
	for l := held.Checked().BeginLoop().Over(c.Type); l.Next(); {
		visited = append(visited, l.Handles...)
	}
	assert.Equal(t, []components.Handle{9, 3}, visited)
	w.ReleaseRows()
	assert.Equal(t, 3, w.arche.Stats().Entities.Used)
}

func TestRestackingTouchesOnlyAnObjectAndItsChildren(t *testing.T) {
	const families = 2 * leastRoom
	w := newCore(t)
	for h := range components.Handle(families) {
		put(w, h, health{})
		put(w, families+h, components.Parent{Handle: h})
	}
	w.HasChildren(0) // which builds the index
	w.Batches()
	w.batches.valid = false // until something goes through all objects
	edits, layout, lookups := w.Edits(), w.Layout(), 0
	for h := range components.Handle(families) {
		w.Swap(h, 2*families+h)
		require.False(t, w.children.log.All())
		lookups += len(w.children.log.Handles())
	}
	assert.False(t, w.batches.valid)
	assert.Equal(t, layout, w.Layout())
	assert.Equal(t, families, lookups)
	assert.EqualValues(t, 3*families, w.Edits()-edits, "two handles and one child for each")
	assert.Equal(t, []components.Handle{families + 5}, slices.Collect(w.Children(2*families+5)))
}
