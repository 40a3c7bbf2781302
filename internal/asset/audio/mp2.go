package audio

import (
	"bytes"

	"example.com/maid/internal/asset/mp2"
)

// isMP2 tells of MPEG sound of Layer I or II. It looks past zeros but no further, since a movie
// holds such sound too.
func isMP2(file []byte) bool {
	blocks := bytes.TrimLeft(file, "\x00")
	h, ok := mp2.ParseHeader(blocks)
	return ok && mp2.StartsRun(blocks, h.Format)
}

// mp2Stream is a run of blocks of one layer and rate.
type mp2Stream struct {
	format mp2.Format
	blocks [][]byte
}

// parseMP2 takes a file of which isMP2 holds. It steps over all that is no block, such as tags.
func parseMP2(file []byte) (*File, error) {
	var streams []*mp2Stream
	current, follows := &mp2Stream{}, false
	for blocks := 0; len(file) > 0; {
		h, ok := mp2.ParseHeader(file)
		goesOn := follows && h.Format == current.format && h.Size <= len(file)
		if follows = ok && (goesOn || mp2.StartsRun(file, h.Format)); !follows {
			file = file[max(1, skipID3(file, 0)):]
			continue
		}
		if h.Format != current.format {
			current = &mp2Stream{format: h.Format}
			streams = append(streams, current)
		}
		current.blocks, file = append(current.blocks, file[:h.Size]), file[h.Size:]
		if blocks++; blocks > maxBlocks || len(streams) > maxParts {
			return nil, errTooLong
		}
	}
	parts := make([]*File, len(streams))
	for i, s := range streams {
		length := int64(len(s.blocks)) * s.format.Samples()
		parts[i] = &File{
			rate: int64(s.format.Rate), length: length,
			bounds: evenBounds(0, length, s.format.Samples()), newDecoder: s.newDecoder,
		}
	}
	return chain(parts)
}

func (s *mp2Stream) newDecoder() decoder {
	var library mp2.Decoder
	next := 0 // the block that the library expects
	return func(block int, dst []Sample) error {
		if block != next {
			library, next = mp2.Decoder{}, max(0, block-mp2.WarmUpFrames)
		}
		for ; next <= block; next++ {
			h, _ := mp2.ParseHeader(s.blocks[next])
			library.Decode(h, s.blocks[next], dst)
		}
		return nil
	}
}
