package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/vm"
)

// What work counts toward the step limit, a step being a few nanoseconds.
const (
	pixelsPerStep = 8
	editSteps     = 4      // of changing an object
	objectSteps   = 16     // of making, erasing or drawing one
	surfaceSteps  = 64     // of any opcode on a surface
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

// chargeEffort counts the world's effort since the last call.
func (s *Service) chargeEffort(m *vm.Machine) {
	e := &s.world.Effort
	if owed := e.Moves*moveSteps + e.Jumps*jumpSteps - freeEffort; owed > e.Paid {
		m.Charge(owed - e.Paid)
		e.Paid = owed
	}
}

// onObjects adapts an opcode that looks objects up, and charges the rest by itself.
func onObjects[O vm.Operands[O]](s *Service, run func(*vm.Machine, O)) vm.Handlers {
	return vm.Do(func(m *vm.Machine, o O) {
		run(m, o)
		s.chargeEffort(m)
	})
}

// charge counts work on a surface, and reports whether it may be done.
func charge(m *vm.Machine, objects, pixels int64) bool {
	m.Charge(surfaceSteps + objects*objectSteps + pixels/pixelsPerStep)
	return m.Err() == nil
}

func pixelsIn(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// chargePainting is charge for r of a slot. It counts the copy that is made of
// a picture that others share.
func (s *Service) chargePainting(m *vm.Machine, on components.Slot, r image.Rectangle) bool {
	if s.surfaces.Shared(on) {
		r = image.Rectangle{Max: s.surfaces.Size(on)}
	}
	r = s.surfaces.Clip(on, r)
	const rowPixels = 32 // what starting a row costs
	return charge(m, 0, int64(r.Dx()+rowPixels)*int64(r.Dy()))
}

// edit adapts an opcode that changes one object, or makes it.
func edit[O vm.Operands[O]](s *Service, apply func(O)) vm.Handlers {
	return vm.On(func(m *vm.Machine, o O) error {
		m.Charge(editSteps)
		apply(o)
		s.chargeEffort(m)
		return s.world.Err()
	})
}
