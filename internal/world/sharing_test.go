package world

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
)

// These have no names, since a named type of this package would count as maid's own.
type (
	bag = struct {
		List   []int
		Counts map[string]int
		Lists  map[string][]int
	}
	level = struct {
		Map components.TileMap
		Row []components.Tile
	}
)

func snapshotOf(t *testing.T, w *Core) *Snapshot {
	s, err := w.Snapshot()
	require.NoError(t, err)
	return s
}

func throughBytes(t *testing.T, s *Snapshot) *Snapshot {
	data, err := plain.Marshal(s)
	require.NoError(t, err)
	read := new(Snapshot)
	require.NoError(t, plain.Unmarshal(data, read))
	return read
}

func restore(t *testing.T, w *Core, s *Snapshot) {
	r, err := w.Prepare(s)
	require.NoError(t, err)
	require.NoError(t, r.LoadSurfaces(nil))
	require.NoError(t, r.Apply())
}

// afterEachRestore checks a world as it was built, and after each way of going back to that.
func afterEachRestore(t *testing.T, build func(*Core), check func(*testing.T, *Core)) {
	w := newCore(t)
	build(w)
	s := snapshotOf(t, w)
	t.Run("before", func(t *testing.T) { check(t, w) })
	for name, from := range map[string]*Snapshot{"memory": s, "bytes": throughBytes(t, s)} {
		other := newCore(t)
		ColumnOf[bag](other)
		ColumnOf[components.TileMap](other)
		ColumnOf[components.Flip](other)
		Resource[level](other)
		for where, into := range map[string]*Core{"same world": w, "other world": other} {
			t.Run(name+"/"+where, func(t *testing.T) {
				for range 2 { // the first check's edits must not reach the snapshot
					restore(t, into, from)
					check(t, into)
				}
			})
		}
	}
}

func TestWholeSlicesAndMapsStayShared(t *testing.T) {
	afterEachRestore(t, func(w *Core) {
		shared := bag{List: []int{1, 2}, Counts: map[string]int{"gold": 1}}
		put(w, 1, shared)
		put(w, 2, shared)
		put(w, 2, components.Flip{}) // so that it lies in another table
		w.Clone(1, 3)
	}, func(t *testing.T, w *Core) {
		edit[bag](w, 1).List[1]++
		edit[bag](w, 1).Counts["gold"]++
		assert.Equal(t, &bag{List: []int{1, 3}, Counts: map[string]int{"gold": 2}}, get[bag](w, 2))
		assert.Equal(t, &bag{List: []int{1, 2}, Counts: map[string]int{"gold": 1}}, get[bag](w, 3))
	})
}

func TestOverlappingPartsStayShared(t *testing.T) {
	afterEachRestore(t, func(w *Core) {
		all := []int{0, 1, 2, 3, 4, 5}
		put(w, 1, bag{List: all[2:5]})
		put(w, 2, bag{List: all[:3]})
		put(w, 3, bag{List: all[4:]})
		put(w, 4, bag{List: all[:1]})
	}, func(t *testing.T, w *Core) {
		for h := range components.Handle(4) {
			for i := range edit[bag](w, h+1).List {
				edit[bag](w, h+1).List[i] += 10
			}
		}
		for h, want := range map[components.Handle][]int{1: {22, 13, 24}, 2: {20, 11, 22}, 3: {24, 15}, 4: {20}} {
			assert.Equal(t, want, get[bag](w, h).List)
		}
	})
}

func TestSlicesWithinMapsStayShared(t *testing.T) {
	afterEachRestore(t, func(w *Core) {
		list := []int{1, 2, 3}
		lists := map[string][]int{"all": list, "tail": list[1:], "own": {7}}
		put(w, 1, bag{Lists: lists})
		put(w, 2, bag{Lists: lists})
		put(w, 3, bag{List: list[2:]})
	}, func(t *testing.T, w *Core) {
		edit[bag](w, 3).List[0]++
		edit[bag](w, 1).Lists["own"][0]++
		edit[bag](w, 1).Lists["new"] = nil
		want := map[string][]int{"all": {1, 2, 4}, "tail": {2, 4}, "own": {8}, "new": nil}
		assert.Equal(t, want, get[bag](w, 2).Lists)
	})
}

func TestAResourceAndATileMapStayShared(t *testing.T) {
	afterEachRestore(t, func(w *Core) {
		m := components.NewTileMap(2, 2)
		*Resource[level](w) = level{m, m.Tiles[2:]}
		put(w, 1, m)
		put(w, 2, m)
	}, func(t *testing.T, w *Core) {
		Resource[level](w).Map.Tiles[0]++
		Resource[level](w).Row[1] += 2
		for _, h := range []components.Handle{1, 2} {
			assert.Equal(t, []components.Tile{1, 0, 0, 2}, get[components.TileMap](w, h).Tiles)
		}
	})
}

func TestATileMapHeldOutsideShowsItsEditsAfterARestore(t *testing.T) {
	for name, meanwhile := range map[string]func(*Core, *Snapshot) *Snapshot{
		"from memory":     func(_ *Core, s *Snapshot) *Snapshot { return s },
		"from bytes":      func(_ *Core, s *Snapshot) *Snapshot { return throughBytes(t, s) },
		"after a restack": func(w *Core, s *Snapshot) *Snapshot { w.Swap(1, 9); return s },
		"after an erase":  func(w *Core, s *Snapshot) *Snapshot { w.Erase(1); return s },
	} {
		w, held := newCore(t), components.NewTileMap(2, 1)
		held.Set(0, 0, 1)
		put(w, 1, held)
		s := snapshotOf(t, w)
		held.Set(0, 0, 2)
		restore(t, w, meanwhile(w, s))
		held.Set(1, 0, 3)
		assert.Equal(t, []components.Tile{1, 3}, get[components.TileMap](w, 1).Tiles, name)
	}
}

func TestAnArrayThatHasShrunkIsRefused(t *testing.T) {
	w := newCore(t)
	{
		type hand struct{ Cards map[int][3]int }
		put(w, 1, hand{map[int][3]int{0: {1, 2, 3}}})
	}
	s := throughBytes(t, snapshotOf(t, w))
	{
		type hand struct{ Cards map[int][2]int }
		shrunken := newCore(t)
		ColumnOf[hand](shrunken)
		_, err := shrunken.Prepare(s)
		assert.ErrorContains(t, err, "field Cards: it had 3 values, and [2]int has room for 2")
	}
	type hand struct{ Cards map[int][4]int }
	grown := newCore(t)
	ColumnOf[hand](grown)
	restore(t, grown, s)
	assert.Equal(t, [4]int{1, 2, 3}, get[hand](grown, 1).Cards[0])
}
