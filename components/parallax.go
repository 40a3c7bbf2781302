package components

// Parallax makes the camera's scroll move an object by a share: 1 is as any other object, 0.5
// half as far, as a distant hill does, and 0 not at all. It holds for the children that have
// none of their own. The camera zooms and turns the object like any other.
type Parallax struct {
	X, Y float32
	// Rest is the scroll at which the object is at its [Transform]. The scroll is how far
	// the point at the centre of the canvas is from where it is with no camera.
	Rest Vector
}
