package audio

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// An Ogg page is a header, a table of segment sizes, and the segments. A segment
// that is not full ends a packet.
const (
	oggTag         = "OggS"
	pageFlagsAt    = 5
	pagePositionAt = 6
	pageSerialAt   = 14
	pageChecksumAt = 22
	pageSegmentsAt = 26
	pageHeaderSize = 27
	firstPageFlag  = 2
	lastPageFlag   = 4
	fullSegment    = 255
)

// oggPage is a whole page.
type oggPage struct {
	offset int // in the file
	data   []byte
}

func readOggPage(file []byte, at int) (*oggPage, error) {
	p := &oggPage{offset: at, data: file[min(at, len(file)):]}
	if len(p.data) < pageHeaderSize || len(p.data) < p.bodyAt() {
		return nil, fmt.Errorf("offset %#x: cut short: the file ends before the stream's last page", at)
	}
	if !bytes.HasPrefix(p.data, []byte(oggTag)) {
		return nil, fmt.Errorf("offset %#x: a page should start here, but none does", at)
	}
	size := p.bodyAt()
	for _, segment := range p.segments() {
		size += int(segment)
	}
	if size > len(p.data) {
		return nil, fmt.Errorf("offset %#x: cut short: the file ends inside a page", at)
	}
	p.data = p.data[:size]
	return p, nil
}

func (p *oggPage) has(flag byte) bool { return p.data[pageFlagsAt]&flag != 0 }
func (p *oggPage) serial() uint32     { return le.Uint32(p.data[pageSerialAt:]) }
func (p *oggPage) bodyAt() int        { return pageHeaderSize + int(p.data[pageSegmentsAt]) }
func (p *oggPage) segments() []byte   { return p.data[pageHeaderSize:p.bodyAt()] }
func (p *oggPage) body() []byte       { return p.data[p.bodyAt():] }

// position returns the stream's time, in samples, after the last packet that ends on the page.
func (p *oggPage) position() int64 { return int64(le.Uint64(p.data[pagePositionAt:])) }

func (p *oggPage) check() error {
	var blank [4]byte
	before, stored := p.data[:pageChecksumAt], p.data[pageChecksumAt:]
	if oggPageCRC.of(before, blank[:], stored[len(blank):]) != le.Uint32(stored) {
		return fmt.Errorf("offset %#x: the page's checksum is wrong", p.offset)
	}
	return nil
}

// oggPacket is a packet, and the page on which it ends.
type oggPacket struct {
	data []byte
	page *oggPage
}

// oggStream gathers the packets of the pages that have one serial number.
type oggStream struct {
	first   *oggPage
	packets []oggPacket
	partial []byte // a packet that the next page goes on with
	ended   bool
}

func (s *oggStream) add(page *oggPage) {
	body, size := page.body(), 0
	for _, segment := range page.segments() {
		size += int(segment)
		if segment == fullSegment {
			continue
		}
		data := body[:size]
		if s.partial != nil {
			data, s.partial = slices.Concat(s.partial, data), nil
		}
		if len(data) > 0 {
			s.packets = append(s.packets, oggPacket{data, page})
		}
		body, size = body[size:], 0
	}
	s.partial = append(s.partial, body...)
	s.ended = page.has(lastPageFlag)
}

// isWhole does not ask for the flag of the last page, which recorders often leave out.
func (s *oggStream) isWhole() bool {
	return s.ended || s.partial == nil && len(s.packets) > vorbisHeaders
}

// vorbisStreams returns the Vorbis streams that follow each other in a file. It
// passes over those beside them, such as cover art, and over what cannot be
// read after a stream's last page.
func vorbisStreams(file []byte, at int) (streams []*oggStream, err error) {
	var current *oggStream
	segments := 0
	for at < len(file) {
		page, err := readOggPage(file, at)
		if err != nil {
			return endedStreams(streams, err)
		}
		at += len(page.data)
		opensVorbis := page.has(firstPageFlag) && bytes.HasPrefix(page.body(), []byte(identityTag))
		// The first pages of streams that run side by side come before all others.
		if opensVorbis && (current == nil || len(current.packets) > 1) {
			current = &oggStream{first: page}
			streams = append(streams, current)
		}
		if current == nil && !page.has(firstPageFlag) {
			return nil, errors.New("the file holds no Vorbis stream, but another kind, such as Opus")
		}
		if current != nil && !current.ended && page.serial() == current.first.serial() {
			current.add(page)
			segments += len(page.segments())
		}
		if segments > maxBlocks || len(streams) > maxParts {
			return nil, errTooLong
		}
	}
	if current == nil || !current.isWhole() {
		err = fmt.Errorf("offset %#x: cut short: the file ends before the stream's last page", at)
		return endedStreams(streams, err)
	}
	return streams, nil
}

// endedStreams returns the streams up to the last that has ended, or else the fault.
func endedStreams(streams []*oggStream, fault error) ([]*oggStream, error) {
	for i, stream := range slices.Backward(streams) {
		if stream.ended {
			return streams[:i+1], nil
		}
	}
	return nil, fault
}

func parseOgg(file []byte, start int) (*File, error) {
	streams, err := vorbisStreams(file, start)
	if err != nil {
		return nil, err
	}
	parts := make([]*File, len(streams))
	setups := vorbisSetups{known: map[string]*vorbisSetup{}}
	for i, stream := range streams {
		if parts[i], err = parseVorbis(stream.packets, &setups); err != nil {
			return nil, fmt.Errorf("offset %#x: %w", stream.first.offset, err)
		}
	}
	c, err := chain(parts)
	if comments, has := bytes.CutPrefix(streams[0].packets[1].data, []byte(commentsTag)); has && err == nil {
		c.readLoop(comments)
	}
	return c, err
}
