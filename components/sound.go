package components

import "time"

// SampleRate is how many samples of an engine's mix make a second.
const SampleRate = 44100

// Sound makes an object play a file, from the tick in which it is set. At the
// file's end the component goes, and so does an object that has nothing else, not
// even a position.
type Sound struct {
	File string // a WAVE, Ogg Vorbis, MP3 or FLAC file among the engine's files
	// VolumeDB is in decibels: 0 or more is as recorded, -6 is half the amplitude,
	// and -100 is silence.
	VolumeDB float32
	Pan      float32 // from -1, the left side alone, to 1, the right
	Loop     bool    // from the start, or as the file's tags LOOPSTART, LOOPLENGTH and LOOPEND say
	Paused   bool
	// Position is how much has played, through all the passes of a loop. Each tick
	// moves it on by the tick's real length. Change it to seek.
	Position time.Duration
}
