package audio

import (
	"errors"
	"slices"
)

// An Opus packet (RFC 6716, section 3) holds frames of one kind. Its first byte tells that kind,
// and in its lowest bits how the frames are laid out.
const (
	oneFrame = iota
	twoEqualFrames
	twoFrames
	countedFrames // a second byte has the count and two flags

	framingBits    = 3
	frameCountBits = 0x3f
	paddedFlag     = 0x40
	unequalFlag    = 0x80

	maxOpusPacket = opusRate * 120 / 1000 // samples
)

var errOpusPacket = errors.New("a packet is damaged")

// The top five bits of a packet's first byte count through the kinds of SILK, of both, and of CELT.
const firstHybrid, firstCELT = 12, 16

func opusFrameSamples(kind byte) int {
	switch config := kind >> 3; {
	case config < firstHybrid:
		return [...]int{480, 960, 1920, 2880}[config%4]
	case config < firstCELT:
		return 480 << (config % 2)
	default:
		return 120 << (config % 4)
	}
}

// opusFrameCount returns 0 if a packet's count cannot be right.
func opusFrameCount(packet []byte) int {
	switch {
	case len(packet) == 0:
		return 0
	case packet[0]&framingBits == oneFrame:
		return 1
	case packet[0]&framingBits != countedFrames:
		return 2
	case len(packet) < 2 || int(packet[1]&frameCountBits)*opusFrameSamples(packet[0]) > maxOpusPacket:
		return 0
	}
	return int(packet[1] & frameCountBits)
}

// opusPacketSamples takes a packet whose count is damaged for one frame.
func opusPacketSamples(packet []byte) int {
	return max(1, opusFrameCount(packet)) * opusFrameSamples(packet[0])
}

// splitOpusPacket returns the frames of the first part of a packet, and the parts that follow.
// The last part leaves out one size, since its frames fill the packet (appendix B).
func splitOpusPacket(packet []byte, isLast bool) (frames [][]byte, rest []byte, err error) {
	count := opusFrameCount(packet)
	if count == 0 {
		return nil, nil, errOpusPacket
	}
	r := opusSizeReader{rest: packet[1:]}
	areEqual, padding := packet[0]&framingBits != twoFrames, 0
	if packet[0]&framingBits == countedFrames {
		flags := r.byte()
		areEqual = flags&unequalFlag == 0
		if flags&paddedFlag != 0 {
			padding = r.padding()
		}
	}

	sizes, sharers, taken := make([]int, 0, count), count, padding
	for ; !areEqual && sharers > 1; sharers-- {
		sizes = append(sizes, r.size())
		taken += sizes[len(sizes)-1]
	}
	shared := len(r.rest) - taken // by the frames that have no size of their own
	if !isLast {
		shared = r.size() * sharers
	}
	if r.overran || shared < 0 || shared%sharers != 0 || taken+shared > len(r.rest) {
		return nil, nil, errOpusPacket
	}
	for range sharers {
		sizes = append(sizes, shared/sharers)
	}

	rest = r.rest
	for _, size := range sizes {
		frames, rest = append(frames, rest[:size]), rest[size:]
	}
	return frames, rest[padding:], nil
}

// isLeftOut tells of a frame that holds no sound, as an encoder may write in a pause.
func isLeftOut(frame []byte) bool { return len(frame) <= 1 }

// isAllCELT reports whether each frame in each part of a packet is there, and is coded by CELT alone.
func isAllCELT(packet []byte, parts int) bool {
	for part := range parts {
		frames, rest, err := splitOpusPacket(packet, part == parts-1)
		if err != nil || packet[0]>>3 < firstCELT || slices.ContainsFunc(frames, isLeftOut) {
			return false
		}
		packet = rest
	}
	return true
}

// opusSizeReader reads the numbers before a packet's frames. It reads zeros past the end.
type opusSizeReader struct {
	rest    []byte
	overran bool
}

func (r *opusSizeReader) byte() int {
	if len(r.rest) == 0 {
		r.overran = true
		return 0
	}
	b := r.rest[0]
	r.rest = r.rest[1:]
	return int(b)
}

func (r *opusSizeReader) size() int {
	const leastOfTwoBytes = 252
	size := r.byte()
	if size >= leastOfTwoBytes {
		size += 4 * r.byte()
	}
	return size
}

func (r *opusSizeReader) padding() (size int) {
	const goesOn = 255
	b := r.byte()
	for ; b == goesOn; b = r.byte() {
		size += goesOn - 1
	}
	return size + b
}
