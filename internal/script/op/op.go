// Package op has a struct of named, typed operands for each opcode that a
// service runs. A handler takes the struct, whose type says which opcode it is for:
//
//	vm.Do(func(m *vm.Machine, o op.Size) {
//		size := surfaces.Size(o.Slot)
//		o.Width.SetInt(int32(size.X))
//		o.Height.SetInt(int32(size.Y))
//	})
//
// The structs are generated from the rows of package opcode. This file reads
// the types that take more than a conversion, each from operand i on.
package op

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/vm"
)

// AlphaRGB is a colour as scripts give it, in two operands.
type AlphaRGB struct{ Alpha, RGB int32 }

// Clamped returns the colour with its alpha held to 0 to 255.
func (c AlphaRGB) Clamped() components.ARGB {
	return components.RGB(c.RGB).WithAlpha(uint8(min(max(c.Alpha, 0), 255)))
}

// Or is like Clamped, but takes a negative part from another colour.
func (c AlphaRGB) Or(stored components.ARGB) components.ARGB {
	if c.Alpha < 0 {
		c.Alpha = int32(stored.Alpha())
	}
	if c.RGB < 0 {
		c.RGB = int32(stored.RGB())
	}
	return c.Clamped()
}

func readColor(m *vm.Machine, i int) AlphaRGB { return AlphaRGB{m.Int(i), m.Int(i + 1)} }

func readSlot(m *vm.Machine, i int) components.Slot {
	slot := components.Slot(m.Int(i))
	if !slot.Valid() {
		const last = components.Slots - 1
		m.Fail(fmt.Errorf("slot %d is outside the limit: slots go from 0 to %d", slot, last))
	}
	return slot
}

// readMode takes any mode that AGE lacks as the normal one, so no number gives ModeMultiply.
func readMode(m *vm.Machine, i int) components.Mode {
	if mode := m.Int(i); mode >= 0 && mode <= int32(components.ModeSubtract) {
		return components.Mode(mode)
	}
	return components.ModeNormal
}

func readRange(m *vm.Machine, i int) components.Range {
	return components.Range{First: components.Handle(m.Int(i)), Count: m.Int(i + 1)}
}

func readTiming(m *vm.Machine, i int) components.Timing {
	return components.Timing{Delay: m.Int(i), Duration: m.Int(i + 1)}
}

func readSheet(m *vm.Machine, i int) components.Sheet {
	return components.Sheet{Count: m.Int(i), Columns: m.Int(i + 1)}
}

func readPoint(m *vm.Machine, i int) image.Point {
	return image.Pt(int(m.Int(i)), int(m.Int(i+1)))
}

// readArea gives an empty rectangle if a side is 0 or less.
func readArea(m *vm.Machine, i int) image.Rectangle {
	corner := readPoint(m, i)
	return image.Rectangle{Min: corner, Max: corner.Add(readPoint(m, i+2))}
}

func readRect(m *vm.Machine, i int) components.Rect {
	return components.Rect{X: m.Int(i), Y: m.Int(i + 1), W: m.Int(i + 2), H: m.Int(i + 3)}
}

func readVector(m *vm.Machine, i int) components.Vector {
	return components.Vector{X: m.Float(i), Y: m.Float(i + 1), Z: m.Float(i + 2)}
}

// readScale turns percentages into factors.
func readScale(m *vm.Machine, i int) components.Vector {
	percent := readVector(m, i)
	return components.Vector{X: percent.X / 100, Y: percent.Y / 100, Z: percent.Z / 100}
}

func readRotation(m *vm.Machine, i int) components.Rotation {
	return components.Rotation{Axis: readVector(m, i), Degrees: m.Float(i + 3)}
}
