package audio

import "bytes"

// mp3Header is the first four bytes of a block of Layer III, which MPEG calls a frame.
type mp3Header uint32

const mp3HeaderSize = 4

// The fields of a header.
const (
	versionBits  mp3Header = 3 << 19
	noCRCBit     mp3Header = 1 << 16
	bitRateBits  mp3Header = 15 << 12
	rateBits     mp3Header = 3 << 10
	paddingBit   mp3Header = 1 << 9
	modeBits     mp3Header = 3 << 6
	emphasisBits mp3Header = 3

	mpeg1, mpeg2, mpeg25 mp3Header = 3 << 19, 2 << 19, 0
	topBitRate           mp3Header = 14 << 12
	thirdRate            mp3Header = 2 << 10 // 32, 16 or 8 kHz
)

var (
	mpeg1Kilobits = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	mpeg1Rates    = [4]int{44100, 48000, 32000}
)

// peekMP3Header returns the header at an offset, if it is of Layer III.
func peekMP3Header(file []byte, at int) (h mp3Header, ok bool) {
	const fixedBits, layer3 = 0xffe6_0000, 0xffe2_0000
	if at+mp3HeaderSize > len(file) {
		return 0, false
	}
	h = mp3Header(be.Uint32(file[at:]))
	return h, h&fixedBits == layer3 && h.rate() > 0
}

// readMP3Header returns the header at an offset, if a whole block is there.
func readMP3Header(file []byte, at int) (h mp3Header, ok bool) {
	h, ok = peekMP3Header(file, at)
	return h, ok && h.size() >= h.payloadAt() && at+h.size() <= len(file)
}

func (h mp3Header) isMPEG1() bool { return h&versionBits == mpeg1 }

func (h mp3Header) rate() int {
	rate := mpeg1Rates[h&rateBits>>10]
	switch h & versionBits {
	case mpeg1:
		return rate
	case mpeg2:
		return rate / 2
	case mpeg25:
		return rate / 4
	}
	return 0
}

func (h mp3Header) channels() int {
	if h&modeBits == modeBits {
		return 1
	}
	return 2
}

func (h mp3Header) hasIntensityStereo() bool {
	const jointStereo, intensityBit = 1 << 6, 1 << 4
	return h&(modeBits|intensityBit) == jointStereo|intensityBit
}

func (h mp3Header) isLike(other mp3Header) bool {
	return h.rate() == other.rate() && h.channels() == other.channels()
}

const granuleSamples = 576

func (h mp3Header) samples() int {
	if h.isMPEG1() {
		return 2 * granuleSamples
	}
	return granuleSamples
}

func (h mp3Header) size() int {
	kilobits := &mpeg2Kilobits
	if h.isMPEG1() {
		kilobits = &mpeg1Kilobits
	}
	return h.samples()/8*1000*kilobits[h&bitRateBits>>12]/h.rate() + int(h&paddingBit>>9)
}

// sideLayout is the form, in bits, of the side information that follows a header.
type sideLayout struct {
	borrowBits int // its first field: how many bytes before the payload the block's data starts
	partsAt    int
	parts      int // one for each granule and channel, which starts with its data's length
	partBits   int
}

func (h mp3Header) side() sideLayout {
	channels := h.channels()
	if h.isMPEG1() {
		return sideLayout{borrowBits: 9, partsAt: 16 + 2*channels, parts: 2 * channels, partBits: 59}
	}
	return sideLayout{borrowBits: 8, partsAt: 8 + channels, parts: channels, partBits: 63}
}

func (l sideLayout) size() int { return (l.partsAt + l.parts*l.partBits) / 8 }

func (h mp3Header) sideAt() int {
	if h&noCRCBit == 0 {
		return mp3HeaderSize + 2
	}
	return mp3HeaderSize
}

func (h mp3Header) payloadAt() int { return h.sideAt() + h.side().size() }

// borrowed returns how many bytes of a block's data lie in the payloads before its own.
func (l sideLayout) borrowed(side []byte) int { return bitsAt(side, 0, l.borrowBits) }

// dataSize returns the bytes of a block's data.
func (l sideLayout) dataSize(side []byte) int {
	bits := 0
	for part := range l.parts {
		bits += bitsAt(side, l.partsAt+part*l.partBits, 12)
	}
	return (bits + 7) / 8
}

// bitsAt reads a number of up to 24 bits, highest bit first.
func bitsAt(b []byte, at, width int) int {
	return int(be.Uint32(b[at/8:]) << (at % 8) >> (32 - width))
}

// mp3Summary is what an encoder may write in a first block that holds no sound.
type mp3Summary struct {
	lead, trail int64 // samples of padding
}

func readMP3Summary(h mp3Header, block []byte) (s mp3Summary, ok bool) {
	const vbriAt, paddingAt, decoderDelay = 36, 21, 529
	if len(block) > vbriAt && bytes.HasPrefix(block[vbriAt:], []byte("VBRI")) {
		return s, true
	}
	tag := block[mp3HeaderSize+h.side().size():]
	if len(tag) < 8 || string(tag[:4]) != "Xing" && string(tag[:4]) != "Info" {
		return s, false
	}
	encoderAt := 8
	for bit, size := range []int{4, 4, 100, 4} { // the fields that the flags announce
		encoderAt += size * int(tag[7]>>bit&1)
	}
	if len(tag) < encoderAt+paddingAt+5 {
		return s, true
	}
	switch encoder := tag[encoderAt:]; string(encoder[:4]) {
	case "LAME", "Lavc", "Lavf":
		s.lead = int64(bitsAt(encoder, 8*paddingAt, 12) + decoderDelay)
		s.trail = int64(max(0, bitsAt(encoder, 8*paddingAt+12, 12)-decoderDelay))
	}
	return s, true
}
