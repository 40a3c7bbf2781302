package sound

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// A Vorbis stream starts with three headers: identity, comments and set-up.
const vorbisHeaders = 3

// maxCodebookValues is far above what encoders use, which is some ten thousands.
const maxCodebookValues = 1 << 22

// checkVorbisHeaders returns the stream's rate. It also checks the sizes for
// which the Vorbis library would take memory on trust.
func checkVorbisHeaders(headers [vorbisHeaders][]byte) (rate int64, err error) {
	var fields [vorbisHeaders]bitReader
	for i, tag := range []string{"\x01vorbis", "\x03vorbis", "\x05vorbis"} {
		var ok bool
		if fields[i].data, ok = bytes.CutPrefix(headers[i], []byte(tag)); !ok {
			return 0, errors.New("the stream is not Vorbis")
		}
	}
	identity := &fields[0]
	identity.skip(32) // the version
	if identity.read(8) == 0 {
		return 0, errors.New("the header claims no channels")
	}
	if !commentsFit(&fields[1]) {
		return 0, errors.New("the comments claim more bytes than their header holds")
	}
	if !codebooksFit(&fields[2]) {
		return 0, fmt.Errorf("the codebooks are cut short, or claim more than %d values", maxCodebookValues)
	}
	return identity.read(32), nil
}

func commentsFit(r *bitReader) bool {
	r.skip(8 * r.read(32)) // the encoder's name
	for left := r.read(32); left > 0 && r.ok(); left-- {
		r.skip(8 * r.read(32))
	}
	return r.ok()
}

func codebooksFit(r *bitReader) bool {
	budget := int64(maxCodebookValues)
	for range r.read(8) + 1 {
		r.skip(24) // the sync pattern
		dimensions, entries := r.read(16), r.read(24)
		if budget -= entries * dimensions; budget < 0 || entries*dimensions == 0 {
			return false
		}
		skipCodeLengths(r, entries)
		if lookup := r.read(4); lookup != 0 {
			values := entries * dimensions
			if lookup == 1 {
				values = int64(math.Pow(float64(entries), 1/float64(dimensions)))
			}
			r.skip(2 * 32) // the least value and the step
			valueBits := r.read(4) + 1
			r.skip(1 + values*valueBits)
		}
	}
	return r.ok()
}

func skipCodeLengths(r *bitReader, entries int64) {
	const lengthBits = 5
	if ordered := r.read(1) == 1; ordered {
		r.skip(lengthBits)
		for entries > 0 && r.ok() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(lengthBits)
		}
	}
}

// bitReader reads numbers lowest bit first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) ok() bool     { return r.at <= 8*int64(len(r.data)) }
func (r *bitReader) skip(n int64) { r.at += n }

func (r *bitReader) read(n int) (value int64) {
	for i := range n {
		if r.at/8 < int64(len(r.data)) {
			value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}
