package components

// Vector is a point, an offset or a factor for each axis. Z matters only to a rotation out of the
// plane. It does not order objects: see [Depth].
type Vector struct{ X, Y, Z float32 }

// Rect is a rectangle of texels.
type Rect struct{ X, Y, W, H int32 }

// Box is an upright rectangle of the world.
type Box struct{ X, Y, W, H float32 }

// Surface makes an object show the picture in a slot.
//
// If the slot is empty and the object has a [Color], it shows a fill, which is a plain box of that
// colour. A fill with no size at all covers the canvas. One with only a width or only a height
// shows nothing, so a bar can shrink to empty.
type Surface struct {
	Slot Slot
	// Source is the part of the picture to show, or the size of a fill. Under [SceneRules], a width or
	// height of 0 or less stands for the picture's own, so the zero value shows all of it.
	Source Rect
	// Spans stretches a fill that lacks a width or a height across the canvas, as in a script.
	Spans bool
	// Blank is set when a [Cells] channel has ended with nothing left to show.
	Blank bool
}

// Transform is an object's position. It places the picture's top-left corner, or its [Pivot].
type Transform struct{ X, Y, Z float32 }

// Rotation is a turn about an axis. Without an axis it turns clockwise, as it does about (0, 0, 1).
type Rotation struct {
	Axis    Vector
	Degrees float32
}

// Pose scales an object, then turns it, and then shifts it. Give the object a [Pivot] to scale and
// turn it about a point of its own. Without one, a sprite does both about the corner of the canvas.
//
// The zero value changes nothing, since a Scale that is all zero counts as 1. To scale an object to
// nothing, use Vector{Z: 1}.
type Pose struct {
	Anchor      Vector // the centre of scaling and turning, from the Pivot or else from the canvas's corner
	Scale       Vector // 1 is unchanged; a negative factor mirrors
	Rotation    Rotation
	Translation Vector
}

// NeutralPose returns the pose that changes nothing.
func NeutralPose() Pose { return Pose{Scale: Vector{1, 1, 1}} }

// Camera is a second pose for all objects in a range, which applies after their own. Each of its
// channels runs unless its Timing is zero. To follow an object, use [Focus].
type Camera struct {
	Range       Range
	Pose        Pose
	Anim        Anim
	ScaleTo     ScaleTo
	RotateTo    RotateTo
	TranslateTo TranslateTo
}

// Moving reports whether one of the camera's channels runs.
func (c *Camera) Moving() bool {
	return c.ScaleTo.Timing != Timing{} || c.RotateTo.Timing != Timing{} || c.TranslateTo.Timing != Timing{}
}
