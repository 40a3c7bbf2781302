package savefile

import (
	"encoding/binary"
	"math"
)

// Vector is x, y and z.
type Vector struct{ X, Y, Z float32 }

// Matrix is four rows of four, for row vectors.
type Matrix [16]float32

// Identity is the matrix that changes nothing.
var Identity = Matrix{0: 1, 5: 1, 10: 1, 15: 1}

// ScaleMatrix returns the matrix for a factor on each axis.
func ScaleMatrix(v Vector) Matrix { return Matrix{0: v.X, 5: v.Y, 10: v.Z, 15: 1} }

// Scale is the reverse of ScaleMatrix.
func (m Matrix) Scale() Vector { return Vector{m[0], m[5], m[10]} }

// TranslationMatrix returns the matrix for an offset.
func TranslationMatrix(v Vector) Matrix {
	m := Identity
	m[12], m[13], m[14] = v.X, v.Y, v.Z
	return m
}

// Translation is the reverse of TranslationMatrix.
func (m Matrix) Translation() Vector { return Vector{m[12], m[13], m[14]} }

// RotationMatrix returns the matrix for a turn. An axis of no length does not turn.
func RotationMatrix(axis Vector, degrees float32) Matrix {
	x, y, z := float64(axis.X), float64(axis.Y), float64(axis.Z)
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return Identity
	}
	k := [3]float64{x / length, y / length, z / length}
	crossed := [3][3]float64{{0, k[2], -k[1]}, {-k[2], 0, k[0]}, {k[1], -k[0], 0}}
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	m := Identity
	for row := range k {
		for column := range k {
			at := 4*row + column
			m[at] = float32(float64(m[at])*cos + crossed[row][column]*sin + k[row]*k[column]*(1-cos))
		}
	}
	return m
}

// The bits of an object's Flags.
const (
	Visible = 1 << iota
	HasOneShot
	HasLoop
)

// PerChannel holds a time in milliseconds for each kind of animation.
type PerChannel struct{ Color, Scale, Rotation, Translation, Cell int32 }

// Object is a graphics object, field by field as it is stored. A start of 0 is not set.
type Object struct {
	Flags                    uint32
	Slot                     int32
	Left, Top, Right, Bottom int32
	Anchor, Position         Vector
	Mode                     int32

	Start                      int32
	Delays, Durations          PerChannel // a channel with a duration is armed
	Color, ToColor             uint32
	Posed                      uint32 // 1 once it was scaled, turned or shifted
	Scale, ToScale             Matrix
	Rotation, ToRotation       Matrix
	Translation, ToTranslation Matrix
	Axis, ToAxis               Vector
	Degrees, ToDegrees         float32

	LoopStarts, LoopPeriods       PerChannel
	CellFlags, Cells, CellColumns int32
	LoopColor                     uint32
	LoopAxis                      Vector
	LoopScale, LoopTranslation    Matrix
	Control                       uint32
}

// NewObject returns an object on which nothing was set.
func NewObject() Object {
	const white = 0xffffffff
	return Object{
		Color: white, ToColor: white, LoopColor: white,
		Scale: Identity, ToScale: Identity, LoopScale: Identity,
		Rotation: Identity, ToRotation: Identity,
		Translation: Identity, ToTranslation: Identity, LoopTranslation: Identity,
	}
}

// NamedObject is an object with its handle.
type NamedObject struct {
	Handle int32
	Object
}

// Camera is the pose of a range of handles.
type Camera struct {
	First, Count int32
	Object
}

// MaxObjects is about as many as fit into MaxSize.
const MaxObjects = 80_000

// objectSize is in bytes. Later games add the rotation as it was last drawn.
func (g Game) objectSize() int {
	if g.Version >= withFloats {
		return binary.Size(Object{}) + 4*wordSize
	}
	return binary.Size(Object{})
}

// objectStep is the distance between stored objects, which leaves a word for each byte.
func objectStep(size int) int { return wordSize * (1 + size) }

func (g Game) putObjects(data []byte, objects []NamedObject, camera *Camera) []byte {
	data = put(data, g.objectSize(), len(objects))
	for i := range objects {
		end := len(data) + objectStep(g.objectSize())
		data = padded(put(data, &objects[i]), end)
	}
	return put(data, camera)
}

func readObjects(r *reader) (objects []NamedObject, camera Camera) {
	size, count := r.word(), r.word()
	if size < uint32(binary.Size(Object{})) || size > MaxSize {
		r.fail("an object cannot have %d bytes", size)
	}
	step := objectStep(int(size))
	if !r.holds(count, step) {
		return nil, camera
	}
	objects = make([]NamedObject, count)
	for i := range objects {
		end := r.at + step
		r.read(&objects[i])
		r.at = end
	}
	r.read(&camera)
	return objects, camera
}
