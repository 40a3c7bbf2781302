package components

// Pivot is the point of an object's picture that its [Transform] places, as a
// share of the picture's width and height: {0.5, 0.5} is the centre. The object
// scales and turns about that point, and its [Pose]'s Anchor counts from there.
type Pivot struct{ X, Y float32 }

// Flip mirrors an object's picture within its own rectangle: X exchanges left
// and right, and Y top and bottom. Children are not flipped with it.
type Flip struct{ X, Y bool }

// Parent makes an object the child of another. The child's [Transform] counts from the parent's. It
// moves, scales, turns and fades with the parent, and shares its [Clip]. The camera moves the child
// if it moves the parent. The child is drawn in its own layer, at its parent's [Depth] unless it
// has one itself.
//
// A parent need not show anything. A child is not drawn while its parent is missing, or if it has
// more than [MaxAncestors] ancestors, or is its own ancestor.
type Parent struct{ Handle Handle }

// MaxAncestors is the longest line of parents that an object can have.
const MaxAncestors = 64

// Clip confines an object and its children to a rectangle of the canvas. The rectangle stays where
// it is, whatever their poses and the camera do.
type Clip Rect

// Focus makes the camera follow an object, and keep its [Transform] at the centre of the canvas. If
// several objects have one, the camera follows the highest handle that is not hidden.
//
// The view then scrolls for every object that is not [Fixed]. To scroll fewer, give the [Camera] a
// Range. The camera's own pose and channels still apply, about the centre, so use those to shake
// the view or to zoom over time.
type Focus struct {
	Zoom   float32 // 2 shows everything twice as large; 0 or less counts as 1
	Bounds Rect    // the part of the world that the view stays in, unless it is empty
}

// Fixed keeps an object and its children in place whatever the camera does. Use it for a score or a
// menu.
type Fixed struct{}

// Sampling says how a picture is filtered when it is scaled, turned or placed between pixels. The
// default is SamplingSmooth.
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
