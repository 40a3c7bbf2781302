package mpeg

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"image"

	"example.com/maid/internal/asset/foreign"
)

// The codes of the video stream.
const (
	pictureCode    = 0x00
	firstSliceCode = 0x01
	lastSliceCode  = 0xaf
	sequenceCode   = 0xb3
	extensionCode  = 0xb5
)

var errMPEG2 = foreign.Unsupported("an MPEG-2 movie", foreign.Movie, "mpg")

// maxPictureSize is four times what the standard's largest buffer holds.
const maxPictureSize = 8 << 20

var frameRates = [16]Rate{
	1: {24000, 1001}, 2: {24, 1}, 3: {25, 1}, 4: {30000, 1001},
	5: {30, 1}, 6: {50, 1}, 7: {60000, 1001}, 8: {60, 1},
}

// sequence is what a sequence header says of the pictures that follow it.
type sequence struct {
	size                       image.Point
	rate                       Rate
	intraWeights, errorWeights weights
}

// macroblocks returns the columns and rows of 16x16 pixels that cover a picture.
func macroblocks(size image.Point) image.Point { return size.Add(image.Pt(15, 15)).Div(16) }

type pictureKind uint8

const (
	lostPicture      pictureKind = iota // cannot be decoded; an earlier frame stands in
	intraPicture                        // I
	predictedPicture                    // P, from the reference before it
	betweenPicture                      // B, from the references on both sides
)

// isReference reports whether later pictures are predicted from this kind.
func (k pictureKind) isReference() bool { return k == intraPicture || k == predictedPicture }

// picture is a frame as it is coded.
type picture struct {
	kind    pictureKind
	vectors [2]vectorFormat // forward and backward
	slices  []byte
	offset  int64 // in the track
}

// pictureReader cuts a video track into pictures.
type pictureReader struct {
	track    *trackReader
	parts    *bufio.Scanner
	buffer   []byte
	offset   int64 // of the next part
	bits     bitReader
	sequence sequence // its size is zero where there is no header of MPEG-1
	damage   error    // the first fault met
}

func newPictureReader(t *track) *pictureReader {
	r := &pictureReader{track: newTrackReader(t), buffer: make([]byte, 128<<10)}
	r.restart()
	return r
}

// seek moves to a picture.
func (r *pictureReader) seek(to keyPicture) {
	r.track.seek(to.offset)
	r.offset, r.sequence = to.offset, to.sequence
	r.restart()
}

func (r *pictureReader) restart() {
	r.parts = bufio.NewScanner(r.track)
	r.parts.Buffer(r.buffer, maxPictureSize)
	r.parts.Split(splitPart)
}

// splitPart ends a part where a picture or a sequence header starts.
func splitPart(data []byte, atEnd bool) (int, []byte, error) {
	for at := findStartCode(data, 1); at < len(data); at = findStartCode(data, at+1) {
		if code := data[at+3]; code == pictureCode || code == sequenceCode {
			return at, data[:at], nil
		}
	}
	if len(data) > 0 && (atEnd || len(data) >= maxPictureSize) {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// findStartCode returns where the next whole start code is, or else len(data).
func findStartCode(data []byte, from int) int {
	if from+startCodeSize <= len(data) {
		if i := bytes.Index(data[from:len(data)-1], startPrefix); i >= 0 {
			return from + i
		}
	}
	return len(data)
}

// next returns a picture that lasts until the next call, or false at the end.
func (r *pictureReader) next() (picture, bool) {
	for r.parts.Scan() {
		part, offset := r.parts.Bytes(), r.offset
		r.offset += int64(len(part))
		if len(part) < startCodeSize || !bytes.HasPrefix(part, startPrefix) {
			continue
		}
		headerEnd := findStartCode(part, startCodeSize)
		r.bits.reset(part[startCodeSize:headerEnd])
		rest := part[headerEnd:]
		switch {
		case part[3] == sequenceCode:
			r.damage = cmp.Or(r.damage, r.readSequence(rest))
		case part[3] == pictureCode && r.sequence.size.X > 0:
			p := picture{slices: rest, offset: offset}
			if !r.readHeader(&p) || len(rest) < leastPictureSize(r.sequence.size) {
				p.kind = lostPicture
			}
			return p, true
		}
	}
	return picture{}, false
}

// leastPictureSize is what it takes to skip all macroblocks, at 11 bits for 33.
// Refusing less keeps a few bytes from costing the work of a large picture.
func leastPictureSize(size image.Point) int {
	grid := macroblocks(size)
	return grid.X * grid.Y / 3 / 8
}

// readSequence takes over a sequence header, unless there is a fault in it.
func (r *pictureReader) readSequence(rest []byte) error {
	var s sequence
	s.size.X = r.bits.read(12)
	s.size.Y = r.bits.read(12)
	r.bits.skip(4) // the shape of a pixel
	s.rate = frameRates[r.bits.read(4)]
	r.bits.skip(18 + 1 + 10 + 1) // the bit rate and buffer size
	s.intraWeights = readWeights(&r.bits, &defaultIntraWeights)
	s.errorWeights = readWeights(&r.bits, &defaultErrorWeights)
	switch {
	case r.bits.overrun() || s.size.X == 0 || s.size.Y == 0 || s.rate.Frames == 0:
		return errors.New("a sequence header is damaged")
	case len(rest) > 0 && rest[3] == extensionCode:
		r.sequence = sequence{} // so its pictures are passed over
		return errMPEG2
	}
	r.sequence = s
	return nil
}

func (r *pictureReader) readHeader(p *picture) (ok bool) {
	r.bits.skip(10) // its place in the order of showing, which the kinds tell as well
	p.kind = pictureKind(r.bits.read(3))
	r.bits.skip(16) // how long to fill the buffer
	if p.kind < intraPicture || p.kind > betweenPicture {
		return false
	}
	for i := range p.kind - intraPicture { // none, forward, or both
		p.vectors[i].wholePixels = r.bits.flag()
		p.vectors[i].fineBits = r.bits.read(3) - 1
		if p.vectors[i].fineBits < 0 {
			return false
		}
	}
	return !r.bits.overrun()
}
