package place

import (
	"math"

	"example.com/maid/components"
)

type vec struct{ x, y, z float64 }

func vecOf(v components.Vector) vec { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }

func (a vec) plus(b vec) vec  { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a vec) times(b vec) vec {
	return vec{float64(a.x * b.x), float64(a.y * b.y), float64(a.z * b.z)}
}

func (a vec) scaled(k float64) vec { return a.times(vec{k, k, k}) }

func (a vec) dot(b vec) float64 {
	p := a.times(b)
	return p.x + p.y + p.z
}

func (a vec) cross(b vec) vec {
	return vec{a.y, a.z, a.x}.times(vec{b.z, b.x, b.y}).minus(vec{a.z, a.x, a.y}.times(vec{b.y, b.z, b.x}))
}

// plane is where a picture lies: its corner, and the steps of one texel.
type plane struct{ corner, right, down vec }

func planeAt(x, y float64) plane { return plane{vec{x, y, 0}, vec{1, 0, 0}, vec{0, 1, 0}} }

// flat drops the depth.
func (p *plane) flat() Placement {
	return Placement{p.corner.x, p.corner.y, p.right.x, p.right.y, p.down.x, p.down.y}
}

// move scales, turns and shifts the plane, about the origin.
func (p *plane) move(scale components.Vector, turn components.Rotation, shift vec) {
	if scale != neutralPose.Scale {
		s := vecOf(scale)
		p.corner, p.right, p.down = p.corner.times(s), p.right.times(s), p.down.times(s)
	}
	if turn.Degrees != 0 && turn.Axis != (components.Vector{}) {
		p.turn(vecOf(turn.Axis), float64(turn.Degrees))
	}
	p.corner = p.corner.plus(shift)
}

func (p *plane) turn(axis vec, degrees float64) {
	length := math.Sqrt(axis.dot(axis))
	k := vec{axis.x / length, axis.y / length, axis.z / length}
	sin, cos := Sincos(degrees)
	turned := func(v vec) vec {
		return v.scaled(cos).plus(k.cross(v).scaled(sin)).plus(k.scaled(float64(k.dot(v) * (1 - cos))))
	}
	p.corner, p.right, p.down = turned(p.corner), turned(p.right), turned(p.down)
}

// Sincos stands in for math.Sincos, whose last bits depend on the processor. It
// is exact at right angles.
func Sincos(degrees float64) (sin, cos float64) {
	if !(math.Abs(degrees) < 1e6) {
		degrees = math.Mod(degrees, 360)
	}
	quarters := math.Floor(degrees/90 + 0.5)
	x := float64((degrees - float64(90*quarters)) * (math.Pi / 180))
	square := float64(x * x)
	sin, cos = 1, 1
	for _, term := range taylor {
		sin = 1 - float64(sin*float64(square*term.sin))
		cos = 1 - float64(cos*float64(square*term.cos))
	}
	sin = float64(sin * x)
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// taylor holds the ratio of each term of the two series to the one before, the
// last first. Up to 45 degrees, the terms that are left out are below 1e-12.
var taylor = [...]struct{ sin, cos float64 }{
	{1.0 / 156, 1.0 / 132}, {1.0 / 110, 1.0 / 90}, {1.0 / 72, 1.0 / 56},
	{1.0 / 42, 1.0 / 30}, {1.0 / 20, 1.0 / 12}, {1.0 / 6, 1.0 / 2},
}
