package audio

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mewkiz/flac/frame"

	"example.com/maid/internal/asset/foreign"
)

const (
	flacTag                = "fLaC"
	streamInfoSize         = 34
	flacMetadataHeaderSize = 4
	maxFLACBits            = 24 // the library computes in 32 bits, and needs some to spare
)

// flacStream is a stream's blocks, which FLAC calls frames. Each decodes by itself.
type flacStream struct {
	bits int
	// block returns a block's bytes, and where in the file they are.
	block func(i int) (data []byte, offset int)
}

// newFLAC returns a clip that lacks only its bounds and its length.
func newFLAC(streamInfo []byte, ending string, block func(int) ([]byte, int)) (*File, error) {
	info := be.Uint32(streamInfo[10:]) // 20 bits of rate, 3 of channels, 5 of bits
	s := &flacStream{block: block, bits: int(info>>4&31) + 1}
	if s.bits > maxFLACBits {
		return nil, refusal{foreign.NeedsCommand(fmt.Sprintf("a %d-bit FLAC sound", s.bits), "flac -d -o out.wav in."+ending)}
	}
	c := &File{rate: int64(info >> 12), newDecoder: func() decoder { return s.decode }}
	return c, checkRate(c.rate)
}

func parseFLAC(file []byte, start int) (*File, error) {
	infoAt := start + len(flacTag) + flacMetadataHeaderSize
	comments, blocksAt := readFLACMetadata(file, start+len(flacTag))
	if blocksAt > len(file) || blocksAt < infoAt+streamInfoSize {
		return nil, fmt.Errorf("offset %#x: cut short: the file ends inside its metadata", len(file))
	}
	offsets, bounds := findFLACBlocks(file, blocksAt)
	c, err := newFLAC(file[infoAt:], "flac", func(i int) ([]byte, int) {
		return file[offsets[i]:offsets[i+1]], offsets[i]
	})
	if err != nil {
		return nil, fmt.Errorf("offset %#x: %w", infoAt, err)
	}
	c.bounds, c.length = bounds, bounds[len(bounds)-1]
	claimsSamples := be.Uint32(file[infoAt+14:]) > 0
	switch {
	case len(c.bounds) > maxBlocks:
		return nil, errTooLong
	case c.length == 0 && claimsSamples:
		return nil, fmt.Errorf("offset %#x: cut short: no samples follow the metadata", blocksAt)
	}
	c.readLoop(comments)
	return c, nil
}

// In an Ogg stream, FLAC has a packet for each piece of metadata and then for each block.
const (
	oggFLACTag     = "\x7fFLAC"
	oggFLACHeaders = 2
	oggFLACInfoAt  = 17
)

func parseOggFLAC(packets []oggPacket) (*File, error) {
	if len(packets[0].data) < oggFLACInfoAt+streamInfoSize {
		return nil, errOggHeaders
	}
	var blocks []oggPacket
	c, err := newFLAC(packets[0].data[oggFLACInfoAt:], "oga", func(i int) ([]byte, int) {
		return blocks[i].data, blocks[i].page.offset
	})
	if err != nil {
		return nil, err
	}
	c.bounds = []int64{0}
	for _, packet := range packets {
		if h, isBlock := readFLACHeader(packet.data); isBlock {
			c.length += h.samples
			blocks, c.bounds = append(blocks, packet), append(c.bounds, c.length)
		}
	}
	return c, nil
}

// readFLACMetadata returns an end past the file's if the metadata is cut short.
func readFLACMetadata(file []byte, at int) (comments []byte, end int) {
	const commentsType = 4
	for at+4 <= len(file) {
		header, body := be.Uint32(file[at:]), at+4
		at = body + int(header&0xffffff)
		if header>>24&0x7f == commentsType {
			comments = file[body:min(at, len(file))]
		}
		if isLast := header>>31 == 1; isLast {
			return comments, at
		}
	}
	return nil, len(file) + 1
}

// findFLACBlocks searches for the headers, since a block does not tell its size.
func findFLACBlocks(file []byte, at int) (offsets []int, bounds []int64) {
	var last flacHeader
	bounds = []int64{0}
	for ; len(bounds) <= maxBlocks; at++ {
		skip := bytes.IndexByte(file[at:], 0xff)
		if skip < 0 {
			break
		}
		at += skip
		if h, ok := readFLACHeader(file[at:]); ok && (offsets == nil || h.follows(last)) {
			offsets = append(offsets, at)
			bounds = append(bounds, bounds[len(bounds)-1]+h.samples)
			last = h
		}
	}
	return append(offsets, len(file)), bounds
}

