package mpeg

import (
	"bufio"
	"errors"

	"example.com/maid/internal/asset/mp2"
)

const maxSoundFrameSize = 2 << 10

var errSoundDamaged = errors.New("the sound is damaged")

// soundReader cuts a sound track into frames, and steps over all else.
type soundReader struct {
	track  *trackReader
	in     *bufio.Reader
	format mp2.Format // zero until the first frame
	offset int64      // of what in gives next
	damage error
}

func newSoundReader(t *track, format mp2.Format) *soundReader {
	r := &soundReader{track: newTrackReader(t), format: format}
	r.in = bufio.NewReaderSize(r.track, 8*maxSoundFrameSize)
	return r
}

func (r *soundReader) seek(offset int64) {
	r.track.seek(offset)
	r.in.Reset(r.track)
	r.offset = offset
}

// next returns a frame that lasts until the next call, or nil at the end.
func (r *soundReader) next() (mp2.Header, []byte) {
	for {
		data, _ := r.in.Peek(3 * maxSoundFrameSize) // it is shorter near the end
		if len(data) == 0 {
			return mp2.Header{}, nil
		}
		h, ok := mp2.ParseHeader(data)
		if ok && r.format == (mp2.Format{}) && mp2.StartsRun(data, h.Format) {
			r.format = h.Format
		}
		if ok && h.Format == r.format && h.Size <= len(data) {
			r.discard(h.Size)
			return h, data[:h.Size]
		}
		if data[0] != 0 { // zeros are padding
			r.damage = errSoundDamaged
		}
		r.discard(1)
	}
}

func (r *soundReader) discard(n int) {
	_, _ = r.in.Discard(n) // they are in the buffer
	r.offset += int64(n)
}
