package components

// Parallax says how much an object scrolls with the camera. At 1 it scrolls like any other, at 0.5
// half as far, like a distant hill, and at 0 not at all. Children take their parent's Parallax
// unless they have their own. It has no effect on the camera's zoom and rotation.
type Parallax struct {
	X, Y float32
	// Rest is how far the camera has scrolled when the object is exactly at its [Transform].
	Rest Vector
}
