package world

import (
	"math"

	"example.com/maid/components"
)

// Go leaves zero whatever a literal does not name. So a scale that is all zero means no
// scaling, and an axis that is all zero means the usual one. A script, or a channel that
// ends there, does mean zero. It says so with a Z of -0, which equals 0 in all arithmetic.

// Meant returns a scale or an axis that is taken as it is, even if that is zero.
func Meant(v components.Vector) components.Vector {
	if v == (components.Vector{}) {
		v.Z = float32(math.Copysign(0, -1))
	}
	return v
}

// MeantRotation is [Meant] for a rotation's axis.
func MeantRotation(r components.Rotation) components.Rotation {
	if r.Degrees != 0 {
		r.Axis = Meant(r.Axis)
	}
	return r
}

func unlessUnset(v, usual components.Vector) components.Vector {
	switch {
	case v.X != 0 || v.Y != 0 || v.Z != 0:
		return v
	case math.Float32bits(v.Z) != 0:
		return components.Vector{}
	}
	return usual
}

// ScaleOf returns what a pose's scale stands for.
func ScaleOf(stored components.Vector) components.Vector {
	return unlessUnset(stored, components.Vector{X: 1, Y: 1, Z: 1})
}

// RotationOf returns what a rotation stands for. Without degrees it gets no axis, so
// that a channel which starts there turns about its target's.
func RotationOf(stored components.Rotation) components.Rotation {
	var usual components.Vector
	if stored.Degrees != 0 {
		usual.Z = 1
	}
	return components.Rotation{Axis: unlessUnset(stored.Axis, usual), Degrees: stored.Degrees}
}

// PoseOf returns what a pose stands for. The result is for reading, and not to be stored.
func PoseOf(stored components.Pose) components.Pose {
	stored.Scale, stored.Rotation = ScaleOf(stored.Scale), RotationOf(stored.Rotation)
	return stored
}

// ScaleBefore returns where a channel starts. From no scale to 1 it would do nothing, so that grows from 0.
func ScaleBefore(to, stored components.Vector) components.Vector {
	if to.X == 1 && to.Y == 1 {
		return unlessUnset(stored, components.Vector{})
	}
	return ScaleOf(stored)
}

// Spanning returns a surface as a script means it, for which either side may be left 0.
func Spanning(s components.Surface) components.Surface {
	s.Spans = (s.Source.W <= 0) != (s.Source.H <= 0)
	return s
}
