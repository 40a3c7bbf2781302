package region

import (
	"image"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// maxCorners is the limit of one polygon.
const maxCorners = 1 << 16

// What a test counts toward the step limit, beside its search.
const (
	testSteps   = 32
	cornerSteps = 4
)

// Handlers returns the opcodes that test regions.
func Handlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.PointInPolygon) {
			answer(m, o.Inside, Pixel(o.Point), polygon(m, o.Xs, o.Ys, o.Count, image.Point{}))
		}),
		vm.Do(func(m *vm.Machine, o op.PointInEllipse) {
			answer(m, o.Inside, Pixel(o.Point), ellipse(o.Box, o.Offset))
		}),
		vm.Do(func(m *vm.Machine, o op.PolygonsMeet) {
			first := polygon(m, o.Xs, o.Ys, o.Count, o.Offset)
			answer(m, o.Meet, first, polygon(m, o.Xs2, o.Ys2, o.Count2, o.Offset2))
		}),
		vm.Do(func(m *vm.Machine, o op.EllipseMeetsPolygon) {
			first := ellipse(o.Box, o.Offset)
			answer(m, o.Meet, first, polygon(m, o.Xs, o.Ys, o.Count, o.Offset2))
		}),
		vm.Do(func(m *vm.Machine, o op.EllipsesMeet) {
			answer(m, o.Meet, ellipse(o.Box, o.Offset), ellipse(o.Box2, o.Offset2))
		}),
	)
}

func answer(m *vm.Machine, result vm.Operand, a, b Region) {
	pay := func(steps int64) bool {
		m.Charge(testSteps + steps)
		return m.Err() == nil
	}
	result.SetBool(pay(0) && Meet(a, b, pay))
}

func polygon(m *vm.Machine, xs, ys vm.Ints, count int32, offset image.Point) Polygon {
	if count < 2 || count > maxCorners {
		m.Warnf("a polygon of %d corners is empty: expected 2 to %d", count, maxCorners)
		return Polygon{}
	}
	m.Charge(cornerSteps * int64(count))
	x, y := xs.Read(nil, count), ys.Read(nil, count)
	if m.Err() != nil {
		return Polygon{}
	}
	return NewPolygon(x, y, offset)
}

func ellipse(box vm.Ints, offset image.Point) Ellipse {
	var sides [4]int32 // a fault leaves them empty
	box.Read(sides[:], int32(len(sides)))
	return NewEllipse(sides[0], sides[1], sides[2], sides[3], offset)
}
