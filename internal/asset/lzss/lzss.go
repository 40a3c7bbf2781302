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

// A group is a flag byte and its items, and a block is as many groups as have their flags in one word. A loop
// over the matches of a block, rather than a group, ends a seventh as often, and each end is a mispredicted branch.
//
// Every copy has a fixed length, and so may pass the block's end. The room for that is rounded up to what a
// masked index can reach, which spares the loops all checks of bounds.
const (
	blockGroups  = 7
	storedRoom   = 128 + 64
	expandedRoom = 1024 + 64
)

type (
	storedBlock [storedRoom]byte
	blockWindow [ringSize + expandedRoom]byte // the ring, oldest byte first, and then the block's own bytes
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
	for e.at < end && len(e.stored) >= storedRoom {
		read, written := e.expand((*storedBlock)(e.stored))
		e.stored, e.at = e.stored[read:], e.at+written
	}
	for e.at < end && len(e.stored) > 0 {
		var padded storedBlock
		length := copy(padded[:], e.stored)
		read, _ := e.expand(&padded)
		e.stored, e.at = e.stored[min(read, length):], e.at+expandedLength(padded[:min(read, length)])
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

// expandedLength returns the bytes that some groups yield. An item that is cut short yields none.
func expandedLength(stored []byte) (length int) {
	for flags := 1; len(stored) > 0; stored = stored[1:] {
		switch {
		case flags == 1:
			flags = int(stored[0]) | 0x100
		case flags&1 == 1:
			length, flags = length+1, flags>>1
		case len(stored) > 1:
			stored = stored[1:]
			length, flags = length+int(stored[0]&0x0f)+minMatch, flags>>1
		}
	}
	return length
}

// expand writes a block's bytes at e.at.
func (e *expander) expand(block *storedBlock) (read, written int) {
	var items storedBlock                     // without the flag bytes
	matches := uint64(1) << (8 * blockGroups) // a bit for each, under a stop bit
	for group := range blockGroups {
		flags := ^block[read&127]
		*(*[16]byte)(items[(read-group)&127:]) = [16]byte(block[read&127+1:])
		matches |= uint64(flags) << (8 * group)
		read += 9 + bits.OnesCount8(flags)
	}
	window := (*blockWindow)(e.window[e.at-ringSize:])
	return read, expandItems(window, &items, matches, uint(ringStart+e.dropped+e.at))
}

// expandItems needs the position in the ring of the window's first byte.
func expandItems(window *blockWindow, items *storedBlock, matches uint64, oldest uint) (written int) {
	le := binary.LittleEndian
	for item, in, at := uint(0), uint(0), uint(0); ; {
		literals := uint(bits.TrailingZeros64(matches)) - item
		run, source := (*[64]byte)(window[ringSize+at&1023:]), (*[64]byte)(items[in&127:])
		*(*[16]byte)(run[:]) = [16]byte(source[:])
		if literals > 16 { // in three parts, since a longer copy would be a call
			*(*[16]byte)(run[16:]) = [16]byte(source[16:])
			*(*[16]byte)(run[32:]) = [16]byte(source[32:])
			*(*[16]byte)(run[48:]) = [16]byte(source[48:])
		}
		item, in, at = item+literals+1, in+literals, at+literals
		if matches &= matches - 1; matches == 0 {
			return int(at)
		}
		match := uint(le.Uint16(items[in&127:]))
		offset := ((match&0xff | match>>12<<8) - oldest - at) & (ringSize - 1)
		to, from := (*[32]byte)(window[ringSize+at&1023:]), (*[32]byte)(window[offset+at&1023:])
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
