package audio

import "slices"

// WithOggChecksums mends the checksums of a file's pages, so that fuzzing gets past them.
func WithOggChecksums(file []byte) []byte {
	file = slices.Clone(file)
	for at := 0; ; {
		page, err := readOggPage(file, at)
		if err != nil {
			return file
		}
		le.PutUint32(page.data[pageChecksumAt:], 0)
		le.PutUint32(page.data[pageChecksumAt:], oggPageCRC.of(page.data))
		at += len(page.data)
	}
}

// WithOpusPackets lets a function change the packets of sound in a file of one Ogg Opus stream.
// It must keep their count and their lengths in time. Each then gets a page of its own.
func WithOpusPackets(file []byte, change func(i int, packet []byte) []byte) (changed []byte) {
	f, err := readOgg(file, 0)
	if err != nil {
		panic(err)
	}
	packets, position := f.streams[0].packets, int64(0)
	for i, packet := range packets {
		header, data := slices.Clone(packet.page.data[:pageHeaderSize]), packet.data
		if i >= opusHeaders {
			position = min(position+int64(opusPacketSamples(data)), packet.page.position())
			data = change(i-opusHeaders, slices.Clone(data))
		}
		if i > 0 && i < len(packets)-1 {
			header[pageFlagsAt] = 0
		}
		segments := append(slices.Repeat([]byte{fullSegment}, len(data)/fullSegment), byte(len(data)%fullSegment))
		le.PutUint64(header[pagePositionAt:], uint64(position))
		header[pageSegmentsAt] = byte(len(segments))
		changed = slices.Concat(changed, header, segments, data)
	}
	return WithOggChecksums(changed)
}

// OpusGroup is how many samples a group of CELT has.
const OpusGroup = leastOpusGroup
