package components

import "time"

// Movie plays a file into the slot that its object's [Surface] names. It starts in the tick in
// which you set it. The slot gets the movie's size, and other objects may show it too. When the
// movie ends, the component is removed and the slot keeps the last frame.
type Movie struct {
	File string // an MPEG-1 file among the engine's files

	// The rest is as for a [Sound].
	VolumeDB float32
	Loop     bool
	Paused   bool
	Position time.Duration

	Shown int64 // set by the engine: the number of the frame in the slot, from 1 on
}
