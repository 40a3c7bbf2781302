package systems

import (
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

// The names of the systems in a schedule, in their order.
const (
	OpcodesName = "opcodes"
	TextName    = "text"
	AnimateName = "animate"
	ResolveName = "resolve"
	RasterName  = "raster"
	MixName     = "mix"
)

// NewSchedule returns the six systems in their order, set up for a world.
func NewSchedule(w *ecs.World) *ecs.Schedule {
	p := &painter{world: w}
	world.Behind(w).Host.Painter = p

	s := new(ecs.Schedule)
	s.Add(OpcodesName, new(Opcodes))
	s.Add(TextName, new(Text))
	s.Add(AnimateName, &p.animate)
	s.Add(ResolveName, &p.resolve)
	s.Add(RasterName, &p.raster)
	s.Add(MixName, new(Mix))
	p.raster.resolve = &p.resolve
	return s
}
