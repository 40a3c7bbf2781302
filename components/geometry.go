package components

// Vector is a point, an offset or a factor for each axis. Z takes part in
// rotations and is then dropped: it is never depth.
type Vector struct{ X, Y, Z float32 }

// Rect is a rectangle of texels.
type Rect struct{ X, Y, W, H int32 }

// Box is an upright rectangle of the world.
type Box struct{ X, Y, W, H float32 }

// Surface makes an object visible, and says what it shows.
type Surface struct {
	Slot Slot
	// Source is clipped to the slot's picture. Under [SceneRules] a side of 0 or less is the whole
	// picture's, so the zero value shows all of it. A fill covers the canvas if it has no size at
	// all. One that lacks just a width or just a height shows nothing, as an empty bar should.
	Source Rect
	// Spans makes a fill's one missing side the canvas's, as it is for a script.
	Spans bool
	// Blank is set when a [Cells] channel has ended with nothing left to show.
	Blank bool
}

// Transform is the position of an object's top-left corner.
type Transform struct{ X, Y, Z float32 }

// Rotation is a turn about an axis. Without an axis it turns clockwise, as it does about (0, 0, 1).
type Rotation struct {
	Axis    Vector
	Degrees float32
}

// Pose scales an object about Anchor, then turns it about Anchor, then shifts it. The
// zero value changes nothing, since a Scale that is all zero counts as 1. To scale an
// object to nothing, keep Z at 1.
type Pose struct {
	Anchor      Vector // a point of the target, not of the object
	Scale       Vector // 1 is unchanged; a negative factor mirrors
	Rotation    Rotation
	Translation Vector
}

// NeutralPose returns the pose that changes nothing.
func NeutralPose() Pose { return Pose{Scale: Vector{1, 1, 1}} }

// Camera is a second pose for all objects in a range, applied after their own.
// Each of its channels runs unless its Timing is zero.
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
