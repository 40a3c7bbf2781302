// Package audio reads sound files: Ogg Vorbis, Ogg Opus, WAVE, MP3, MP2 and FLAC.
//
// Parse finds a file's blocks without decoding them, and a Reader decodes the
// ones that it is asked for. A block's samples never depend on what was read
// before, so a Reader can be dropped and made anew at any place in a sound.
package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/asset/foreign"
)

// Sample is one moment of sound: its left side and its right.
type Sample = [2]int16

// Limits on files.
const (
	maxRate   = 384_000 // samples a second
	maxBlocks = 1 << 22 // about a day of music
	maxParts  = 1 << 10 // streams that follow each other in one file
)

var (
	le, be = binary.LittleEndian, binary.BigEndian

	errTooLong    = fmt.Errorf("it is past the limit of %d blocks or %d streams", maxBlocks, maxParts)
	errNoChannels = errors.New("the header claims no channels")
)

// File is a sound whose headers are good. It never changes, so readers may share it.
type File struct {
	rate   int64 // samples a second
	length int64
	// bounds holds the place at which each block starts, and then where the last
	// ends. Samples before 0 and from length on are an encoder's padding.
	bounds     []int64
	newDecoder func() decoder
	loss       error // why some of the sound is missing, as from a file that is cut short

	loop        span // as its tags give it. An end of 0 is the sound's
	loopProblem error
}

func endsEarly(cause error) error { return fmt.Errorf("the sound ends early: %w", cause) }

// decoder fills dst, which is silent and has the block's length, with a block's samples.
type decoder func(block int, dst []Sample) error

// Length returns how many samples the clip lasts at some rate.
func (c *File) Length(rate int64) int64 { return (c.length*rate + c.rate - 1) / c.rate }

// trim sets the bounds and the length so that only some of the blocks' samples are heard.
func (c *File) trim(bounds []int64, heard span) {
	for _, bound := range bounds {
		c.bounds = append(c.bounds, bound-heard.start)
	}
	c.length = max(0, heard.end-heard.start)
}

// agePrefixSize is the header that AGE's third generation puts before an Ogg stream.
const agePrefixSize = 20

// Parse tells a sound's format from its first bytes. The clip keeps the file.
func Parse(file []byte) (c *File, err error) {
	start := skipID3(file, 0)
	startsWith := func(tag string) bool { return bytes.HasPrefix(file[start:], []byte(tag)) }
	var format string
	switch {
	case isWAV(file[start:]):
		format = "WAVE"
		c, err = parseWAV(file[start:])
	case startsWith(oggTag):
		c, format, err = parseOgg(file, start)
	case startsWith("AOGG"):
		c, format, err = parseOgg(file, start+agePrefixSize)
	case startsWith(flacTag):
		format = "FLAC"
		c, err = parseFLAC(file, start)
	case isMP2(file[start:]):
		format = "MP2"
		c, err = parseMP2(file[start:])
	case hasFreeBitRate(file[start:]):
		return nil, foreign.NeedsCommand("an MP3 sound with a free bit rate", "mpg123 -w out.wav in.mp3")
	case isMP3(file, start):
		format = "MP3"
		c, err = parseMP3(file)
	default:
		return nil, foreign.Refuse(file[start:], foreign.Sound)
	}
	if refused, is := errors.AsType[refusal](err); is {
		return nil, refused
	}
	if err != nil {
		return nil, fmt.Errorf("bad %s sound: %w", format, err)
	}
	return c, nil
}

// refusal is the error for a file that is not damaged, but of a kind that cannot be played.
type refusal struct{ error }

// unsupported names such a kind, and tells how to convert a file with its usual ending.
func unsupported(what, ending string) error {
	return refusal{foreign.Unsupported(what, foreign.Sound, ending)}
}

// skipID3 returns the offset after any ID3v2 tags, which taggers put before every format.
func skipID3(file []byte, at int) int {
	const headerSize, flagsAt, sizeAt, footerFlag = 10, 5, 6, 0x10
	for len(file)-at >= headerSize && string(file[at:at+3]) == "ID3" {
		size := 0
		for _, digit := range file[at+sizeAt : at+headerSize] {
			size = size<<7 | int(digit&0x7f)
		}
		if file[at+flagsAt]&footerFlag != 0 {
			size += headerSize
		}
		at = min(at+headerSize+size, len(file))
	}
	return at
}

func checkRate(rate int64) error {
	if rate < 1 || rate > maxRate {
		return fmt.Errorf("the header claims %d samples a second, not 1 to %d", rate, maxRate)
	}
	return nil
}

// plainBlock is the samples in a block of a format that has no blocks of its own.
const plainBlock = 4096

// evenBounds cuts the samples from first up to end into blocks of one size.
func evenBounds(first, end, size int64) (bounds []int64) {
	for at := first; at < end; at += size {
		bounds = append(bounds, at)
	}
	return append(bounds, end)
}

// stretchAt returns which of some stretches holds a place, given their rising starts.
func stretchAt[T int | int64](starts []T, place T) int {
	next, _ := slices.BinarySearch(starts, place+1)
	return next - 1
}

// containPanic turns a panic into an error: the decoding libraries index their
// tables with numbers from the file, unchecked.
func containPanic(err *error) {
	if recover() != nil {
		*err = errors.New("the data is damaged")
	}
}

// FromFunc returns a clip whose samples come from elsewhere, such as a movie.
// For one position, read must always give the same.
func FromFunc(rate, length int64, read func(dst []Sample, position int64) error) *File {
	decode := func(block int, dst []Sample) error { return read(dst, int64(block)*plainBlock) }
	return &File{
		rate: rate, length: length, bounds: evenBounds(0, length, plainBlock),
		newDecoder: func() decoder { return decode },
	}
}
