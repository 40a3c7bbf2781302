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
)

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
		return s.world.Err()
	})
}
