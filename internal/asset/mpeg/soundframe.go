package mpeg

import (
	"bufio"
	"encoding/binary"
	"errors"
)

const (
	soundHeaderSize   = 4
	maxSoundFrameSize = 2 << 10
	subbands          = 32
)

// soundFormat is what all frames of a track have in common.
type soundFormat struct {
	layer int
	rate  int
}

// isHalfRate reports whether the rate is one that MPEG-2 added. Encoders put such
// sound into MPEG-1 files without a word.
func (f soundFormat) isHalfRate() bool { return f.rate < 32000 }

// samples returns the length of a frame.
func (f soundFormat) samples() int64 {
	if f.layer == 1 {
		return 384
	}
	return 1152
}

type soundHeader struct {
	soundFormat
	kilobits   int // a second
	size       int // of the whole frame, in bytes
	hasCRC     bool
	channels   int
	sharedFrom int // from this subband on, the channels differ only in loudness
}

var (
	sampleRates = [4]int{44100, 48000, 32000}

	// The bit rates of Layers I and II.
	fullRateKilobits = [2][16]int{
		{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
		{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
	}
	halfRateKilobits = [2][16]int{
		{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
		{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
	}
)

// parseSoundHeader reports whether data starts with a header of Layer I or II.
func parseSoundHeader(data []byte) (h soundHeader, ok bool) {
	if len(data) < soundHeaderSize {
		return h, false
	}
	word := binary.BigEndian.Uint32(data)
	field := func(shift, bits int) int { return int(word >> shift & (1<<bits - 1)) }
	h.layer = 4 - field(17, 2)
	if field(20, 12) != 0xfff || h.layer > 2 {
		return h, false
	}
	h.hasCRC = field(16, 1) == 0
	h.rate = sampleRates[field(10, 2)]
	h.kilobits = fullRateKilobits[h.layer-1][field(12, 4)]
	if field(19, 1) == 0 {
		h.rate /= 2
		h.kilobits = halfRateKilobits[h.layer-1][field(12, 4)]
	}
	if h.rate == 0 || h.kilobits == 0 {
		return h, false
	}
	padding := field(9, 1)
	h.size = 144000*h.kilobits/h.rate + padding
	if h.layer == 1 {
		h.size = 4 * (12000*h.kilobits/h.rate + padding)
	}
	const jointStereo, mono = 1, 3
	h.channels, h.sharedFrom = 2, subbands
	switch field(6, 2) {
	case jointStereo:
		h.sharedFrom = 4 + 4*field(4, 2)
	case mono:
		h.channels = 1
	}
	return h, true
}

var errSoundDamaged = errors.New("the sound is damaged")

// soundReader cuts a sound track into frames, and steps over all else.
type soundReader struct {
	track  *trackReader
	in     *bufio.Reader
	format soundFormat // zero until the first frame
	offset int64       // of what in gives next
	damage error
}

func newSoundReader(t *track, format soundFormat) *soundReader {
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
func (r *soundReader) next() (soundHeader, []byte) {
	for {
		data, _ := r.in.Peek(3 * maxSoundFrameSize) // it is shorter near the end
		if len(data) == 0 {
			return soundHeader{}, nil
		}
		h, ok := parseSoundHeader(data)
		if ok && r.format == (soundFormat{}) && startsRun(data, h.soundFormat) {
			r.format = h.soundFormat
		}
		if ok && h.soundFormat == r.format && h.size <= len(data) {
			r.discard(h.size)
			return h, data[:h.size]
		}
		if data[0] != 0 { // zeros are padding
			r.damage = errSoundDamaged
		}
		r.discard(1)
	}
}

// startsRun reports whether three frames follow each other, or all that there is
// room for. Other data often looks like one header by chance.
func startsRun(data []byte, format soundFormat) bool {
	for i := 0; i < 3 && len(data) >= soundHeaderSize; i++ {
		h, ok := parseSoundHeader(data)
		if !ok || h.soundFormat != format || i == 0 && h.size > len(data) {
			return false
		}
		data = data[min(h.size, len(data)):]
	}
	return true
}

func (r *soundReader) discard(n int) {
	_, _ = r.in.Discard(n) // they are in the buffer
	r.offset += int64(n)
}
