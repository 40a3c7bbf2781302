package place

import (
	"image"
	"math"
)

// Each product of floats in this package is wrapped in a conversion. That stops Go
// from fusing it with an addition, which it does on only some processors.

// Placement takes the point (u, v) of a source rectangle to the point
// (X + u*UX + v*VX, Y + u*UY + v*VY) of the target.
type Placement struct{ X, Y, UX, UY, VX, VY float64 }

// OnlyShifts reports whether a texel is a pixel, the same way up.
func (p *Placement) OnlyShifts() bool { return p.UX == 1 && p.UY == 0 && p.VX == 0 && p.VY == 1 }

func (p *Placement) onlyMirrors() bool {
	return math.Abs(p.UX) == 1 && p.UY == 0 && p.VX == 0 && math.Abs(p.VY) == 1
}

// Snapping goes by way of a positive number, which the loops of a crowd need only truncate.
const (
	snapOffset = 1 << 16
	snapBias   = snapOffset + 0.5
)

// Snap returns the whole pixel on which a coordinate lands.
func Snap(x float64) float64 { return math.Floor(x+snapBias) - snapOffset }

// Filtered reports whether texels fall between pixels, and so are interpolated.
func (p *Placement) Filtered() bool {
	return !p.OnlyShifts() || p.X != math.Floor(p.X) || p.Y != math.Floor(p.Y)
}

func (p *Placement) determinant() float64 { return float64(p.UX*p.VY) - float64(p.UY*p.VX) }

// step returns how far a step in the source goes in the target.
func (p *Placement) step(u, v float64) (x, y float64) {
	return float64(u*p.UX) + float64(v*p.VX), float64(u*p.UY) + float64(v*p.VY)
}

func (p *Placement) point(u, v float64) (x, y float64) {
	x, y = p.step(u, v)
	return p.X + x, p.Y + y
}

// inverse returns the way back. Its numbers are not finite if there is none.
func (p *Placement) inverse() Placement {
	d := p.determinant()
	back := Placement{UX: p.VY / d, UY: -p.UY / d, VX: -p.VX / d, VY: p.UX / d}
	back.X, back.Y = back.step(-p.X, -p.Y)
	return back
}

// around returns the upright area around the image of one.
func (p *Placement) around(a Area) Area {
	x, y := p.point(a.X0, a.Y0)
	rightX, rightY := p.step(a.X1-a.X0, 0)
	downX, downY := p.step(0, a.Y1-a.Y0)
	a.X0, a.X1 = extend(x, x, rightX)
	a.Y0, a.Y1 = extend(y, y, rightY)
	a.X0, a.X1 = extend(a.X0, a.X1, downX)
	a.Y0, a.Y1 = extend(a.Y0, a.Y1, downY)
	return a
}

// extend moves the end of a range that a step points to. It does without min and max, which are slow for floats.
func extend(least, most, step float64) (_, _ float64) {
	switch {
	case step < 0:
		return least + step, most
	case step >= 0:
		return least, most + step
	}
	return step, step // not a number
}

// Area is an upright rectangle of points.
type Area struct{ X0, Y0, X1, Y1 float64 }

// Everywhere is the area of all points.
var Everywhere = Area{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}

// Misses reports whether two areas are known to lie apart.
func (a *Area) Misses(b Area) bool { return b.X0 > a.X1 || b.X1 < a.X0 || b.Y0 > a.Y1 || b.Y1 < a.Y0 }

// centre is the point of a pixel that decides whether a picture covers it. As in
// the rasterizer, a nudge settles exact ties.
const centre = 0.5 + 1.0/(1<<20)

// centresOf returns the area that the centres of some pixels span.
func centresOf(r image.Rectangle) Area {
	return Area{
		float64(r.Min.X) + centre, float64(r.Min.Y) + centre,
		float64(r.Max.X) - 1 + centre, float64(r.Max.Y) - 1 + centre,
	}
}

// farthest is beyond every target, and safe to compute with in 32 bits.
const farthest = 1 << 29

// AllPixels is the clip of an object that has none.
var AllPixels = image.Rect(-farthest, -farthest, farthest, farthest)

// pixels returns those whose centres are in the area.
func (a Area) pixels() image.Rectangle {
	first := func(edge float64) int { return toInt(math.Ceil(edge - centre)) }
	return image.Rectangle{image.Pt(first(a.X0), first(a.Y0)), image.Pt(first(a.X1), first(a.Y1))}
}

// toInt converts any whole number alike on all processors.
func toInt(n float64) int {
	if n > -farthest {
		return int(min(n, farthest))
	}
	return -farthest
}
