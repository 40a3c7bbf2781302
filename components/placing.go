package components

// Pivot is the point of an object's picture that its [Transform] places, as a
// share of the picture's width and height: {0.5, 0.5} is the centre. The object
// scales and turns about that point, and its [Pose]'s Anchor counts from there.
type Pivot struct{ X, Y float32 }

// Flip mirrors an object's picture within its own rectangle: X exchanges left
// and right, and Y top and bottom. Children are not flipped with it.
type Flip struct{ X, Y bool }

// Parent makes an object the child of another. The child's [Transform] counts
// from the parent's, and it moves, scales, turns and fades with the parent. It
// shares the parent's [Clip], and the camera moves it only if it moves the parent.
// It is drawn in its own layer, at its parent's [Depth] unless it has one itself.
//
// A parent need not be visible. A child is not drawn while its parent is missing,
// or if it has more than [MaxAncestors], as one that descends from itself does.
type Parent struct{ Handle Handle }

// MaxAncestors is the longest line of parents that an object can have.
const MaxAncestors = 64

// Clip is the only pixels that an object and its children are drawn on. It stays
// where it is on the canvas, whatever their poses and the camera do.
type Clip Rect

// Focus makes the camera follow an object, and keep its [Transform] at the centre
// of the canvas. If several objects have one, the highest that is not hidden counts.
//
// The camera then moves every object that is not [Fixed], unless its Range names
// fewer. Its own pose and channels still apply, about the centre, which is how to
// shake it or to zoom over time.
type Focus struct {
	Zoom   float32 // 2 shows everything twice as large; 0 or less counts as 1
	Bounds Rect    // the part of the world that the view stays in, unless it is empty
}

// Fixed keeps an object and its children in place whatever the camera does, as a
// score or a menu wants.
type Fixed struct{}

// Sampling says how an object that is scaled, turned or between pixels finds each
// pixel's colour. One without this component is smooth.
type Sampling uint8

// The ways to sample. Any other value acts as SamplingSmooth.
const (
	// SamplingSmooth mixes the four nearest texels, even from beyond the source rectangle.
	SamplingSmooth Sampling = iota
	// SamplingNearest takes the one nearest texel, which keeps pixel art sharp.
	SamplingNearest
	// SamplingClamped is smooth within the source rectangle, so that a cell of an
	// atlas takes nothing from its neighbours.
	SamplingClamped
	// SamplingAveraged is clamped, and averages the texels that shrink into one
	// pixel, so that a small copy does not sparkle.
	SamplingAveraged
)
