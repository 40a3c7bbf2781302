// Package lzss reads and writes the compression of AGE's catalogs and images,
// and the sections that frame it.
//
// A flag byte governs the next eight items, lowest bit first. A set bit is one
// literal byte. A clear bit is a match of two bytes: a 12-bit position in a ring
// of the last 4096 bytes, which starts as zeros, and a 4-bit length.
package lzss

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	ringSize  = 4096
	ringStart = 0xfee // where the first byte is written
	minMatch  = 3
	maxMatch  = 18

	// maxGrowth bounds how many bytes one stored byte yields.
	maxGrowth = maxMatch / 2
)

// A group is a flag byte and its items. Every copy has a fixed length, and so may pass the group's end. The
// room for that is rounded up to what a masked index can reach, which spares the loop all checks of bounds.
const (
	storedRoom   = 32 + 8
	expandedRoom = 256 + 32
)

// Expand decompresses the first size bytes of what stored holds.
func Expand(stored []byte, size int) ([]byte, error) {
	if size < 0 || int64(size) > int64(len(stored))*maxGrowth {
		return nil, fmt.Errorf("%d compressed bytes cannot hold the %d that are claimed", len(stored), size)
	}
	e := expander{stored: stored, size: size}
	return e.next(size)
}

// expander decompresses piece by piece, in a window that stays in the processor's cache.
type expander struct {
	stored []byte // that are left
	size   int    // of all the pieces that will be asked for

	// The window serves as its own ring: the last ringSize bytes stand before at.
	window    []byte
	taken, at int // the bytes between these have yet to be returned
	dropped   int // bytes that have left the window
}

// next returns the next n bytes, which the call after it may overwrite.
func (e *expander) next(n int) ([]byte, error) {
	if e.taken+n+expandedRoom > len(e.window) {
		e.makeRoom(n)
	}
	end := e.taken + n
	e.expandGroups(end)
	for e.at < end && len(e.stored) > 0 {
		e.expandLastGroup()
	}
	if e.at < end {
		return nil, fmt.Errorf("the compressed data is cut short: it ends after %d of %d bytes",
			e.dropped+e.at-ringSize, e.size)
	}
	piece := e.window[e.taken:end:end]
	e.taken = end
	return piece, nil
}

// makeRoom moves the ring to the start of a window that has room for n more bytes.
func (e *expander) makeRoom(n int) {
	const usualRoom = 64 << 10
	old := e.window
	if length := ringSize + max(n, min(e.size, usualRoom)) + expandedRoom; length > len(old) {
		e.window = make([]byte, length)
	}
	if old == nil {
		e.taken, e.at = ringSize, ringSize
		return
	}
	shift := e.taken - ringSize
	copy(e.window, old[shift:e.at])
	e.taken, e.at, e.dropped = ringSize, e.at-shift, e.dropped+shift
}

// expandGroups goes on until the window is filled up to end, or the stored bytes are nearly used up.
func (e *expander) expandGroups(end int) {
	stored, window, at := e.stored, e.window, e.at
	in, ringShift := 0, ringStart+e.dropped
	for at < end && in+storedRoom <= len(stored) {
		group := (*[storedRoom]byte)(stored[in:])
		if group[0] == 0xff {
			*(*[8]byte)(window[at:]) = [8]byte(group[1:])
			in, at = in+9, at+8
			continue
		}
		read, written := expandGroup((*[ringSize + expandedRoom]byte)(window[at-ringSize:]), group, uint(ringShift+at))
		in, at = in+read, at+written
	}
	e.stored, e.at = stored[in:], at
}

// expandLastGroup is for a group that lies near the end of the stored bytes, and may be cut short.
func (e *expander) expandLastGroup() {
	var group [storedRoom]byte
	left := copy(group[:], e.stored) - 1
	read, _ := expandGroup((*[ringSize + expandedRoom]byte)(e.window[e.at-ringSize:]), &group,
		uint(ringStart+e.dropped+e.at))
	e.stored = e.stored[min(read, len(e.stored)):]

	// Only the items that were there in full count.
	for item, in := 0, 1; item < 8; item++ {
		stored, length := 1, 1
		if group[0]>>item&1 == 0 {
			stored, length = 2, int(group[in+1]&0x0f)+minMatch
		}
		if left -= stored; left < 0 {
			break
		}
		in, e.at = in+stored, e.at+length
	}
}

// expandGroup writes a group's bytes after the ring, whose oldest byte has a position.
func expandGroup(window *[ringSize + expandedRoom]byte, group *[storedRoom]byte, oldest uint) (read, written int) {
	le := binary.LittleEndian
	matches := uint32(^group[0]) | 0x100 // a bit for each, under a stop bit
	in, at := uint(1), uint(0)
	for {
		literals := uint(bits.TrailingZeros32(matches))
		*(*[8]byte)(window[ringSize+at&255:]) = [8]byte(group[in&31:])
		in, at = in+literals, at+literals
		if matches >>= (literals + 1) & 31; matches == 0 {
			return int(in), int(at)
		}
		match := uint(le.Uint16(group[in&31:]))
		offset := (match&0xff | match>>12<<8 - oldest - at) & (ringSize - 1)
		to, from := (*[32]byte)(window[ringSize+at&255:]), (*[32]byte)(window[offset+at&255:])
		in, at = in+2, at+match>>8&0x0f+minMatch

		// A match may read what it writes, as if it were copied byte by byte.
		switch distance := ringSize - offset; {
		case distance >= 16:
			*(*[16]byte)(to[:]) = [16]byte(from[:])
			le.PutUint16(to[16:], le.Uint16(from[16:]))
		case distance >= 8:
			le.PutUint64(to[:], le.Uint64(from[:]))
			le.PutUint64(to[8:], le.Uint64(from[8:]))
			le.PutUint16(to[16:], le.Uint16(from[16:]))
		default:
			p := &periods[distance&7]
			pattern := le.Uint64(from[:]) & p.mask * p.spread
			le.PutUint64(to[:], pattern)
			le.PutUint64(to[p.step&15:], pattern)
			le.PutUint64(to[2*p.step:], pattern)
		}
	}
}

// periods repeat the first 1 to 7 bytes of a word all through it. The word can be stored again after step
// bytes, and three such stores cover any match.
var periods = func() (periods [8]struct{ mask, spread, step uint64 }) {
	for n := uint64(1); n < 8; n++ {
		p := &periods[n]
		p.mask, p.step = 1<<(8*n)-1, 8/n*n
		for at := uint64(0); at < 8; at += n {
			p.spread |= 1 << (8 * at)
		}
	}
	return periods
}()
