package raster

import "math"

// Products of floats are wrapped in conversions here, for the reason that [Warp] gives.

// band is the target's points at which one coordinate of a warped picture is
// within bounds. In the row dy below the picture's origin, they lie from
// left + dy*slope to right + dy*slope, measured from the origin.
type band struct{ left, right, slope float64 }

// newBand takes the coordinate's change for a step in the target, and its bounds.
func newBand(perX, perY, least, most float64) band {
	if perX == 0 {
		// The edges are level, and are left to the box.
		return band{left: math.Inf(-1), right: math.Inf(1)}
	}
	return band{min(least/perX, most/perX), max(least/perX, most/perX), -perY / perX}
}

// span is the pixels of a row from x0 up to x1. It may be empty.
type span struct{ x0, x1 int16 }

// outlineJob finds the span of a warped picture in each row of a box.
type outlineJob struct {
	x, y  float64 // the picture's origin
	bands [4]band // of which it lies in all
	box   Box
	spans [maxOutlineRows]span // from the box's top; a kernel may fill up to three more
}

const maxOutlineRows = 64

// aimAt also takes where the warp's image has texels that show.
func (j *outlineJob) aimAt(w *Warp, shown *diamond) {
	n := w.inverse()
	j.x, j.y = w.X, w.Y
	j.bands[0] = newBand(n.uPerX, n.uPerY, 0, float64(w.W))
	j.bands[1] = newBand(n.vPerX, n.vPerY, 0, float64(w.H))

	const reach = 2.125 // of a filtered texel along a diagonal, with room for rounding
	diagonal := func(perX, perY float64, texels bounds, origin float64) band {
		return newBand(perX, perY, float64(texels.least)-origin-reach, float64(texels.most)-origin+reach)
	}
	j.bands[2] = diagonal(n.uPerX+n.vPerX, n.uPerY+n.vPerY, shown.sum, float64(w.U)+float64(w.V)-1)
	j.bands[3] = diagonal(n.uPerX-n.vPerX, n.uPerY-n.vPerY, shown.difference, float64(w.U)-float64(w.V))
}

// encloses reports whether each pixel of a box is in the picture. That is convex,
// so the first and the last row tell.
func (w *Warp) encloses(box Box) bool {
	var j outlineJob
	j.aimAt(w, &boundless)
	for _, y := range [...]int16{box.Y0, box.Y1 - 1} {
		j.box = Box{box.X0, y, box.X1, y + 1}
		if outlineGo(&j); j.spans[0] != (span{box.X0, box.X1}) {
			return false
		}
	}
	return true
}

func outlineGo(j *outlineJob) {
	for row := range j.box.height() {
		dy := float64(int(j.box.Y0)+row) + 0.5 - j.y
		left, right := math.Inf(-1), math.Inf(1)
		for i := range j.bands {
			b := &j.bands[i]
			shift := float64(dy * b.slope)
			if edge := b.left + shift; edge > left {
				left = edge
			}
			if edge := b.right + shift; edge < right {
				right = edge
			}
		}
		j.spans[row] = span{
			x0: max(int16(firstPixel(left+j.x)), j.box.X0),
			x1: min(int16(firstPixel(right+j.x)), j.box.X1),
		}
	}
}
