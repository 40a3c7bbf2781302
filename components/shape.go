package components

import (
	"encoding/binary"
	"math"
)

// Shape makes an object show a line, a rectangle, a circle or a polygon, with smooth edges. Make
// one with [Line], [Polyline], [Rectangle], [Circle] or [Polygon]. A shape is white, so add a
// [Color] to tint or fade it. An object that also has a [Text] shows that instead.
//
// A shape's numbers are pixels from the object's [Transform], and it scales and turns about that
// point. With a [Pivot], the box around the shape is placed as a picture would be.
//
// A size of 0 or less shows nothing. The tick fails if a number is NaN or beyond ±16,777,216, or if
// there are more than 4,096 points. You can compare shapes with ==, and equal ones are painted
// once.
type Shape struct {
	Kind   ShapeKind
	Hollow bool    // only its stroke shows, as that of a polyline always does
	W, H   float32 // of a rectangle
	Radius float32 // of a circle, or of a rectangle's corners
	Stroke float32 // the width of its stroke
	Soft   float32 // how far inward its edge fades

	// A string cannot change behind the world's back, and keeps shapes comparable.
	points string
}

// ShapeKind says what a [Shape] is.
type ShapeKind uint8

// The kinds of shapes. Any other value fails the tick.
const (
	ShapeRectangle ShapeKind = iota
	ShapeCircle
	ShapePolygon
	ShapePolyline
)

// Rectangle returns a filled rectangle, with its top left corner at the object's position.
func Rectangle(w, h float32) Shape { return Shape{Kind: ShapeRectangle, W: w, H: h} }

// Circle returns a filled circle, with its centre at the object's position.
func Circle(radius float32) Shape { return Shape{Kind: ShapeCircle, Radius: radius} }

// Polygon returns a filled polygon. Its corners may run either way round, and their Z is ignored.
// If its sides cross, it is filled by the nonzero winding rule.
func Polygon(corners ...Vector) Shape { return Shape{Kind: ShapePolygon, points: pack(corners)} }

// Line returns a stroke from one point to another, with round ends.
func Line(x0, y0, x1, y1, width float32) Shape {
	return Polyline(width, Vector{X: x0, Y: y0}, Vector{X: x1, Y: y1})
}

// Polyline returns a stroke through some points, with round ends and bends.
func Polyline(width float32, points ...Vector) Shape {
	return Shape{Kind: ShapePolyline, Stroke: width, points: pack(points)}
}

// Rounded returns a rectangle with round corners. The radius is limited to half the shorter side.
// Any other shape is returned as it is.
func (s Shape) Rounded(radius float32) Shape {
	if s.Kind == ShapeRectangle {
		s.Radius = radius
	}
	return s
}

// Stroked returns the shape's outline. For a rectangle or a circle, the stroke lies inside the
// shape, which keeps its size. For a polygon, it is centred on the sides.
func (s Shape) Stroked(width float32) Shape {
	s.Hollow, s.Stroke = true, width
	return s
}

// Softened returns the shape with a fading edge, which is clear at the outline and solid width
// pixels further in. Circle(r).Softened(r) makes a light.
func (s Shape) Softened(width float32) Shape {
	s.Soft = width
	return s
}

const pointBytes = 8

// Points returns a copy of the points of a polygon, a polyline or a line.
func (s Shape) Points() []Vector {
	number := func(at int) float32 {
		return math.Float32frombits(binary.LittleEndian.Uint32([]byte(s.points[at : at+pointBytes/2])))
	}
	points := make([]Vector, len(s.points)/pointBytes)
	for i := range points {
		points[i] = Vector{X: number(i * pointBytes), Y: number(i*pointBytes + pointBytes/2)}
	}
	return points
}

func pack(points []Vector) string {
	packed := make([]byte, 0, 4*pointBytes)
	for _, p := range points {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(p.X))
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(p.Y))
	}
	return string(packed)
}
