// Package plan describes a frame as passes, each into one target. Resolve makes
// a plan, and Raster runs it as it is.
package plan

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// Canvas stands for the canvas where a slot is expected.
const Canvas components.Slot = -1

// Plan is some passes, in order. A pass into an empty slot does nothing, and one
// that reads its own target reads it as it was before.
type Plan []Pass

// Pass either draws layers or, if it has one, applies a filter.
type Pass struct {
	Target components.Slot
	// Draw lacks its images, which Raster fills in: an earlier pass may replace them.
	Draw   raster.Pass
	Filter Filter
}

// FilterKind says which of a [Filter]'s fields count.
type FilterKind uint8

// The kinds. Package raster has a filter of each name.
const (
	NoFilter   FilterKind = iota
	Mix                   // from Source to Second, at Step
	Bands                 // the Parts of Source
	Mosaic                // Source from the point At on, over Area, in squares of Size
	KeepOpaque            // where Source is
	LineBlur              // Source by Size, along Cos and Sin
	RadialBlur            // Source by Size, around the point At
)

// Filter makes a target's pixels from other pictures.
type Filter struct {
	Kind           FilterKind
	Source, Second Picture
	Step, Size     int
	At             image.Point
	Area           image.Rectangle
	Parts          []image.Rectangle
	Cos, Sin       float64
}

// Picture is a slot, and a level of grey wherever that has no texel.
type Picture struct {
	Slot components.Slot
	Grey uint8
}

// Grey returns the picture that is one level all over.
func Grey(level uint8) Picture { return Picture{Slot: -1, Grey: level} }
