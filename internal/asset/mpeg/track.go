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
	systemCode   = 0xbb
	privateID    = 0xbd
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

// track is the first stream of a part whose id lies in a range.
type track struct {
	file            io.ReaderAt
	start, end      int64 // in the file
	isBare          bool  // the part has no packets: all of it is the track
	firstID, lastID byte
	packets         index[int64] // offsets in the file, by offset in the track
	firstStamp      stamp        // of its first packet
	hasPrivateSound bool         // the part has sound in a format that is not MPEG's
}

// from returns the part's bytes from an offset in the file on.
func (t *track) from(at int64) io.Reader { return io.NewSectionReader(t.file, at, t.end-at) }

// trackReader joins the data of a track's packets. It steps over what makes no
// sense, and ends where the file cannot be read.
type trackReader struct {
	*track
	in     *bufio.Reader
	at     int64  // where in is in the file
	data   []byte // what is left of the present packet
	offset int64  // of data in the track
	damage error  // the first fault met

	joins *joinFinder // only for the reader that finds where the part ends
}

func newTrackReader(t *track) *trackReader {
	return &trackReader{track: t, at: t.start, in: bufio.NewReaderSize(t.from(t.start), 2*maxPacketSize)}
}

// seek moves to an offset that some reader of the track has passed before.
func (r *trackReader) seek(offset int64) {
	packet := r.packets.before(offset)
	r.data = nil
	r.offset, r.at = packet.key, packet.place
	r.in.Reset(r.from(r.at))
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
	if r.isBare {
		return r.nextRun()
	}
	for r.at < r.end {
		if r.joins != nil && r.joins.endPart(r) {
			return false
		}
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
			if len(packet) > packetHeaderSize && r.accept(code, start, packet[packetHeaderSize:]) {
				return true
			}
		}
	}
	return false
}

// accept makes a packet the present one, if it belongs to the track.
func (r *trackReader) accept(id byte, start int64, packet []byte) bool {
	data, shown := splitStamp(packet)
	if id == privateID && isPrivateSound(data) {
		r.hasPrivateSound = true
	}
	if id < r.firstID || id > r.lastID {
		return false
	}
	if len(r.packets.marks) == 0 {
		r.firstID, r.lastID, r.firstStamp = id, id, shown
	}
	r.packets.add(r.offset, start)
	r.data = data
	return true
}

// isPrivateSound reports whether a private packet holds AC-3, DTS or PCM, which a DVD numbers from 0x80 on.
func isPrivateSound(data []byte) bool {
	return len(data) > 0 && data[0] >= 0x80 && data[0] < 0xb0 || bytes.HasPrefix(data, []byte("\x0b\x77"))
}

// nextRun is nextPacket for a bare stream. That ends where a program stream starts.
func (r *trackReader) nextRun() bool {
	ahead := r.peek(maxPacketSize + startCodeSize)
	size := min(len(ahead), maxPacketSize)
	if pack := bytes.Index(ahead, packStart); pack >= 0 {
		size, r.end = pack, r.at+int64(pack)
	}
	r.packets.add(r.offset, r.at)
	r.data = r.take(size)
	return size > 0
}

// stamp is a time in a stream, if the stream gives one.
type stamp struct {
	time  int64
	known bool
}

const stampsPerSecond = 90_000

// readStamp reads 33 bits from five bytes, where they lie between marker bits.
func readStamp(b []byte) stamp {
	if len(b) < 5 {
		return stamp{}
	}
	middle, low := binary.BigEndian.Uint16(b[1:])>>1, binary.BigEndian.Uint16(b[3:])>>1
	return stamp{int64(b[0]>>1&7)<<30 | int64(middle)<<15 | int64(low), true}
}

// splitStamp returns a packet's data, and when that is to be shown. It drops the rest of the header.
func splitStamp(packet []byte) (data []byte, shown stamp) {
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
		shown = readStamp(packet)
		skip(5)
	case packet[0]>>4 == 3:
		shown = readStamp(packet)
		skip(10)
	default:
		skip(1)
	}
	return packet, shown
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
