package components

import (
	"encoding/binary"
	"time"
)

// SampleRate is how many samples of an engine's mix make a second.
const SampleRate = 44100

// Sound makes an object play a file, from the tick in which it is set. At the
// file's end the component goes, and so does an object that has nothing else, not
// even a position.
type Sound struct {
	File string // a WAVE, Ogg Vorbis, Ogg Opus, MP3 or FLAC file among the engine's files
	// Samples play in place of a file, unless there are none.
	Samples Samples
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

// Samples is a sound that a program has made, at [SampleRate]. It never changes, and a copy costs nothing.
type Samples struct{ pcm string }

const sampleBytes = 4

// NewSamples returns a copy of some samples, each of which is left and right.
func NewSamples(samples [][2]int16) Samples {
	pcm := make([]byte, 0, sampleBytes*len(samples))
	for _, s := range samples {
		pcm = binary.LittleEndian.AppendUint32(pcm, uint32(uint16(s[0]))|uint32(s[1])<<16)
	}
	return Samples{string(pcm)}
}

// Len returns their number.
func (s Samples) Len() int { return len(s.pcm) / sampleBytes }

// At returns one of them.
func (s Samples) At(i int) [2]int16 {
	both := binary.LittleEndian.Uint32([]byte(s.pcm[sampleBytes*i:][:sampleBytes]))
	return [2]int16{int16(both), int16(both >> 16)}
}
