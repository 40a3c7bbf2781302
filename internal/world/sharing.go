package world

import (
	"reflect"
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
					switch {
					case !c.pointers || isInternal(c.Type) || first != (c == tileMaps):
					case c.untyped:
						yield(strconv.Itoa(i)+"/"+c.name, reflect.ValueOf(c.encoded(table.first, table.count)))
					default:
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
		for name, resource := range w.untyped.resources {
			yield(name, reflect.ValueOf(resource).Elem())
		}
	}
}
