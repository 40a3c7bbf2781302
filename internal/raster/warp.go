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

// axis maps target pixels back to one coordinate of a warped picture.
type axis struct {
	perX, perY float64 // the coordinate's change for a step in the target
	offset     float64 // from the coordinate to what the filter truncates
	// In the row dy below the picture's origin, the coordinate is within the
	// picture from left + dy*slope to right + dy*slope, measured from the origin.
	left, right, slope float64
}

func newAxis(perX, perY float64, size int32, firstTexel int16) axis {
	// Texel centres are at 0.5, and weights are rounded to the nearest 256th.
	a := axis{perX: perX, perY: perY, offset: float64(firstTexel) - 0.5 + 1.0/512}
	if perX == 0 {
		// The edges are level, and the box already ends at them.
		a.left, a.right = math.Inf(-1), math.Inf(1)
		return a
	}
	width := float64(size) / perX
	a.left, a.right, a.slope = min(width, 0), max(width, 0), -perY/perX
	return a
}

// fixed is a texel coordinate with 24 bits of fraction, which stays within
// 1/2000 of a texel when it is stepped along the longest row.
type fixed int64

func toFixed(texels float64) fixed {
	const bound = 2 * MaxSide // beyond any picture, and safe to convert
	if !(texels > -bound) {
		texels = -bound
	} else if texels > bound {
		texels = bound
	}
	return fixed(texels * (1 << 24))
}

// at returns the coordinate at a point that is measured from the origin.
func (a *axis) at(dx, dy float64) fixed {
	return toFixed(float64(a.perX*dx) + float64(a.perY*dy) + a.offset)
}

// unwarp is the inverse of a Warp.
type unwarp struct {
	x, y   float64
	u, v   axis
	du, dv fixed
}

func (w *Warp) inverse() unwarp {
	d := w.determinant()
	n := unwarp{x: w.X, y: w.Y, u: newAxis(w.VY/d, -w.VX/d, w.W, w.U), v: newAxis(-w.UY/d, w.UX/d, w.H, w.V)}
	n.du, n.dv = toFixed(n.u.perX), toFixed(n.v.perX)
	return n
}

// span returns the pixels of row y that the picture covers, from x0 up to x1.
func (n *unwarp) span(y int) (x0, x1 int) {
	dy := float64(y) + 0.5 - n.y
	u, v := float64(dy*n.u.slope), float64(dy*n.v.slope)
	left, right := n.u.left+u, n.u.right+u
	if other := n.v.left + v; other > left {
		left = other
	}
	if other := n.v.right + v; other < right {
		right = other
	}
	return firstPixel(left + n.x), firstPixel(right + n.x)
}

// origin returns the coordinates that stepping back from the first pixel of a
// row's span would give at x = 0. They do not depend on where a tile cuts the row.
func (n *unwarp) origin(x0, y int) (u, v fixed) {
	dx, dy := float64(x0)+0.5-n.x, float64(y)+0.5-n.y
	return n.u.at(dx, dy) - fixed(x0)*n.du, n.v.at(dx, dy) - fixed(x0)*n.dv
}
