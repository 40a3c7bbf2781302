package ecs

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/place"
)

// These work in the world's own coordinates, whatever the camera does. They go by the components
// as they are, with each channel's last sample. None may be called within [World.Parallel].

// Touching yields the other objects of a layer that overlap an object, in ascending order.
// Each counts with its whole rectangle, turned as it is drawn and whatever its alpha, and a
// tile map with the cells that are not empty. To share an edge is not to overlap. An
// object that is [components.Fixed] touches only others that are.
//
// Its cost follows the objects that are near, and those that have moved since the last
// call. The loop may change the world.
func (w *World) Touching(h components.Handle, layer components.Layer) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { w.collisions.Touching(w.core, h, layer, yield) }
}

// TouchingBox is [World.Touching] for a box, such as where an object is about to go.
func (w *World) TouchingBox(box components.Box, layer components.Layer) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		w.collisions.TouchingArea(w.core, place.AreaOf(box), layer, yield)
	}
}

// TouchingTiles yields the cells of a [components.TileMap] that overlap a box and are not empty:
// the column and row of each, and its tile. A cell has its grid's shape, whatever its picture's is.
func (w *World) TouchingTiles(box components.Box, tileMap components.Handle) iter.Seq2[image.Point, components.Tile] {
	return func(yield func(image.Point, components.Tile) bool) {
		place.TouchingTiles(w.core, place.AreaOf(box), tileMap, yield)
	}
}

// Box returns the upright box around an object. It is empty if the object shows nothing.
func (w *World) Box(h components.Handle) components.Box {
	scene := place.WorldOf(w.core)
	sprite, _ := scene.SpriteOf(h)
	if sprite.Empty() {
		return components.Box{}
	}
	a := sprite.Area()
	return components.Box{X: float32(a.X0), Y: float32(a.Y0), W: float32(a.X1 - a.X0), H: float32(a.Y1 - a.Y0)}
}
