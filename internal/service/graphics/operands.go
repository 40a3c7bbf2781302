package graphics

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

// Each of these reads or writes the operands from number i on.

func handle(m *vm.Machine, i int) components.Handle { return components.Handle(m.Int(i)) }

func handleRange(m *vm.Machine, i int) components.Range {
	return components.Range{First: handle(m, i), Count: m.Int(i + 1)}
}

// atLeastOne is handleRange for the opcodes that take a count below 2 as 1.
func atLeastOne(m *vm.Machine, i int) components.Range {
	return components.Range{First: handle(m, i), Count: max(m.Int(i+1), 1)}
}

func slot(m *vm.Machine, i int) (components.Slot, error) {
	s := components.Slot(m.Int(i))
	return s, surface.CheckSlot(s)
}

func twoSlots(m *vm.Machine) (from, to components.Slot, err error) {
	if from, err = slot(m, 0); err == nil {
		to, err = slot(m, 1)
	}
	return from, to, err
}

func point(m *vm.Machine, i int) image.Point { return image.Pt(int(m.Int(i)), int(m.Int(i+1))) }

// rectangle is empty if a side is 0 or less.
func rectangle(m *vm.Machine, i int) image.Rectangle {
	corner := point(m, i)
	return image.Rectangle{Min: corner, Max: corner.Add(point(m, i+2))}
}

func pixels(r image.Rectangle) Work { return Work{Pixels: int64(r.Dx()) * int64(r.Dy())} }

func timing(m *vm.Machine, i int) components.Timing {
	return components.Timing{Delay: m.Int(i), Duration: m.Int(i + 1)}
}

func vector(m *vm.Machine, i int) components.Vector {
	return components.Vector{X: m.Float(i), Y: m.Float(i + 1), Z: m.Float(i + 2)}
}

func percentages(m *vm.Machine, i int) components.Vector {
	v := vector(m, i)
	return components.Vector{X: v.X / 100, Y: v.Y / 100, Z: v.Z / 100}
}

func rotation(m *vm.Machine, i int) components.Rotation {
	return components.Rotation{Axis: vector(m, i), Degrees: m.Float(i + 3)}
}

func sheet(m *vm.Machine, i int) components.Sheet {
	return components.Sheet{Count: m.Int(i), Columns: m.Int(i + 1)}
}

// mode takes any number that is no mode as the normal one.
func mode(m *vm.Machine, i int) components.Mode {
	if n := m.Int(i); n >= 0 && n <= int32(components.ModeSubtract) {
		return components.Mode(n)
	}
	return components.ModeNormal
}

// color reads an alpha and an RGB. A negative one is taken from another colour.
func color(m *vm.Machine, i int, stored components.ARGB) components.ARGB {
	alpha, rgb := stored.Alpha(), stored.RGB()
	if a := m.Int(i); a >= 0 {
		alpha = uint8(min(a, 255))
	}
	if c := m.Int(i + 1); c >= 0 {
		rgb = components.RGB(c)
	}
	return rgb.WithAlpha(alpha)
}

// setNumber gives an integer operand the nearest value toward zero that it can hold.
func setNumber(m *vm.Machine, i int, v float32) {
	switch {
	case m.IsFloat(i):
		m.SetFloat(i, v)
	case math.IsNaN(float64(v)):
		m.SetInt(i, 0)
	default:
		m.SetInt(i, int32(min(max(float64(v), math.MinInt32), math.MaxInt32)))
	}
}

func setVector(m *vm.Machine, i int, v components.Vector) {
	setNumber(m, i, v.X)
	setNumber(m, i+1, v.Y)
	setNumber(m, i+2, v.Z)
}

// isEarly reports whether the running script is for a release before SYS4433,
// which changed two queries.
func isEarly(m *vm.Machine) bool { return m.Program().Signature.Revision() < 4433 }
