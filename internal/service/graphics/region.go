package graphics

import (
	"cmp"
	"image"
	"slices"
)

// maxCoordinate is how far a region may reach from the origin. One that goes
// further is empty, which also keeps all products within 64 bits.
const maxCoordinate = 1 << 27

// Region is a set of pixels.
type Region interface {
	// rows bounds the region: it has no pixel above top, nor from bottom on.
	rows() (top, bottom int64)
	// cover returns spans that hold all the region's pixels in a band of rows,
	// and the steps that this took. For one row, they hold no other pixels.
	cover(top, bottom int64) (spans []span, steps int64)
}

// span is the columns from left to just before right. It is never empty.
type span struct{ left, right int64 }

// point is a place that may be past 32 bits.
type point struct{ x, y int64 }

// moved returns a place after an offset, and whether a region may reach there.
func moved(x, y int32, offset image.Point) (p point, ok bool) {
	p = point{int64(x) + int64(offset.X), int64(y) + int64(offset.Y)}
	return p, max(p.x, -p.x, p.y, -p.y) <= maxCoordinate
}

// PixelRegion is the region of one pixel.
type PixelRegion image.Point

func (p PixelRegion) rows() (top, bottom int64) { return int64(p.Y), int64(p.Y) + 1 }

func (p PixelRegion) cover(_, _ int64) ([]span, int64) {
	return []span{{int64(p.X), int64(p.X) + 1}}, 1
}

// RegionsMeet reports whether two regions share a pixel. It tells pay of its work as it
// goes, and gives up when pay returns false.
//
// It halves the rows until the regions are plainly apart, so their size hardly
// counts. Only slanted borders that run side by side are followed row by row.
func RegionsMeet(a, b Region, pay func(steps int64) bool) bool {
	topA, bottomA := a.rows()
	topB, bottomB := b.rows()
	return search{a, b, pay}.meet(max(topA, topB), min(bottomA, bottomB))
}

type search struct {
	a, b Region
	pay  func(steps int64) bool
}

func (s search) meet(top, bottom int64) bool {
	if top >= bottom || !s.mayMeet(top, bottom) {
		return false
	}
	middle := top + (bottom-top)/2
	return s.mayMeet(middle, middle+1) || s.meet(top, middle) || s.meet(middle+1, bottom)
}

// mayMeet is exact for one row, and for more is wrong only when it says yes.
func (s search) mayMeet(top, bottom int64) bool {
	a, stepsA := s.a.cover(top, bottom)
	b, stepsB := s.b.cover(top, bottom)
	return s.pay(stepsA+stepsB) && overlap(a, b)
}

func overlap(a, b []span) bool {
	byLeft := func(a, b span) int { return cmp.Compare(a.left, b.left) }
	slices.SortFunc(a, byLeft)
	slices.SortFunc(b, byLeft)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case max(a[0].left, b[0].left) < min(a[0].right, b[0].right):
			return true
		case a[0].right < b[0].right:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return false
}
