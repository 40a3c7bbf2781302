// Package tiled puts maps from the Tiled editor into a world.
//
// [Load] reads TMX and JSON, with their tile sets, templates and pictures. Each tile layer becomes
// one object with a [components.TileMap], and all else in the file comes back as plain values.
package tiled

import (
	"image"
	"iter"
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// Map is a loaded map. It is plain data, so a resource can keep it.
type Map struct {
	// Root is the ancestor of all that the map has spawned. Use it to move, scale or fade the whole
	// map.
	Root components.Handle
	// Bounds is the box around the cells. Give it to a [components.Focus] to keep the camera on the
	// map.
	Bounds   components.Rect
	TileSize image.Point

	Class      string
	Background components.ARGB // which is not drawn
	Properties Properties

	Layers []Layer // from back to front, each group before its members
	Tiles  []Tile  // see [Map.Tile]
	Slots  []components.Slot
}

// Layer is one layer of a map, as the editor lists it.
type Layer struct {
	Kind        LayerKind
	Name, Class string
	Properties  Properties

	// Handle is the object that shows the layer's tiles or picture. For a group or an object layer, it
	// is the parent of all that is inside. If the layer is hidden in the editor, this object's Color
	// has an alpha of 0.
	Handle  components.Handle
	Visible bool

	// First is the editor's cell for column 0 and row 0 of the TileMap. It is zero unless the map is infinite.
	First   image.Point
	Objects []Object // in the file's order
}

// LayerKind says what a [Layer] holds.
type LayerKind uint8

// The kinds of layers.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	Group
)

// Object is an object that was placed in the editor, or a collision shape of a tile.
type Object struct {
	Kind        ObjectKind
	ID          int
	Name, Class string
	Properties  Properties // with those of its template and its tile
	Visible     bool

	// X and Y are in the world's pixels, with the offsets of its layer and groups. A tile's
	// shapes count from the corner of its picture.
	X, Y, W, H float32
	Degrees    float32 // clockwise about X and Y
	// Points are those of a polygon or a polyline, counted from X and Y. For a rectangle or an ellipse,
	// they are the corners of its box, which is slanted on an isometric map.
	Points []components.Vector

	Text   string
	Handle components.Handle // of the object that shows a tile or a text; otherwise 0
}

// ObjectKind says what an [Object] is. Only tiles and texts are drawn.
type ObjectKind uint8

// The kinds of objects.
const (
	Rectangle ObjectKind = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	TileObject
	TextObject
)

// Tile is what a tile set says of one of its tiles.
type Tile struct {
	Set        string // its name
	ID         int    // within that
	Class      string
	Properties Properties
	Shapes     []Object // from the collision editor
}

// Tile returns what the tile set says about a tile of the map's layers. A tile has the same number
// as in the file, unless it is flipped or that number is above 32,767.
func (m *Map) Tile(t components.Tile) Tile {
	if t == 0 || int(t) > len(m.Tiles) {
		return Tile{}
	}
	return m.Tiles[t-1]
}

// Layer returns the first layer with this name.
func (m *Map) Layer(name string) (_ Layer, found bool) {
	at := slices.IndexFunc(m.Layers, func(l Layer) bool { return l.Name == name })
	if at < 0 {
		return Layer{}, false
	}
	return m.Layers[at], true
}

// Objects yields the objects of all layers.
func (m *Map) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, layer := range m.Layers {
			for _, o := range layer.Objects {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// Unload erases the map's objects, with any children that they have been given, and empties its slots.
func (m *Map) Unload(w *ecs.World) {
	if m.Root != 0 { // which no loaded map has
		w.EraseTree(m.Root)
	}
	for _, slot := range m.Slots {
		_ = w.SetImage(slot, nil, components.NoColorkey) // it fails only for what is no slot
	}
	m.Slots = nil
}