// flacHeader is the start of a block.
type flacHeader struct {
	size     int // bytes, with the checksum
	samples  int64
	number   int64 // of the block, or of its first sample
	bySample bool
	rateCode byte
	bitsCode byte
}

func readFLACHeader(b []byte) (h flacHeader, ok bool) {
	const longest = 16
	if len(b) < 2 || be.Uint16(b)&^1 != 0xfff8 {
		return h, false
	}
	var padded [longest]byte
	copy(padded[:], b)
	h = flacHeader{bySample: b[1]&1 == 1, rateCode: padded[2] & 0xf, bitsCode: padded[3] & 0xf}

	// The number is coded as UTF-8 codes a character.
	ones := min(bits.LeadingZeros8(^padded[4]), 7)
	h.number, h.size = int64(padded[4]&(0x7f>>ones)), 4+max(1, ones)
	for _, digit := range padded[5:h.size] {
		h.number = h.number<<6 | int64(digit&0x3f)
	}

	switch code := padded[2] >> 4; {
	case code == 0:
		return h, false
	case code == 1:
		h.samples = 192
	case code <= 5:
		h.samples = 144 << code
	case code == 6:
		h.samples = int64(padded[h.size]) + 1
		h.size++
	case code == 7:
		h.samples = int64(be.Uint16(padded[h.size:])) + 1
		h.size += 2
	default:
		h.samples = 1 << code
	}
	switch h.rateCode {
	case 12: // in kHz
		h.size++
	case 13, 14: // in Hz, or tens of them
		h.size += 2
	}
	h.size++
	return h, h.size <= len(b) && flacHeaderCRC.of(padded[:h.size]) == 0
}

// follows tells a true header from samples that look like one. It allows for a
// few blocks whose headers are damaged.
func (h flacHeader) follows(last flacHeader) bool {
	greatestStep := int64(4)
	if h.bySample {
		greatestStep *= last.samples
	}
	return h.bySample == last.bySample && h.rateCode == last.rateCode && h.bitsCode == last.bitsCode &&
		h.number > last.number && h.number <= last.number+greatestStep
}

func (s *flacStream) decode(block int, dst []Sample) error {
	data, offset := s.block(block)
	f, err := s.parse(data)
	if err != nil {
		return fmt.Errorf("offset %#x: %w", offset, err)
	}
	speakers := waveSpeakers[len(f.Subframes)]
	values := make([]int16, len(f.Subframes))
	for i := range dst {
		for channel, subframe := range f.Subframes {
			values[channel] = int16(subframe.Samples[i] << (32 - s.bits) >> 16)
		}
		dst[i] = speakers.mixDown(values)
	}
	return nil
}

var errFLACBlock = errors.New("a block is damaged or cut short")

func (s *flacStream) parse(block []byte) (*frame.Frame, error) {
	f, err := frame.New(bytes.NewReader(withQuietRate(block)))
	if err != nil {
		return nil, errFLACBlock
	}
	f.BitsPerSample = uint8(s.bits) // a header may leave that to the metadata
	if f.Parse() != nil {
		return nil, errFLACBlock
	}
	return f, nil
}

// withQuietRate leaves a block's rate to the metadata if it is 24 or 176.4 kHz,
// for which the library would write to the log at every block.
func withQuietRate(block []byte) []byte {
	const code176400, code24000 = 2, 7
	h, _ := readFLACHeader(block)
	if h.rateCode != code176400 && h.rateCode != code24000 {
		return block
	}
	quiet, end := slices.Clone(block), len(block)-2
	quiet[2] &^= 0xf
	quiet[h.size-1] = byte(flacHeaderCRC.of(quiet[:h.size-1]))
	// The block's checksum moves by as much as the edit moves it, so damage still shows.
	change := uint16(flacFrameCRC.of(block[:end]) ^ flacFrameCRC.of(quiet[:end]))
	be.PutUint16(quiet[end:], be.Uint16(block[end:])^change)
	return quiet
}
