package components

import (
	"encoding/binary"
	"time"
)

// SampleRate is the number of samples in a second of an engine's sound.
const SampleRate = 44100

// Sound plays a file, starting in the tick in which you set it. When the sound ends, the component
// is removed. The object is erased too, unless it has another component or a position.
type Sound struct {
	File string // a WAVE, Ogg Vorbis, Ogg Opus, MP3 or FLAC file among the engine's files
	// Samples, if there are any, play in place of a file.
	Samples Samples
	// VolumeDB is in decibels: 0 or more is as recorded, -6 is half the amplitude,
	// and -100 is silence.
	VolumeDB float32
	Pan      float32 // from -1, the left side alone, to 1, the right
	Loop     bool    // from the start, or as the file's tags LOOPSTART, LOOPLENGTH and LOOPEND say
	Paused   bool
	// Position is how long the sound has played, counting every pass of a loop. Each tick moves it on,
	// whatever the world's speed. Change it to seek.
	Position time.Duration
}

// Samples is a sound that a program has made, at [SampleRate]. It never changes, and a copy costs nothing.
type Samples struct{ pcm string }

const sampleBytes = 4

// NewSamples makes a sound from a copy of some samples. Each is a pair of left and right.
func NewSamples(samples [][2]int16) Samples {
	pcm := make([]byte, 0, sampleBytes*len(samples))
	for _, s := range samples {
		pcm = binary.LittleEndian.AppendUint32(pcm, uint32(uint16(s[0]))|uint32(s[1])<<16)
	}
	return Samples{string(pcm)}
}

// Len returns the number of samples.
func (s Samples) Len() int { return len(s.pcm) / sampleBytes }

// At returns sample i, as left and right.
func (s Samples) At(i int) [2]int16 {
	both := binary.LittleEndian.Uint32([]byte(s.pcm[sampleBytes*i:][:sampleBytes]))
	return [2]int16{int16(both), int16(both >> 16)}
}
