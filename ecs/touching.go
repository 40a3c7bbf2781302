package ecs

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/place"
)

// These work in the world's own coordinates, whatever the camera does. They go by the components
// as they are, with each channel's last sample. None may be called within [World.Parallel].

// Touching yields the other objects of a layer that overlap an object, in ascending order. The loop
// may change the world.
//
// An object counts as its whole rectangle, turned as it is drawn, whatever its alpha. A tile map
// counts as its cells that are not empty. Objects that merely share an edge do not overlap. The
// camera plays no part, and a [components.Fixed] object touches only other fixed ones.
//
// The cost depends on how many objects are near, and how many have moved since the last call. Do
// not call it inside [World.Parallel].
func (w *World) Touching(h components.Handle, layer components.Layer) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { w.collisions.Touching(w.core, h, layer, yield) }
}

// TouchingBox is [World.Touching] for a box, such as where an object is about to go.
func (w *World) TouchingBox(box components.Box, layer components.Layer) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		w.collisions.TouchingArea(w.core, place.AreaOf(box), layer, yield)
	}
}

// TouchingTiles yields the cells of a [components.TileMap] that overlap a box and are not empty. It
// gives each cell's column and row, and its tile. It goes by the shape of the grid's cells, and not
// by the tiles' pictures.
func (w *World) TouchingTiles(box components.Box, tileMap components.Handle) iter.Seq2[image.Point, components.Tile] {
	return func(yield func(image.Point, components.Tile) bool) {
		place.TouchingTiles(w.core, place.AreaOf(box), tileMap, yield)
	}
}

// Box returns the upright box around an object, in the world's coordinates. It is empty if the
// object shows nothing. For pixels of the canvas, see [World.Bounds].
func (w *World) Box(h components.Handle) components.Box {
	scene := place.WorldOf(w.core)
	sprite, _ := scene.SpriteOf(h)
	if sprite.Empty() {
		return components.Box{}
	}
	a := sprite.Area()
	return components.Box{X: float32(a.X0), Y: float32(a.Y0), W: float32(a.X1 - a.X0), H: float32(a.Y1 - a.Y0)}
}
