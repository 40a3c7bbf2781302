package raster

import (
	"math"

	"example.com/maid/components"
)

// Warp is a picture that is scaled, turned or placed between pixels.
//
// Each product of floats in this file is wrapped in a conversion. That stops Go
// from fusing it with an addition, which it does on only some processors.
type Warp struct {
	// The point (u, v) of the picture lands at (X + u*UX + v*VX, Y + u*UY + v*VY).
	X, Y, UX, UY, VX, VY float64
	W, H                 int32 // the picture's size
	U, V                 int16 // its top-left texel
	Source               Source
	Sampling             components.Sampling
	// Cut says that the command's box is only a part of the warp's. Its pixels are
	// those that the whole would have.
	Cut bool
}

// pixelCentre has a nudge that settles exact ties one way, so that abutting pictures leave no gap.
const pixelCentre = 0.5 + 1.0/(1<<20)

// firstPixel returns the first pixel whose centre is not before an edge.
func firstPixel(edge float64) int {
	if !(edge > pixelCentre) { // or not a number
		return 0
	}
	if edge > MaxSide {
		return MaxSide
	}
	return MaxSide - int(MaxSide+pixelCentre-edge) // rounds up
}

func (w *Warp) determinant() float64 { return float64(w.UX*w.VY) - float64(w.UY*w.VX) }

// Box returns the box around the pixels that the picture covers, or the zero
// box if there are none.
func (w *Warp) Box() Box {
	if d := math.Abs(w.determinant()); !(d > 1e-100 && d < 1e100) {
		return Box{}
	}
	var b Box
	b.X0, b.X1 = extent(w.X, float64(w.UX*float64(w.W)), float64(w.VX*float64(w.H)))
	b.Y0, b.Y1 = extent(w.Y, float64(w.UY*float64(w.W)), float64(w.VY*float64(w.H)))
	if b.Empty() {
		return Box{}
	}
	return b
}

// extent returns the pixels along one axis that two sides reach from a corner.
// It does without min and max, which are slow for floats.
func extent(corner, side, other float64) (first, end int16) {
	least, most := corner, corner
	if side < 0 {
		least += side
	} else {
		most += side
	}
	if other < 0 {
		least += other
	} else {
		most += other
	}
	return int16(firstPixel(least)), int16(firstPixel(most))
}

// share returns how much of its box the picture covers.
func (w *Warp) share(box Box) float64 {
	return min(math.Abs(w.determinant())*float64(w.W)*float64(w.H)/float64(box.Area()), 1)
}

// fixed is a texel coordinate with 24 bits of fraction, which stays within
// 1/1000 of a texel when it is stepped across the largest target. Sums may wrap
// on the way, since only those that lie within the picture are used.
type fixed int64

const fixedBits = 24

// filterBias turns a coordinate into what the filter truncates: texel centres
// are at 0.5, and weights are rounded to the nearest 256th.
const filterBias = -0.5 + 1.0/512

func toFixed(texels float64) fixed {
	const bound = 1 << 38 // safe to convert; only a picture under 1/1000 pixel thick gets there
	if !(texels > -bound) {
		texels = -bound
	} else if texels > bound {
		texels = bound
	}
	return fixed(math.Floor(float64(texels*(1<<fixedBits)) + 0.5))
}

// axis maps target pixels back to what the filter truncates. It is exact in
// integers, so a pixel's texels do not depend on where a tile cuts the picture.
type axis struct{ start, perX, perY fixed }

// newAxis fixes the axis at a pixel, whose centre is (dx, dy) from the picture's origin.
func newAxis(perX, perY float64, firstTexel int16, x, y int16, dx, dy float64) axis {
	there := toFixed(float64(perX*dx) + float64(perY*dy) + (float64(firstTexel) + filterBias))
	a := axis{perX: toFixed(perX), perY: toFixed(perY)}
	a.start = there - a.at(int(x), int(y))
	return a
}

func (a *axis) at(x, y int) fixed { return a.start + fixed(x)*a.perX + fixed(y)*a.perY }

// inverse takes a step in the target to one in the picture.
type inverse struct{ uPerX, uPerY, vPerX, vPerY float64 }

func (w *Warp) inverse() inverse {
	if w.onlyShifts() {
		return inverse{uPerX: 1, vPerY: 1}
	}
	d := w.determinant()
	return inverse{w.VY / d, -w.VX / d, -w.UY / d, w.UX / d}
}

func (w *Warp) isUpright() bool  { return w.UY == 0 && w.VX == 0 }
func (w *Warp) onlyShifts() bool { return w.isUpright() && w.UX == 1 && w.VY == 1 }

// axes returns the picture's coordinates at each pixel. It takes the command's box.
func (w *Warp) axes(box Box) (u, v axis) {
	if w.Cut {
		box = w.Box()
	}
	n := w.inverse()
	dx, dy := float64(box.X0)+0.5-w.X, float64(box.Y0)+0.5-w.Y
	u = newAxis(n.uPerX, n.uPerY, w.U, box.X0, box.Y0, dx, dy)
	v = newAxis(n.vPerX, n.vPerY, w.V, box.X0, box.Y0, dx, dy)
	return u, v
}

// uprightBox returns what an upright warp covers of a part of its box. That is
// all of it, unless an edge is so near a pixel's centre that rounding decides.
func (w *Warp) uprightBox(part Box) Box {
	const near, exactUpTo = 1e-8, 1e6
	width := float64(w.UX * float64(w.W))
	far := w.X + width - pixelCentre
	if w.onlyShifts() || math.Abs(width) < exactUpTo && math.Abs(far-math.RoundToEven(far)) > near {
		return part
	}
	sides := newBand(w.inverse().uPerX, 0, 0, float64(w.W))
	part.X0 = max(part.X0, int16(firstPixel(sides.left+w.X)))
	part.X1 = min(part.X1, int16(firstPixel(sides.right+w.X)))
	return part
}
