package program

// Wipe is the way in which the edge between two scenes moves.
type Wipe uint8

// The ways.
const (
	NoWipe Wipe = iota
	WipeLeft
	WipeRight
	WipeUp
	WipeDown
)
