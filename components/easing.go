package components

// Curve is the pace at which a channel goes from its start to its target. Curves
// are polynomials in whole numbers, so they are the same on every processor.
type Curve uint8

// The curves. Any other value acts as Linear.
const (
	Linear         Curve = iota
	EaseIn               // starts slowly: t²
	EaseOut              // ends slowly
	EaseInOut            // does both
	EaseInCubic          // starts more slowly still: t³
	EaseOutCubic         // ends more slowly still
	EaseInOutCubic       // does both
	EaseInBack           // draws back by a tenth before it starts
	EaseOutBack          // overshoots by a tenth, and returns
	EaseOutBounce        // bounces on the target, like a dropped ball
)

// Easing gives a curve to each of an object's channels, both one-shot and looping. It stays when
// they end. To ease the camera, set the world's resource of this type.
type Easing struct{ Color, Scale, Rotation, Translation Curve }
