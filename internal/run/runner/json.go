package runner

import (
	"math"

	"example.com/maid/components"
)

// ObjectJSON is an object as "maid inspect --json" prints it.
type ObjectJSON struct {
	Handle    components.Handle `json:"handle"`
	Slot      components.Slot   `json:"slot"`
	Colorkey  *string           `json:"colorkey"`
	Alpha     uint8             `json:"alpha"`
	Tint      string            `json:"tint"`
	Blend     string            `json:"blend"`
	Fill      bool              `json:"fill"`
	Source    [4]int32          `json:"source"`
	X         float64           `json:"x"`
	Y         float64           `json:"y"`
	Transform TransformJSON     `json:"transform"`
	Channels  []Channel         `json:"channels"`
	File      string            `json:"file"`
	Line      int               `json:"line"`
	Offset    int32             `json:"offset"`
	Pixel     string            `json:"pixel,omitempty"`
}

// TransformJSON is its place.
type TransformJSON struct {
	Position    [3]float32 `json:"position"`
	Anchor      [3]float32 `json:"anchor"`
	Scale       [3]float32 `json:"scale"`
	Axis        [3]float32 `json:"axis"`
	Degrees     float32    `json:"degrees"`
	Translation [3]float32 `json:"translation"`
	Matrix      [6]float64 `json:"matrix"`
	Filtered    bool       `json:"filtered"`
}

// JSON returns the object in that form.
func (o Object) JSON() ObjectJSON {
	triple := func(v components.Vector) [3]float32 { return [3]float32{finite(v.X), finite(v.Y), finite(v.Z)} }
	at, pose := o.Place, o.Pose
	d := ObjectJSON{
		Handle: o.Handle, Slot: o.Slot, Alpha: o.Alpha, Tint: o.Tint.String(), Blend: o.Blend.String(), Fill: o.Fill,
		Source: [4]int32{o.Source.X, o.Source.Y, o.Source.W, o.Source.H}, X: finite(at.X), Y: finite(at.Y),
		Transform: TransformJSON{
			Position: triple(components.Vector(o.Position)), Anchor: triple(pose.Anchor), Scale: triple(pose.Scale),
			Axis: triple(pose.Rotation.Axis), Degrees: finite(pose.Rotation.Degrees),
			Translation: triple(pose.Translation),
			Matrix: [6]float64{
				finite(at.UX), finite(at.UY), finite(at.VX), finite(at.VY), finite(at.X), finite(at.Y),
			},
			Filtered: at.Filtered(),
		},
		Channels: append([]Channel{}, o.Channels...), File: o.BoundAt.File, Line: o.BoundAt.Line,
		Offset: o.BoundAt.Offset,
	}
	if o.Colorkey >= 0 {
		d.Colorkey = new(o.Colorkey.String())
	}
	if o.After != nil {
		d.Pixel = o.After.String()
	}
	return d
}

// finite returns 0 for the numbers that JSON lacks, and for -0.
func finite[T float32 | float64](x T) T {
	if x == 0 || math.IsInf(float64(x), 0) || math.IsNaN(float64(x)) {
		return 0
	}
	return x
}
