package audio

import (
	"bytes"
	"fmt"
	"sync"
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
	fullSegment    = 255

	continuedPageFlag = 1
	firstPageFlag     = 2
	lastPageFlag      = 4
)

// oggPage is a whole page, or what is left of a file's last.
type oggPage struct {
	offset int // in the file
	data   []byte
	isCut  bool

	checking sync.Once
	damage   error
}

// readOggPage returns what there is of a page along with the error, if the file ends inside its segments.
func readOggPage(file []byte, at int) (*oggPage, error) {
	p := &oggPage{offset: at, data: file[min(at, len(file)):]}
	if len(p.data) < pageHeaderSize || len(p.data) < p.bodyAt() {
		return nil, errOggEnds(at)
	}
	if !bytes.HasPrefix(p.data, []byte(oggTag)) {
		return nil, fmt.Errorf("offset %#x: a page should start here, but none does", at)
	}
	size := p.bodyAt()
	for _, segment := range p.segments() {
		size += int(segment)
	}
	if size > len(p.data) {
		p.isCut = true
		return p, fmt.Errorf("offset %#x: cut short: the file ends inside a page", at)
	}
	p.data = p.data[:size]
	return p, nil
}

func errOggEnds(at int) error {
	return fmt.Errorf("offset %#x: cut short: the file ends before the stream's last page", at)
}

// findOggPage returns the next offset at which a page seems to start, or else the file's end.
func findOggPage(file []byte, at int) int {
	before, _, _ := bytes.Cut(file[at:], []byte(oggTag+"\x00")) // the version follows the tag
	return at + len(before)
}

func (p *oggPage) has(flag byte) bool { return p.data[pageFlagsAt]&flag != 0 }
func (p *oggPage) serial() uint32     { return le.Uint32(p.data[pageSerialAt:]) }
func (p *oggPage) bodyAt() int        { return pageHeaderSize + int(p.data[pageSegmentsAt]) }
func (p *oggPage) segments() []byte   { return p.data[pageHeaderSize:p.bodyAt()] }
func (p *oggPage) body() []byte       { return p.data[p.bodyAt():] }

// opens reports whether the page is the first of a stream whose first packet starts with a tag.
func (p *oggPage) opens(tag string) bool {
	return p.has(firstPageFlag) && bytes.HasPrefix(p.body(), []byte(tag))
}

// position returns the stream's time, in samples, after the last packet that ends on the page.
func (p *oggPage) position() int64 { return int64(le.Uint64(p.data[pagePositionAt:])) }

// check adds the page up only once, however many packets it has. One that is cut has to be trusted.
func (p *oggPage) check() error {
	p.checking.Do(func() {
		var blank [4]byte
		before, stored := p.data[:pageChecksumAt], p.data[pageChecksumAt:]
		if !p.isCut && oggPageCRC.of(before, blank[:], stored[len(blank):]) != le.Uint32(stored) {
			p.damage = fmt.Errorf("offset %#x: the page's checksum is wrong", p.offset)
		}
	})
	return p.damage
}
