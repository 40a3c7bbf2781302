package sound

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// Rate is the frames in a second of the mix.
const Rate = 44100

// Frame is one moment of sound: its left sample and its right.
type Frame [2]int16

// maxRate is the most frames a second that a file may have.
const maxRate = 384_000

// clip is a sound file whose headers are good. It is decoded as it plays.
type clip struct {
	name   string
	rate   int64 // frames a second
	frames int64
	rewind func() (decoder, error)
}

// decoder fills dst with a clip's next frames, at the clip's own rate.
type decoder func(dst []Frame) error

// length returns how many frames of the mix the clip lasts.
func (c *clip) length() int64 { return (c.frames*Rate + c.rate - 1) / c.rate }

// agePrefixSize is the header that AGE's third generation puts before an Ogg stream.
const agePrefixSize = 20

// parseClip tells a sound's format from its first bytes.
func parseClip(file []byte) (c *clip, err error) {
	format := "Ogg Vorbis"
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		format = "WAVE"
		c, err = parseWAV(file)
	case bytes.HasPrefix(file, []byte(oggTag)):
		c, err = parseOgg(file, 0)
	case bytes.HasPrefix(file, []byte("AOGG")):
		c, err = parseOgg(file, agePrefixSize)
	case len(file) == 0:
		return nil, errors.New("not a sound: the file is empty")
	default:
		return nil, fmt.Errorf("not a sound: expected Ogg Vorbis or WAVE, but it starts with %+q", file[:min(len(file), 8)])
	}
	if err == nil && (c.rate < 1 || c.rate > maxRate) {
		err = fmt.Errorf("the header claims %d samples a second, not 1 to %d", c.rate, maxRate)
	}
	if err != nil {
		return nil, fmt.Errorf("bad %s sound: %w", format, err)
	}
	return c, nil
}

// toStereo makes a frame of one sample from each channel. Channels beyond two
// differ in order from format to format, so they are mixed down to one.
func toStereo(samples []int16) Frame {
	if len(samples) == 2 {
		return Frame(samples)
	}
	sum := 0
	for _, sample := range samples {
		sum += int(sample)
	}
	mean := int16(sum / len(samples))
	return Frame{mean, mean}
}

// fromFloat converts a sample between -1 and 1.
func fromFloat(sample float64) int16 {
	if math.IsNaN(sample) {
		return 0
	}
	return int16(max(math.MinInt16, min(math.MaxInt16, math.Round(sample*-math.MinInt16))))
}
