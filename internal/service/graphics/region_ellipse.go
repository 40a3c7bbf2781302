package graphics

import (
	"image"
	"math/bits"
	"sort"
)

// EllipseRegion is the pixels of an ellipse that fills a box. As in Windows, it lies
// a little up and to the left of the box's middle.
type EllipseRegion struct {
	topLeft, bottomRight point
	// In quarters of a pixel, which makes them whole numbers.
	centre, radius point
}

// NewEllipseRegion returns the ellipse in a box, moved by an offset. The box's edges
// may be in either order.
func NewEllipseRegion(left, right, top, bottom int32, offset image.Point) EllipseRegion {
	from, fromFits := moved(min(left, right), min(top, bottom), offset)
	to, toFits := moved(max(left, right), max(top, bottom), offset)
	if !fromFits || !toFits || from.x == to.x || from.y == to.y {
		return EllipseRegion{}
	}
	return EllipseRegion{
		topLeft:     from,
		bottomRight: to,
		centre:      point{2*(from.x+to.x) - 4, 2*(from.y+to.y) - 4},
		radius:      point{2*(to.x-from.x) - 3, 2*(to.y-from.y) - 3},
	}
}

func (e EllipseRegion) rows() (top, bottom int64) { return e.topLeft.y, e.bottomRight.y }

// cover returns the band's widest row, which is the nearest to the centre.
func (e EllipseRegion) cover(top, bottom int64) ([]span, int64) {
	const stepsPerProbe = 4
	y := min(max(e.centre.y>>2, top), bottom-1)
	half := int(e.centre.x>>2 - e.topLeft.x + 1)
	margin := int64(sort.Search(half, func(i int) bool { return e.holds(e.topLeft.x+int64(i), y) }))
	steps := int64(stepsPerProbe * (1 + bits.Len(uint(half))))
	if margin == int64(half) {
		return nil, steps
	}
	return []span{{e.topLeft.x + margin, e.bottomRight.x - 1 - margin}}, steps
}

// holds tests (dx / radius.x)² + (dy / radius.y)² <= 1, multiplied out in 128 bits.
func (e EllipseRegion) holds(x, y int64) bool {
	square := func(n int64) uint64 { return uint64(n * n) }
	dx2, dy2 := square(4*x-e.centre.x), square(4*y-e.centre.y)
	rx2, ry2 := square(e.radius.x), square(e.radius.y)
	if dy2 > ry2 {
		return false
	}
	high, low := bits.Mul64(dx2, ry2)
	limitHigh, limitLow := bits.Mul64(rx2, ry2-dy2)
	return high < limitHigh || high == limitHigh && low <= limitLow
}
