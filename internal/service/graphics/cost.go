package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service"
)

// What work counts toward the step limit, a step being a few nanoseconds.
const (
	pixelsPerStep = 8
	EditSteps     = 4      // of changing an object
	ObjectSteps   = 16     // of making, erasing or drawing one
	surfaceSteps  = 64     // of any work on a surface
	fileSteps     = 10_000 // of going to the file system
	drawingSteps  = 192    // of drawing any objects into a target

	moveSteps = 32 // see world.Effort
	jumpSteps = 80
	// freeEffort is not counted in each tick, which leaves room to set up millions of objects.
	freeEffort = 64_000_000
)

// decodingSteps is below the real cost, so that one tick can load gigabytes, until
// it comes back to one file so often that it looks like a loop.
func decodingSteps(size image.Point, nth int) int64 {
	if nth <= 2 {
		return pixelsIn(size) / 2
	}
	return pixelsIn(size) * 2
}

// EffortDue returns the steps for the world's effort since the last call.
func (s *Service) EffortDue() int64 {
	e := &s.core.Effort
	due := max(e.Moves*moveSteps+e.Jumps*jumpSteps-freeEffort-e.Paid, 0)
	e.Paid += due
	return due
}

// charge counts work on a surface, and reports whether it may be done.
func charge(by service.Caller, objects, pixels int64) bool {
	return by.Pay(surfaceSteps + objects*ObjectSteps + pixels/pixelsPerStep)
}

func pixelsIn(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// chargePainting is charge for r of a slot. It counts the copy that is made of
// a picture that others share.
func (s *Service) chargePainting(by service.Caller, on components.Slot, r image.Rectangle) bool {
	if s.surfaces.Shared(on) {
		r = image.Rectangle{Max: s.surfaces.Size(on)}
	}
	r = s.surfaces.Clip(on, r)
	const rowPixels = 32 // what starting a row costs
	return charge(by, 0, int64(r.Dx()+rowPixels)*int64(r.Dy()))
}
