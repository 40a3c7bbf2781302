// Package shape paints Shape components, any part of one at any scale.
//
// Each product of floats in this package is wrapped in a conversion. That stops Go
// from fusing it with an addition, which it does on only some processors.
package shape

import (
	"fmt"
	"image"
	"math"

	"example.com/maid/components"
)

const (
	farthest  = 1 << 24
	maxPoints = 4096
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{float64(p.x * k), float64(p.y * k)} }
func (p point) dot(q point) float64   { return float64(p.x*q.x) + float64(p.y*q.y) }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// View takes the point (x, y) of a shape to the point (X + x*UX + y*VX, Y + x*UY + y*VY) of a picture.
type View struct{ X, Y, UX, UY, VX, VY float64 }

// Plain returns the view in which a pixel is a texel, and a point of the shape is the picture's corner.
func Plain(corner image.Point) View {
	return View{X: float64(-corner.X), Y: float64(-corner.Y), UX: 1, VY: 1}
}

func (v *View) step(p point) point {
	return point{v.UX, v.UY}.times(p.x).plus(point{v.VX, v.VY}.times(p.y))
}
func (v *View) at(p point) point { return v.step(p).plus(point{v.X, v.Y}) }

// scale returns about the most that the view stretches anything.
func (v *View) scale() float64 { return max(point{v.UX, v.UY}.length(), point{v.VX, v.VY}.length()) }

// Inverse returns the way back. Its numbers are not finite if there is none.
func (v *View) Inverse() View {
	d := float64(v.UX*v.VY) - float64(v.UY*v.VX)
	back := View{UX: v.VY / d, UY: -v.UY / d, VX: -v.VX / d, VY: v.UX / d}
	corner := back.step(point{-v.X, -v.Y})
	back.X, back.Y = corner.x, corner.y
	return back
}

// box is a rectangle with round corners. A circle is one.
type box struct {
	centre, half point
	radius       float64
}

func (b box) isEmpty() bool { return b.half.x <= 0 || b.half.y <= 0 }

func (b box) inset(by float64) box {
	return box{b.centre, b.half.minus(point{by, by}), max(b.radius-by, 0)}
}

// figure is a shape in the terms in which it is painted: a box less a hole, or else a path.
// The zero value shows nothing.
type figure struct {
	box, hole box

	path   []point // which ends where it began, if it is a polygon's
	reach  float64 // of its stroke to either side, or 0 if it is filled
	soft   float64
	stroke float64 // from the box to the hole
}

func figureOf(s *components.Shape) figure {
	f := figure{soft: float64(s.Soft), stroke: float64(s.Stroke)}
	radius, stroked := max(float64(s.Radius), 0), s.Hollow || s.Kind == components.ShapePolyline
	switch {
	case stroked && s.Stroke <= 0:
		return figure{}
	case s.Kind == components.ShapeRectangle:
		half := point{float64(s.W), float64(s.H)}.times(0.5)
		f.box = box{half, half, min(radius, half.x, half.y)}
	case s.Kind == components.ShapeCircle:
		f.box = box{point{}, point{radius, radius}, radius}
	default:
		f.path = pathOf(s)
	}
	if stroked {
		f.hole, f.reach = f.box.inset(f.stroke), float64(f.stroke/2)
	}
	return f
}

func pathOf(s *components.Shape) []point {
	points := s.Points()
	path := make([]point, len(points), len(points)+1)
	for i, p := range points {
		path[i] = point{float64(p.X), float64(p.Y)}
	}
	if len(path) == 1 || len(path) > 1 && s.Kind == components.ShapePolygon {
		path = append(path, path[0])
	}
	return path
}

// Check refuses a shape that cannot be painted. The other functions want one that it has passed.
func Check(s *components.Shape) error {
	if s.Kind > components.ShapePolyline {
		return fmt.Errorf("there is no kind %d", s.Kind)
	}
	const limit = "is outside the limit: it must be from -16777216 to 16777216"
	fits := func(n float32) bool { return n >= -farthest && n <= farthest }
	names := [...]string{"width", "height", "radius", "stroke", "soft edge"}
	for i, n := range [...]float32{s.W, s.H, s.Radius, s.Stroke, s.Soft} {
		if !fits(n) {
			return fmt.Errorf("its %s, %v, %s", names[i], n, limit)
		}
	}
	points := s.Points()
	if len(points) > maxPoints {
		return fmt.Errorf("its %d points pass the limit of %d", len(points), maxPoints)
	}
	for i, p := range points {
		if !fits(p.X) || !fits(p.Y) {
			return fmt.Errorf("its point %d, (%v, %v), %s", i, p.X, p.Y, limit)
		}
	}
	return nil
}

// Bounds returns the pixels around a shape, which count from its object's position.
func Bounds(s *components.Shape) image.Rectangle {
	f := figureOf(s)
	least, most := f.box.centre.minus(f.box.half), f.box.centre.plus(f.box.half)
	for i, p := range f.path {
		from, to := p.minus(point{f.reach, f.reach}), p.plus(point{f.reach, f.reach})
		if i == 0 {
			least, most = from, to
		}
		least, most = point{min(least.x, from.x), min(least.y, from.y)}, point{max(most.x, to.x), max(most.y, to.y)}
	}
	if least.x >= most.x || least.y >= most.y {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(least.x)), int(math.Floor(least.y)), int(math.Ceil(most.x)), int(math.Ceil(most.y)))
}

// Level returns the view in which a slanted line runs from the corner to the right, and the
// texels around it there. It reports false for any other shape.
func Level(s *components.Shape) (_ View, bounds image.Rectangle, isSlanted bool) {
	if s.Kind != components.ShapePolyline {
		return View{}, bounds, false
	}
	f := figureOf(s)
	if len(f.path) != 2 || f.path[0].x == f.path[1].x || f.path[0].y == f.path[1].y {
		return View{}, bounds, false
	}
	along := f.path[1].minus(f.path[0])
	length := along.length()
	along = along.times(1 / length)
	v := View{UX: along.x, UY: -along.y, VX: along.y, VY: along.x}
	start, reach := v.step(f.path[0]), int(math.Ceil(f.reach))
	v.X, v.Y = -start.x, -start.y
	return v, image.Rect(0, 0, int(math.Ceil(length)), 0).Inset(-reach), true
}
