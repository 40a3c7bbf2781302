package mp2

import "encoding/binary"

const headerSize = 4

// Format is what all frames of a sound have in common.
type Format struct {
	layer int
	Rate  int
}

// isHalfRate reports whether the rate is one that MPEG-2 added. Encoders put such
// sound into MPEG-1 files without a word.
func (f Format) isHalfRate() bool { return f.Rate < 32000 }

// Samples returns the length of a frame.
func (f Format) Samples() int64 {
	if f.layer == 1 {
		return 384
	}
	return 1152
}

// Header is the start of a frame.
type Header struct {
	Format
	kilobits   int // a second
	Size       int // of the whole frame, in bytes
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

// ParseHeader reports whether data starts with a header of Layer I or II.
func ParseHeader(data []byte) (h Header, ok bool) {
	if len(data) < headerSize {
		return h, false
	}
	word := binary.BigEndian.Uint32(data)
	field := func(shift, bits int) int { return int(word >> shift & (1<<bits - 1)) }
	h.layer = 4 - field(17, 2)
	if field(20, 12) != 0xfff || h.layer > 2 {
		return h, false
	}
	h.hasCRC = field(16, 1) == 0
	h.Rate = sampleRates[field(10, 2)]
	h.kilobits = fullRateKilobits[h.layer-1][field(12, 4)]
	if field(19, 1) == 0 {
		h.Rate /= 2
		h.kilobits = halfRateKilobits[h.layer-1][field(12, 4)]
	}
	if h.Rate == 0 || h.kilobits == 0 {
		return h, false
	}
	padding := field(9, 1)
	h.Size = 144000*h.kilobits/h.Rate + padding
	if h.layer == 1 {
		h.Size = 4 * (12000*h.kilobits/h.Rate + padding)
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

// StartsRun reports whether three frames follow each other, or all that there is
// room for. Other data often looks like one header by chance.
func StartsRun(data []byte, format Format) bool {
	for i := 0; i < 3 && len(data) >= headerSize; i++ {
		h, ok := ParseHeader(data)
		if !ok || h.Format != format || i == 0 && h.Size > len(data) {
			return false
		}
		data = data[min(h.Size, len(data)):]
	}
	return true
}
