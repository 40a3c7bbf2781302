package audio

import (
	"bytes"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// mp3Stream is a run of blocks with one rate and count of channels.
//
// A block's data may start in the payloads of earlier blocks. go-mp3 0.3.4 gets
// the size of many blocks at 22.05 kHz wrong, and so loses its place in them, and
// it refuses MPEG 2.5. So the data is taken out, and handed over in new blocks
// of one size that it does get right.
type mp3Stream struct {
	mp3Summary
	header   mp3Header
	payloads []byte
	blocks   []mp3Block
}

type mp3Block struct {
	header     mp3Header
	side       []byte // nil if the block's data was cut off or cannot be decoded, which makes it silent
	start, end int    // of its data, in the payloads
	early      int    // how many bytes of it are handed over in the new block before its own
}

// isMP3 looks some way in, since a file may be cut out of a stream at any byte. Behind an ID3 tag,
// which ends at start, it looks all the way, since taggers get a tag's size wrong.
func isMP3(file []byte, start int) bool {
	if start == 0 {
		file = file[:min(len(file), 8<<10)]
	}
	_, _, ok := findMP3Block(file, start, 3)
	h, isLayer3 := peekMP3Header(file, start)
	return ok || start > 0 && start == len(file) || isLayer3 && h&bitRateBits != bitRateBits
}

// hasFreeBitRate tells of blocks whose headers do not give their size.
func hasFreeBitRate(file []byte) bool {
	h, isLayer3 := peekMP3Header(file, 0)
	return isLayer3 && h&bitRateBits == 0
}

// findMP3Block returns the first block from an offset on that starts a run of so many alike.
func findMP3Block(file []byte, at, run int) (int, mp3Header, bool) {
	for ; at < len(file); at++ {
		at = skipID3(file, at)
		first, ok := readMP3Header(file, at)
		h, next := first, at
		for found := 1; ok && found < run && next+h.size() < len(file); found++ {
			next += h.size()
			h, ok = readMP3Header(file, next)
			ok = ok && h.isLike(first)
		}
		if ok {
			return at, first, true
		}
	}
	return 0, 0, false
}

// The library silences the bands that intensity stereo codes, or pans them wrongly.
var errIntensityStereo = unsupported("an MP3 sound with intensity stereo", "mp3")

func parseMP3(file []byte) (*File, error) {
	var streams []*mp3Stream
	var current *mp3Stream
	blocks, intense := 0, 0
	for at := 0; ; blocks++ {
		h, ok := readMP3Header(file, at)
		if !ok || current == nil || !h.isLike(current.header) {
			if at, h, ok = findMP3Block(file, at, 2); !ok {
				break
			}
		}
		block := file[at : at+h.size()]
		summary, isSummary := readMP3Summary(h, block)
		if isSummary || current == nil || !h.isLike(current.header) {
			current = &mp3Stream{mp3Summary: summary, header: h}
			streams = append(streams, current)
		}
		if !isSummary {
			current.add(h, block)
			if h.hasIntensityStereo() {
				intense++
			}
		}
		switch {
		case h.rate() == 8000:
			return nil, unsupported("an MP3 sound at 8 kHz", "mp3")
		case blocks > maxBlocks || len(streams) > maxParts:
			return nil, errTooLong
		}
		at += len(block)
	}
	if len(streams) == 0 || len(streams[0].blocks) == 0 {
		return nil, errors.New("cut short: it has no whole block of sound")
	}
	if intense > blocks/100 { // fewer may be damaged headers, and are only silent
		return nil, errIntensityStereo
	}
	parts := make([]*File, len(streams))
	for i, stream := range streams {
		parts[i] = stream.clip()
	}
	return chain(parts)
}

func (s *mp3Stream) add(h mp3Header, block []byte) {
	side := block[h.sideAt():h.payloadAt()]
	start := len(s.payloads) - h.side().borrowed(side)
	end := start + h.side().dataSize(side)
	s.payloads = append(s.payloads, block[h.payloadAt():]...)
	if start < 0 || end > len(s.payloads) || h.hasIntensityStereo() {
		s.blocks = append(s.blocks, mp3Block{header: h})
		return
	}
	s.blocks = append(s.blocks, mp3Block{header: h, side: side, start: start, end: end})
}

func (s *mp3Stream) clip() *File {
	h := s.header.forLibrary()
	room, mostEarly := h.size()-h.payloadAt(), 1<<h.side().borrowBits-1
	for i, taken := len(s.blocks)-1, 0; i >= 0; i-- {
		b := &s.blocks[i]
		b.early = max(0, min(mostEarly, b.end-b.start+taken-room))
		b.end = min(b.end, b.start+b.early+room-taken) // at the top bit rate, a byte may not fit
		taken = b.early
	}
	size := int64(h.samples())
	end := int64(len(s.blocks))*size - s.lead
	return &File{
		rate: int64(s.header.rate()), length: max(0, end-s.trail),
		bounds: evenBounds(-s.lead, end, size), newDecoder: s.newDecoder,
	}
}

// forLibrary returns the header of the largest block that decodes as this one does.
func (h mp3Header) forLibrary() mp3Header {
	if h&versionBits == mpeg25 {
		h = h&^rateBits | mpeg2 | thirdRate // 11.025 and 12 kHz have the bands of 16 kHz
	}
	h = h&^(bitRateBits|paddingBit|emphasisBits) | topBitRate | noCRCBit
	if h.isMPEG1() {
		h |= paddingBit
	}
	return h
}

// silenceBefore returns a silent block for the library, which ends with the early data of block i.
func (s *mp3Stream) silenceBefore(i int) []byte {
	h := s.header.forLibrary()
	block := make([]byte, h.size())
	be.PutUint32(block, uint32(h))
	if i < len(s.blocks) {
		copy(block[len(block)-s.blocks[i].early:], s.payloads[s.blocks[i].start:])
	}
	return block
}

// repack returns block i as the library is to see it.
func (s *mp3Stream) repack(i int) []byte {
	b, block := s.blocks[i], s.silenceBefore(i+1)
	if b.side == nil {
		return block
	}
	h := b.header.forLibrary()
	be.PutUint32(block, uint32(h))
	side, otherBits := block[h.sideAt():], 16-h.side().borrowBits
	copy(side, b.side)
	be.PutUint16(side, uint16(b.early)<<otherBits|be.Uint16(side)&(1<<otherBits-1))
	copy(block[h.payloadAt():], s.payloads[b.start+b.early:b.end])
	return block
}

// mp3Memory is how many blocks back the decoder's filters remember.
const mp3Memory = 2

func (s *mp3Stream) newDecoder() decoder {
	var (
		library *mp3.Decoder
		input   bytes.Buffer
		next    = -1 // the block that the library expects
	)
	pcm := make([]byte, s.header.samples()*4)
	return func(block int, dst []Sample) (err error) {
		first := block
		follows := block == next
		next = -1
		if !follows {
			first = max(0, block-mp3Memory)
			input.Reset()
			input.Write(s.silenceBefore(first))
			if library, err = mp3.NewDecoder(&input); err != nil {
				return err
			}
			if _, err := io.ReadFull(library, pcm); err != nil {
				return err
			}
		}
		for i := first; i <= block; i++ {
			input.Write(s.repack(i))
			if _, err := io.ReadFull(library, pcm); err != nil {
				return err
			}
		}
		for i := range dst {
			dst[i] = Sample{int16(le.Uint16(pcm[4*i:])), int16(le.Uint16(pcm[4*i+2:]))}
		}
		next = block + 1
		if s.blocks[block].header.hasIntensityStereo() {
			return errIntensityStereo
		}
		return nil
	}
}
