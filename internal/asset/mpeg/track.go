package mpeg

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
)

// Everything in a stream starts with startPrefix and a code.
var startPrefix = []byte{0, 0, 1}

const startCodeSize = 4

// The codes of the container. Those above packCode start packets.
const (
	endCode      = 0xb9
	packCode     = 0xba
	firstSoundID = 0xc0
	lastSoundID  = 0xdf
	firstVideoID = 0xe0
	lastVideoID  = 0xef
)

const (
	packHeaderSize   = startCodeSize + 8
	packetHeaderSize = startCodeSize + 2
	maxPacketSize    = packetHeaderSize + 0xffff
)

// track is the first stream of a file whose id lies in a range.
type track struct {
	file            *io.SectionReader
	firstID, lastID byte
	packets         index[int64] // offsets in the file, by offset in the track
}

// trackReader joins the data of a track's packets. It steps over what makes no
// sense, and ends where the file cannot be read.
type trackReader struct {
	*track
	in     *bufio.Reader
	at     int64  // where in is in the file
	data   []byte // what is left of the present packet
	offset int64  // of data in the track
	damage error  // the first fault met
}

func newTrackReader(t *track) *trackReader {
	whole := io.NewSectionReader(t.file, 0, t.file.Size())
	return &trackReader{track: t, in: bufio.NewReaderSize(whole, 2*maxPacketSize)}
}

// seek moves to an offset that some reader of the track has passed before.
func (r *trackReader) seek(offset int64) {
	packet := r.packets.before(offset)
	r.data = nil
	r.offset, r.at = packet.key, packet.place
	r.in.Reset(io.NewSectionReader(r.file, r.at, r.file.Size()-r.at))
	_, _ = io.CopyN(io.Discard, r, offset-r.offset) // an early end shows in the next Read
}

// Read fills p unless the track ends.
func (r *trackReader) Read(p []byte) (int, error) {
	filled := 0
	for filled < len(p) {
		if len(r.data) == 0 && !r.nextPacket() {
			return filled, io.EOF
		}
		n := copy(p[filled:], r.data)
		r.data = r.data[n:]
		r.offset += int64(n)
		filled += n
	}
	return filled, nil
}

// nextPacket moves to the track's next packet, and reports whether there is one.
func (r *trackReader) nextPacket() bool {
	for {
		head := r.peek(packetHeaderSize)
		if len(head) == 0 {
			return false
		}
		if len(head) < startCodeSize || !bytes.HasPrefix(head, startPrefix) || head[3] < endCode {
			if head[0] != 0 { // zeros are padding
				r.fault("the file is damaged")
			}
			r.take(1)
			continue
		}
		switch code := head[3]; {
		case code == endCode:
			return false
		case code == packCode || len(head) < packetHeaderSize:
			r.take(packHeaderSize)
		default:
			start := r.at
			packet := r.take(packetHeaderSize + int(binary.BigEndian.Uint16(head[startCodeSize:])))
			if r.firstID <= code && code <= r.lastID && len(packet) > packetHeaderSize {
				r.firstID, r.lastID = code, code
				r.packets.add(r.offset, start)
				r.data = skipStamps(packet[packetHeaderSize:])
				return true
			}
		}
	}
}

// skipStamps drops the stuffing, buffer size and time stamps before a packet's data.
func skipStamps(packet []byte) []byte {
	skip := func(n int) { packet = packet[min(n, len(packet)):] }
	for len(packet) > 0 && packet[0] == 0xff {
		skip(1)
	}
	if len(packet) > 0 && packet[0]>>6 == 1 {
		skip(2)
	}
	switch {
	case len(packet) == 0:
	case packet[0]>>4 == 2:
		skip(5)
	case packet[0]>>4 == 3:
		skip(10)
	default:
		skip(1)
	}
	return packet
}

func (r *trackReader) peek(n int) []byte {
	data, err := r.in.Peek(n)
	if err != io.EOF {
		r.damage = cmp.Or(r.damage, err)
	}
	return data
}

// take returns the next n bytes of the file, which last until the next peek.
func (r *trackReader) take(n int) []byte {
	data := r.peek(n)
	_, _ = r.in.Discard(len(data)) // they are in the buffer
	r.at += int64(len(data))
	if len(data) < n {
		r.fault("the file is cut short")
	}
	return data
}

func (r *trackReader) fault(what string) {
	if r.damage == nil {
		r.damage = fmt.Errorf("%s at byte %d", what, r.at)
	}
}
