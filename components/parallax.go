package components

// Parallax makes the camera move an object less or more than others.
type Parallax struct{ X, Y float32 }
