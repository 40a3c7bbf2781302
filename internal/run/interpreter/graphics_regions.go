package interpreter

import (
	"image"

	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
)

// maxCorners is the limit of one polygon.
const maxCorners = 1 << 16

// What a test counts toward the step limit, beside its search.
const (
	regionTestSteps = 32
	cornerSteps     = 4
)

func regionHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.PointInPolygon) {
			testRegions(m, o.Inside, graphics.PixelRegion(o.Point), readPolygon(m, o.Xs, o.Ys, o.Count, image.Point{}))
		}),
		vm.Do(func(m *vm.Machine, o op.PointInEllipse) {
			testRegions(m, o.Inside, graphics.PixelRegion(o.Point), readEllipse(o.Box, o.Offset))
		}),
		vm.Do(func(m *vm.Machine, o op.PolygonsMeet) {
			first := readPolygon(m, o.Xs, o.Ys, o.Count, o.Offset)
			testRegions(m, o.Meet, first, readPolygon(m, o.Xs2, o.Ys2, o.Count2, o.Offset2))
		}),
		vm.Do(func(m *vm.Machine, o op.EllipseMeetsPolygon) {
			first := readEllipse(o.Box, o.Offset)
			testRegions(m, o.Meet, first, readPolygon(m, o.Xs, o.Ys, o.Count, o.Offset2))
		}),
		vm.Do(func(m *vm.Machine, o op.EllipsesMeet) {
			testRegions(m, o.Meet, readEllipse(o.Box, o.Offset), readEllipse(o.Box2, o.Offset2))
		}),
	)
}

func testRegions(m *vm.Machine, result vm.Operand, a, b graphics.Region) {
	pay := func(steps int64) bool {
		m.Charge(regionTestSteps + steps)
		return m.Err() == nil
	}
	result.SetBool(pay(0) && graphics.RegionsMeet(a, b, pay))
}

func readPolygon(m *vm.Machine, xs, ys vm.Ints, count int32, offset image.Point) graphics.PolygonRegion {
	if count < 2 || count > maxCorners {
		m.Warnf("a polygon of %d corners is empty: expected 2 to %d", count, maxCorners)
		return graphics.PolygonRegion{}
	}
	m.Charge(cornerSteps * int64(count))
	x, y := xs.Read(nil, count), ys.Read(nil, count)
	if m.Err() != nil {
		return graphics.PolygonRegion{}
	}
	return graphics.NewPolygonRegion(x, y, offset)
}

func readEllipse(box vm.Ints, offset image.Point) graphics.EllipseRegion {
	var sides [4]int32 // a fault leaves them empty
	box.Read(sides[:], int32(len(sides)))
	return graphics.NewEllipseRegion(sides[0], sides[1], sides[2], sides[3], offset)
}
