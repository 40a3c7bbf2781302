package components

import "image"

// Finger tells one finger on the screen from the others. It keeps its number until it is lifted.
type Finger uint8

// Touch is a finger on the screen, from the tick in which it comes down to the one in which it is lifted.
// A quick tap has both Began and Ended.
type Touch struct {
	Finger Finger
	At     image.Point // in canvas pixels; it may lie outside the canvas
	Start  image.Point // where it came down
	Began  bool        // in this tick
	Ended  bool        // in this tick
}
