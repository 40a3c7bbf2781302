package raster

import "math"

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
}

// firstPixel returns the first pixel whose centre is not before an edge. The
// nudge settles exact ties one way, so that abutting pictures leave no gap.
func firstPixel(edge float64) int {
	const centre = 0.5 + 1.0/(1<<20)
	if !(edge > centre) { // or not a number
		return 0
	}
	if edge > MaxSide {
		return MaxSide
	}
	return MaxSide - int(MaxSide+centre-edge) // rounds up
}

func (w *Warp) determinant() float64 { return float64(w.UX*w.VY) - float64(w.UY*w.VX) }

// Box returns the box around the pixels that the picture covers, or the zero
// box if there are none.
func (w *Warp) Box() Box {
	if d := math.Abs(w.determinant()); !(d > 1e-100 && d < 1e100) {
		return Box{}
	}
	extent := func(origin, du, dv float64) (first, end int16) {
		u, v := float64(du*float64(w.W)), float64(dv*float64(w.H))
		return int16(firstPixel(origin + min(u, 0) + min(v, 0))), int16(firstPixel(origin + max(u, 0) + max(v, 0)))
	}
	var b Box
	b.X0, b.X1 = extent(w.X, w.UX, w.VX)
	b.Y0, b.Y1 = extent(w.Y, w.UY, w.VY)
	if b.Empty() {
		return Box{}
	}
	return b
}

// share returns how much of its box the picture covers.
func (w *Warp) share(box Box) float64 {
	return min(math.Abs(w.determinant())*float64(w.W)*float64(w.H)/float64(box.Area()), 1)
}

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

// unwarp is the inverse of a Warp.
type unwarp struct {
	x, y  float64
	u, v  axis
	bands [4]band
}

// invert also takes the warp's box, and where its image has texels that show.
func (n *unwarp) invert(w *Warp, box Box, shown *diamond) {
	d := w.determinant()
	ux, uy, vx, vy := w.VY/d, -w.VX/d, -w.UY/d, w.UX/d
	dx, dy := float64(box.X0)+0.5-w.X, float64(box.Y0)+0.5-w.Y
	n.x, n.y = w.X, w.Y
	n.u, n.v = newAxis(ux, uy, w.U, box.X0, box.Y0, dx, dy), newAxis(vx, vy, w.V, box.X0, box.Y0, dx, dy)
	n.bands[0], n.bands[1] = newBand(ux, uy, 0, float64(w.W)), newBand(vx, vy, 0, float64(w.H))

	const reach = 2.125 // of a filtered texel along a diagonal, with room for rounding
	sum, difference := float64(w.U)+float64(w.V)-1, float64(w.U)-float64(w.V)
	n.bands[2] = newBand(ux+vx, uy+vy, float64(shown.leastSum)-sum-reach, float64(shown.mostSum)-sum+reach)
	n.bands[3] = newBand(ux-vx, uy-vy, float64(shown.leastDifference)-difference-reach, float64(shown.mostDifference)-difference+reach)
}

// span returns the pixels of row y that the picture may show in, from x0 up to x1.
func (n *unwarp) span(y int) (x0, x1 int) {
	dy := float64(y) + 0.5 - n.y
	left, right := math.Inf(-1), math.Inf(1)
	left, right = n.bands[0].narrow(left, right, dy)
	left, right = n.bands[1].narrow(left, right, dy)
	left, right = n.bands[2].narrow(left, right, dy)
	left, right = n.bands[3].narrow(left, right, dy)
	return firstPixel(left + n.x), firstPixel(right + n.x)
}

func (b *band) narrow(left, right, dy float64) (float64, float64) {
	shift := float64(dy * b.slope)
	if other := b.left + shift; other > left {
		left = other
	}
	if other := b.right + shift; other < right {
		right = other
	}
	return left, right
}
