// Package mpeg decodes MPEG-1 (ISO/IEC 11172): video with I, P and B pictures, and
// sound of Layers I and II. A file is a program stream, a bare video stream, or
// any number of those joined end to end.
//
// All arithmetic is in integers, so every processor gives the same bytes. A
// frame or a sample depends only on its number, never on what was decoded
// before, even in a damaged file. Memory does not grow with a stream's length.
//
// The decoder is a stack of layers:
//
//	part.go, timeline.go       the files that were joined, and when each plays
//	track.go                   the packets of one stream, as a run of bytes
//	picture.go, soundframe.go  those bytes, cut into pictures or sound frames
//	video.go, sound.go         which of them to decode for a given position
//	slice.go, block.go         a picture's bits to vectors and coefficients
//	motion.go, idct.go         those to planes, which frame.go turns into RGB
//
// Package mp2 turns a sound frame into samples.
package mpeg

import (
	"cmp"
	"fmt"
	"image"
	"io"
)

// Rate is a number of frames in a number of seconds.
type Rate struct {
	Frames  int64 `stored:"frames"`
	Seconds int64 `stored:"seconds"`
}

// Info describes a movie. If its parts differ, it has the size of the first, and
// the highest of their rates.
type Info struct {
	Size       image.Point `stored:"size"`
	FrameRate  Rate        `stored:"frameRate"`
	Frames     int64       `stored:"frames"`     // at least 1
	SampleRate int         `stored:"sampleRate"` // 0 if there is no sound
	Samples    int64       `stored:"samples"`    // in each channel
}

// Milliseconds returns the length of the longer of picture and sound, rounded down.
func (i Info) Milliseconds() int64 {
	length := 1000 * i.Frames * i.FrameRate.Seconds / i.FrameRate.Frames
	if i.SampleRate == 0 {
		return length
	}
	return max(length, 1000*i.Samples/int64(i.SampleRate))
}

// Movie is an open file. Any number of decoders may read it, in one goroutine.
type Movie struct {
	Info

	// Damage is the first fault that Open met, or nil. The movie plays all the same.
	Damage error

	// Largest is the size of the part that takes most memory to decode.
	Largest image.Point

	parts []*part
	clips []*clip // of all parts
}

// maxClips limits what a file of tiny parts can cost.
const maxClips = 4096

var errTooManyClips = fmt.Errorf("it is past the limit of %d joined parts", maxClips)

// Open reads a file through once, to count its frames and samples. The file
// must stay readable while the movie is in use.
func Open(file io.ReaderAt, size int64) (*Movie, error) {
	m := new(Movie)
	whole := io.NewSectionReader(file, 0, size)
	for at, count := int64(0), 0; count == 0 || at < size; count++ {
		if count == maxClips {
			m.noteDamage(errTooManyClips)
			break
		}
		end, err := m.addPart(whole, at)
		if err != nil && count == 0 {
			return nil, err
		}
		if err != nil {
			m.noteDamage(fmt.Errorf("the part from byte %d on is left out: %w", at, err))
		}
		at = end
	}
	m.layOut()
	return m, nil
}

// addPart scans the part that starts at an offset. It returns where that ends, even with an error.
func (m *Movie) addPart(file *io.SectionReader, at int64) (end int64, err error) {
	p, err := newPart(file, at)
	if err != nil {
		return file.Size(), err
	}
	if err = m.scanVideo(p); err == nil {
		m.scanSound(p)
		m.parts = append(m.parts, p)
	}
	return p.video.end, err
}

func (m *Movie) noteDamage(faults ...error) {
	m.Damage = cmp.Or(m.Damage, cmp.Or(faults...))
}
