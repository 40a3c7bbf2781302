package world

import (
	"hash/crc32"
	"maps"
	"slices"
	"unsafe"
	"weak"

	"example.com/maid/components"
)

// A program may keep a TileMap in a variable, and edit the world's tiles through that.
// So a restore puts each map's tiles back into the very array that they were in, if this
// world has ever seen that array. It must not write into that of another level.

// tilesName tells one array of tiles from others, also in another run of the program.
type tilesName struct {
	Sum uint32 `cbor:"sum"` // of the tiles that it had when it was first seen
	Nth int    `cbor:"nth"` // among the arrays of that sum
}

// tileArrays are those that were ever in the world, for as long as something else holds them.
type tileArrays struct {
	names   map[tileArray]tilesName
	arrays  map[tilesName]tileArray
	version uint64 // of the composites, when they were last named
	room    int    // for names, before those of freed arrays are dropped
}

type tileArray struct {
	first  weak.Pointer[components.Tile]
	length int
}

func (t *tileArrays) add(tiles []components.Tile, name tilesName) {
	if len(t.names) >= t.room {
		t.dropFreed()
	}
	array := tileArray{weak.Make(&tiles[0]), len(tiles)}
	t.names[array], t.arrays[name] = name, array
}

func (t *tileArrays) dropFreed() {
	const leastRoom = 256
	if t.names == nil {
		t.names, t.arrays = map[tileArray]tilesName{}, map[tilesName]tileArray{}
	}
	maps.DeleteFunc(t.names, func(array tileArray, _ tilesName) bool { return array.first.Value() == nil })
	maps.DeleteFunc(t.arrays, func(_ tilesName, array tileArray) bool { return array.first.Value() == nil })
	t.room = max(2*len(t.names), leastRoom)
}

func (t *tileArrays) nameOf(tiles []components.Tile) tilesName {
	name, known := t.names[tileArray{weak.Make(&tiles[0]), len(tiles)}]
	if known {
		return name
	}
	name.Sum = crc32.ChecksumIEEE(unsafe.Slice((*byte)(unsafe.Pointer(&tiles[0])), 2*len(tiles)))
	for t.arrays[name] != (tileArray{}) {
		name.Nth++
	}
	t.add(tiles, name)
	return name
}

func (w *Core) eachTileMap(visit func(components.Handle, *components.TileMap)) {
	for h := range w.Composites.In(AllHandles) {
		if m := get[components.TileMap](w, h); m != nil && len(m.Tiles) > 0 {
			visit(h, m)
		}
	}
}

// nameNewTiles names the arrays that have come since the last call.
func (w *Core) nameNewTiles() {
	if version := w.Composites.Version(); version != w.tiles.version {
		w.tiles.version = version
		w.eachTileMap(func(_ components.Handle, m *components.TileMap) { w.tiles.nameOf(m.Tiles) })
	}
}

func (w *Core) nameTiles() map[components.Handle]tilesName {
	names := map[components.Handle]tilesName{}
	w.eachTileMap(func(h components.Handle, m *components.TileMap) { names[h] = w.tiles.nameOf(m.Tiles) })
	return names
}

// reuseTiles moves each restored map into the array of its name.
func (w *Core) reuseTiles(names map[components.Handle]tilesName) {
	w.eachTileMap(func(h components.Handle, m *components.TileMap) {
		name, named := names[h]
		array := w.tiles.arrays[name]
		switch first := array.first.Value(); {
		case !named:
		case first == nil || array.length != len(m.Tiles):
			w.tiles.add(m.Tiles, name)
		default:
			tiles := unsafe.Slice(first, array.length)
			if !slices.Equal(tiles, m.Tiles) { // engines that run at once may share tiles that none edits
				copy(tiles, m.Tiles)
			}
			m.Tiles = tiles
		}
	})
}
