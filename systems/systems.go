package systems

import (
	"image"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/service/labels"
	"example.com/maid/internal/world"
)

// Animate first gives each object with a Text its picture.
//
// It then sets the Value of each running channel for the world's time. It
// starts the clocks of visible objects, and ends the one-shot channels whose
// time is up: they store their targets and are removed.
type Animate struct{}

// Update implements [ecs.System].
func (*Animate) Update(w *ecs.World) error {
	w.Vouch()
	if err := labels.Of(inner(w)).Update(); err != nil {
		return err
	}
	pipelineOf(w).Animate()
	return nil
}

// Resolve turns the [Plan] of each object into a command of the draw list, in
// ascending handle order. It passes over objects that have not changed.
type Resolve struct{}

// Update implements [ecs.System].
func (*Resolve) Update(w *ecs.World) error {
	w.Vouch()
	pipelineOf(w).Resolve()
	return nil
}

// Raster draws what [Resolve] has planned into the canvas. It passes over the
// tiles that would come out as they are.
type Raster struct{}

// Update implements [ecs.System].
func (*Raster) Update(w *ecs.World) error {
	w.Vouch()
	return pipelineOf(w).Raster()
}

// Frame returns a world's canvas. Its pixels are valid until the next tick, and
// are not for writing.
func Frame(w *ecs.World) *image.RGBA { return pipelineOf(w).Frame() }

// inner returns what stands behind a public world.
func inner(w *ecs.World) *world.World { return ecs.Resource[world.World](w) }

func pipelineOf(w *ecs.World) *pipeline.Pipeline { return pipeline.Of(inner(w)) }
