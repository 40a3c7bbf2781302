package audio

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/asset/foreign"
)

// oggCodec is a kind of sound that an Ogg stream may hold.
type oggCodec struct {
	name        string
	identityTag string // starts the first packet
	headers     int    // the packets before the sound, at the least
	commentsAt  int    // in the second packet
}

var (
	oggVorbis = &oggCodec{"Vorbis", identityTag, vorbisHeaders, len(commentsTag)}
	oggOpus   = &oggCodec{"Opus", opusIdentityTag, opusHeaders, len(opusCommentsTag)}
	oggFLAC   = &oggCodec{"FLAC", oggFLACTag, oggFLACHeaders, flacMetadataHeaderSize}
)

// codecOf returns nil unless a page opens a stream that can be played.
func codecOf(page *oggPage) *oggCodec {
	for _, codec := range []*oggCodec{oggVorbis, oggOpus, oggFLAC} {
		if page.opens(codec.identityTag) {
			return codec
		}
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
	codec   *oggCodec
	first   *oggPage
	packets []oggPacket
	partial []byte // a packet that the next page goes on with
	isTorn  bool   // the start of that packet is lost
	ended   bool
}

func (s *oggStream) add(page *oggPage) {
	s.isTorn = s.isTorn && page.has(continuedPageFlag)
	body, size := page.body(), 0
	for _, segment := range page.segments() {
		if size += int(segment); size > len(body) {
			return // the page is cut
		}
		if segment == fullSegment {
			continue
		}
		data := body[:size]
		if s.partial != nil {
			data, s.partial = slices.Concat(s.partial, data), nil
		}
		if len(data) > 0 && !s.isTorn {
			s.packets = append(s.packets, oggPacket{data, page})
		}
		body, size, s.isTorn = body[size:], 0, false
	}
	s.partial = append(s.partial, body...)
	s.ended = page.has(lastPageFlag)
}

func (s *oggStream) owns(page *oggPage) bool { return !s.ended && page.serial() == s.first.serial() }

// isUsable does not ask for the flag of the last page, which recorders often leave out.
func (s *oggStream) isUsable() bool { return s.ended || len(s.packets) > s.codec.headers }

// oggFile is the streams of sound that follow each other in a file.
type oggFile struct {
	streams []*oggStream
	loss    error // the first place at which pages are missing
	isAtEnd bool  // no page follows that place
}

func (f *oggFile) lose(cause error, isAtEnd bool) {
	if f.loss == nil {
		f.loss, f.isAtEnd = cause, isAtEnd
	}
}

// readOgg passes over the streams beside the sound, such as cover art, and over all that is no page.
func readOgg(file []byte, start int) (*oggFile, error) {
	f := &oggFile{}
	var current *oggStream
	for at, segments := start, 0; at < len(file); {
		page, err := readOggPage(file, at)
		if err != nil {
			if current == nil {
				return nil, err
			}
			next := findOggPage(file, at+1)
			isLast := next == len(file)
			if !current.ended || bytes.HasPrefix(file[at:], []byte(oggTag)) { // and so no tag after the sound
				f.lose(err, isLast)
			}
			if page != nil && isLast && current.owns(page) {
				current.add(page) // a page may hold a second of sound, or all of it
			}
			current.partial, current.isTorn, at = nil, true, next
			continue
		}
		at += len(page.data)
		// The first pages of streams that run side by side come before all others.
		if codec := codecOf(page); codec != nil && (current == nil || len(current.packets) > 1) {
			current = &oggStream{codec: codec, first: page}
			f.streams = append(f.streams, current)
		}
		if current == nil && !page.has(firstPageFlag) {
			return nil, refuseOgg(file[start:at])
		}
		if current != nil && current.owns(page) {
			current.add(page)
			segments += len(page.segments())
		}
		if segments > maxBlocks || len(f.streams) > maxParts {
			return nil, errTooLong
		}
	}
	if current == nil || !current.isUsable() || !current.ended && current.partial != nil {
		f.lose(errOggEnds(len(file)), true)
	}
	if current != nil && !current.isUsable() {
		f.streams = f.streams[:len(f.streams)-1]
	}
	if len(f.streams) == 0 {
		return nil, f.loss
	}
	return f, nil
}

// refuseOgg names what the first pages of a file open.
func refuseOgg(pages []byte) error {
	switch {
	case bytes.Contains(pages, []byte("Speex   ")):
		return unsupported("an Ogg Speex sound", "spx")
	case bytes.Contains(pages, []byte("\x80theora")):
		return refusal{errors.New("not a sound, but a silent Ogg Theora movie")}
	}
	return refusal{foreign.Refuse(pages, foreign.Sound)}
}

// parseOgg also returns the format's name, as closely as it has found it.
func parseOgg(file []byte, start int) (c *File, format string, err error) {
	f, err := readOgg(file, start)
	if err != nil {
		return nil, "Ogg", err
	}
	parts := make([]*File, len(f.streams))
	setups := vorbisSetups{known: map[string]*vorbisSetup{}}
	for i, stream := range f.streams {
		if parts[i], err = stream.parse(&setups); err != nil {
			return nil, "Ogg " + stream.codec.name, fmt.Errorf("offset %#x: %w", stream.first.offset, err)
		}
	}
	if c, err = chain(parts); err != nil {
		return nil, "Ogg", err
	}
	if c.length == 0 && f.loss != nil {
		return nil, "Ogg", f.loss
	}
	first := f.streams[0]
	comments := first.packets[1].data
	c.readLoop(comments[min(first.codec.commentsAt, len(comments)):])
	if f.isAtEnd {
		c.loss = endsEarly(f.loss)
	} else if f.loss != nil {
		c.loss = fmt.Errorf("part of the sound is left out: %w", f.loss)
	}
	return c, "Ogg", nil
}

func (s *oggStream) parse(setups *vorbisSetups) (*File, error) {
	if len(s.packets) < s.codec.headers {
		return nil, errOggHeaders
	}
	if err := s.first.check(); err != nil {
		return nil, err
	}
	switch s.codec {
	case oggOpus:
		return parseOpus(s.packets)
	case oggFLAC:
		return parseOggFLAC(s.packets)
	}
	return parseVorbis(s.packets, setups)
}

var errOggHeaders = errors.New("cut short: the stream ends inside its headers")

// heardSpan returns which of a stream's samples are to be played, given how many there are up to the
// end of each packet. The first page's position tells when the stream starts, and the last's where
// it is cut off.
func heardSpan(packets []oggPacket, ends []int64) span {
	if len(packets) == 0 {
		return span{}
	}
	firstPage, lastPage := packets[0].page, packets[len(packets)-1].page
	var start int64
	for i := 0; i < len(packets) && packets[i].page == firstPage; i++ {
		start = max(0, firstPage.position()) - ends[i]
	}
	if firstPage == lastPage {
		start = max(0, start) // what is too much is then at the end
	}
	heard := span{max(0, -start), ends[len(ends)-1]} // samples before time 0 are not to be played
	if end := lastPage.position() - start; end >= 0 && lastPage.position() >= 0 {
		heard.end = min(heard.end, end)
	}
	return heard
}
