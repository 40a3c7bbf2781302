package stage

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/surface"
)

// Canvas stands for the canvas where a slot is expected.
const Canvas components.Slot = -1

// Job is what Resolve hands to Raster, which runs it as it is.
type Job struct {
	// Passes run in order. One into an empty slot does nothing, and one that reads
	// its own target reads it as it was before.
	Passes []Pass
	Effect Effect
	// Damage is where the canvas differs from the objects. Running the job brings it up to date.
	Damage *raster.Damage

	IsFrame bool // so that it deals with the pending change
	Skipped bool // its pass on the canvas is left out

	// Due says that it has yet to run, and Pictures which version of the slots it was made for.
	Due      bool
	Pictures surface.Version
}

// Effect says what running a job does to the canvas.
type Effect uint8

// The effects.
const (
	Leaves    Effect = iota
	Composes         // over the last frame
	Replaces         // so that the frame owes nothing to earlier ones
	Overdraws        // with something else than a whole frame
)

// Pass either draws layers or, if it has one, applies a filter.
type Pass struct {
	Target components.Slot
	// Draw lacks its images, which Raster fills in: an earlier pass may replace them.
	Draw   raster.Pass
	Filter Filter
	// Samples, unless it is zero, says that Draw is for a premultiplied image that is so many
	// times the size of the target, which is a slot and gets their means.
	Samples image.Point
}

// FilterKind says which of a [Filter]'s fields count.
type FilterKind uint8

// The kinds. Package raster has a filter for each.
const (
	NoFilter   FilterKind = iota
	Mix                   // from Source to Second, at Step
	Bands                 // the Parts of Source
	Mosaic                // Source from the point At on, over Area, in squares of Size
	KeepOpaque            // where Source is
	BlurAlong             // Source by Size, along Cos and Sin
	BlurAround            // Source by Size, around the point At
	Straighten            // the target's own colours, which are premultiplied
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
