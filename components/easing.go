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
	EaseOutCubic         // ends so
	EaseInOutCubic       // does both
	EaseInBack           // draws back by a tenth before it starts
	EaseOutBack          // overshoots by a tenth, and returns
	EaseOutBounce        // bounces on the target, like a dropped ball
)

// Easing gives a curve to each of an object's channels, one-shot and looping
// alike. It stays when they end. The world's resource of this type does the same
// for the camera.
type Easing struct{ Color, Scale, Rotation, Translation Curve }
