package world

import (
	"reflect"
	"slices"
	"strconv"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
)

// sharers yields the components and resources whose slices and maps may share memory,
// each under a name that is the same after a restore. maid's own state shares none.
// Tile maps come first, so that what shares their tiles is pointed at their arrays.
func (w *Core) sharers() plain.Roots {
	tables, tileMaps := w.tables(), ColumnOf[components.TileMap](w)
	return func(yield func(string, reflect.Value) bool) {
		for _, first := range [...]bool{true, false} {
			for i, table := range tables {
				for _, c := range table.archetype.columns {
					if c.pointers && !isInternal(c.Type) && first == (c == tileMaps) {
						yield(strconv.Itoa(i)+"/"+c.name, c.slice(table.first, table.count))
					}
				}
			}
		}
		for _, resource := range w.resources() {
			if !isInternal(resource.Type()) {
				yield(storedName(resource.Type()), resource)
			}
		}
	}
}

// tileArrays are the memory of each tile map. A program may hold a copy of a
// TileMap outside the world, so a restore puts the tiles back into that memory.
type tileArrays struct {
	owner  *Camera // tells the world apart without keeping all of it alive
	arrays map[components.Handle][]components.Tile
}

func (w *Core) tileArrays() tileArrays {
	t := tileArrays{w.camera, map[components.Handle][]components.Tile{}}
	for h := range w.Composites.In(AllHandles) {
		if m := get[components.TileMap](w, h); m != nil && len(m.Tiles) > 0 {
			t.arrays[h] = m.Tiles
		}
	}
	return t
}

// reuse moves each restored map into the array that its object had, if that fits.
func (w *Core) reuse(t tileArrays) {
	used := map[*components.Tile]bool{}
	for h := range w.Composites.In(AllHandles) {
		m, array := get[components.TileMap](w, h), t.arrays[h]
		if m == nil || array == nil || len(array) != len(m.Tiles) || used[&array[0]] {
			continue
		}
		if !slices.Equal(array, m.Tiles) { // engines that run at once may share tiles that none edits
			copy(array, m.Tiles)
		}
		m.Tiles, used[&array[0]] = array, true
	}
}
