// Package mpeg decodes MPEG-1 program streams (ISO/IEC 11172): video with I, P
// and B pictures, and sound of Layers I and II.
//
// All arithmetic is in integers, so every processor gives the same bytes. A
// frame or a sample depends only on its number, never on what was decoded
// before, even in a damaged file. Time stamps are ignored. Memory does not grow
// with a movie's length.
//
// The decoder is a stack of layers:
//
//	track.go                   the packets of one stream, as a run of bytes
//	picture.go, soundframe.go  those bytes, cut into pictures or sound frames
//	video.go, sound.go         which of them to decode for a given position
//	slice.go, block.go         a picture's bits to vectors and coefficients
//	motion.go, idct.go         those to planes, which frame.go turns into RGB
//	layers.go, synthesis.go    a sound frame's bits to subbands, and to samples
package mpeg

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"io"
)

// Rate is a number of frames in a number of seconds.
type Rate struct {
	Frames  int64 `stored:"frames"`
	Seconds int64 `stored:"seconds"`
}

// Info describes a movie.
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

	video, sound track
	keyPictures  index[keyPicture] // by frame number
	soundFrames  index[int64]      // offsets in the track, by frame number
	soundFormat  soundFormat
}

// Open reads a file through once, to count its frames and samples. The file
// must stay readable while the movie is in use.
func Open(file io.ReaderAt, size int64) (*Movie, error) {
	whole := io.NewSectionReader(file, 0, size)
	if err := checkSignature(whole); err != nil {
		return nil, err
	}
	m := &Movie{
		video: track{file: whole, firstID: firstVideoID, lastID: lastVideoID},
		sound: track{file: whole, firstID: firstSoundID, lastID: lastSoundID},
	}
	if err := m.scanVideo(); err != nil {
		return nil, err
	}
	m.scanSound()
	return m, nil
}

func checkSignature(file io.ReaderAt) error {
	head := make([]byte, 5)
	if _, err := file.ReadAt(head, 0); err != nil && err != io.EOF {
		return err
	}
	switch {
	case !bytes.HasPrefix(head, startPrefix) || head[3] != packCode:
		return errors.New("not an MPEG program stream")
	case head[4]>>6 == 1:
		return errors.New("an MPEG-2 stream: only MPEG-1 can be played")
	}
	return nil
}

func (m *Movie) noteDamage(faults ...error) {
	m.Damage = cmp.Or(m.Damage, cmp.Or(faults...))
}
