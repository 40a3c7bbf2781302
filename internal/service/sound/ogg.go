package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

// An Ogg page is a header, a table of segment sizes, and the segments. A segment
// that is not full ends a packet.
const (
	oggTag           = "OggS"
	pageFlagsAt      = 5
	pagePositionAt   = 6
	pageSegmentsAt   = 26
	pageHeaderSize   = 27
	lastPageFlag     = 4
	fullSegment      = 255
	maxFramesAPacket = 4096
)

// oggOutline is what the framing of a stream tells without decoding it.
type oggOutline struct {
	headers [vorbisHeaders][]byte
	packets int64
	frames  int64
	end     int // offset in the file
}

func outlineOgg(file []byte, at int) (oggOutline, error) {
	var o oggOutline
	for {
		page := file[min(at, len(file)):]
		if len(page) < pageHeaderSize || len(page) < pageHeaderSize+int(page[pageSegmentsAt]) {
			return o, fmt.Errorf("offset %#x: cut short: the file ends before the stream's last page", at)
		}
		if !bytes.HasPrefix(page, []byte(oggTag)) {
			return o, fmt.Errorf("offset %#x: a page should start here, but none does", at)
		}
		segments := page[pageHeaderSize:][:page[pageSegmentsAt]]
		body := page[pageHeaderSize+len(segments):]
		for _, size := range segments {
			if int(size) > len(body) {
				return o, fmt.Errorf("offset %#x: cut short: the file ends inside a page", at)
			}
			if o.packets < vorbisHeaders {
				o.headers[o.packets] = append(o.headers[o.packets], body[:size]...)
			}
			if body = body[size:]; size < fullSegment {
				o.packets++
			}
		}
		if o.end = len(file) - len(body); page[pageFlagsAt]&lastPageFlag == 0 {
			at = o.end
			continue
		}
		if o.frames = int64(le.Uint64(page[pagePositionAt:])); o.frames < 0 || o.frames > o.packets*maxFramesAPacket {
			return o, fmt.Errorf("offset %#x: %d packets cannot hold the %d samples that are claimed", at, o.packets, o.frames)
		}
		return o, nil
	}
}

func parseOgg(file []byte, start int) (*clip, error) {
	outline, err := outlineOgg(file, start)
	if err != nil {
		return nil, err
	}
	rate, err := checkVorbisHeaders(outline.headers)
	if err != nil {
		return nil, fmt.Errorf("offset %#x: %w", start, err)
	}
	stream := file[start:outline.end]
	c := &clip{rate: rate, frames: outline.frames, rewind: func() (decoder, error) { return newVorbisDecoder(stream) }}
	if c.frames > 0 {
		if _, err := c.rewind(); err != nil {
			return nil, fmt.Errorf("offset %#x: %w", start, err)
		}
	}
	return c, nil
}

func newVorbisDecoder(stream []byte) (_ decoder, err error) {
	defer containPanic(&err)
	// A buffer cannot seek, which spares the library its own search for the length.
	r, err := oggvorbis.NewReader(bytes.NewBuffer(stream))
	if err != nil {
		return nil, err
	}
	channels := r.Channels()
	buffer, samples := make([]float32, 1024*channels), make([]int16, channels)
	var decoded []float32
	return func(dst []Frame) (err error) {
		defer containPanic(&err)
		for i := range dst {
			for len(decoded) == 0 {
				n, err := r.Read(buffer)
				if decoded = buffer[:n]; n == 0 && err != nil {
					clear(dst[i:])
					return ignoreEOF(err)
				}
			}
			for channel := range samples {
				samples[channel] = fromFloat(float64(decoded[channel]))
			}
			dst[i], decoded = toStereo(samples), decoded[channels:]
		}
		return nil
	}, nil
}

// ignoreEOF lets a stream hold less than its last page says, as one does that
// was cut out of a longer stream.
func ignoreEOF(err error) error {
	if err == io.EOF {
		return nil
	}
	return err
}

// containPanic turns a panic into an error: the Vorbis library indexes its tables
// with numbers from the file, unchecked.
func containPanic(err *error) {
	if recover() != nil {
		*err = errors.New("the Vorbis data is damaged")
	}
}
