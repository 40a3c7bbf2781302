// Package lzss reads and writes the compression of AGE's catalogs and images,
// and the sections that frame it.
//
// A flag byte governs the next eight items, lowest bit first. A set bit is one
// literal byte. A clear bit is a match of two bytes: a 12-bit position in a ring
// of the last 4096 bytes, which starts as zeros, and a 4-bit length.
package lzss

import (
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

// Expand decompresses the first size bytes of what stored holds.
func Expand(stored []byte, size int) ([]byte, error) {
	if size < 0 || int64(size) > int64(len(stored))*maxGrowth {
		return nil, fmt.Errorf("%d compressed bytes cannot hold the %d that are claimed", len(stored), size)
	}
	// The output serves as its own ring: zeros stand before it, and the slack
	// behind it lets every match and run of literals copy a fixed length.
	out := make([]byte, ringSize+size+maxMatch)
	in := 0
	at, end := ringSize, ringSize+size
	flags := uint(1) // the items left in this group, under a stop bit
	for at < end && in < len(stored) {
		switch {
		case flags == 1:
			flags = uint(stored[in]) | 0x100
			in++
		case flags&1 == 0:
			if in+2 > len(stored) {
				in = len(stored)
				break
			}
			position := int(stored[in]) | int(stored[in+1]&0xf0)<<4
			length := int(stored[in+1]&0x0f) + minMatch
			distance := (ringStart+at-position-1)&(ringSize-1) + 1
			repeat(out[at-distance:], distance, length)
			in += 2
			at += length
			flags >>= 1
		case in+8 <= len(stored):
			run := min(bits.TrailingZeros(^flags), bits.Len(flags)-1)
			*(*[8]byte)(out[at:]) = [8]byte(stored[in:])
			in += run
			at += run
			flags >>= run
		default:
			out[at] = stored[in]
			in++
			at++
			flags >>= 1
		}
	}
	if at < end {
		return nil, fmt.Errorf("the compressed data is cut short: it ends after %d of %d bytes", at-ringSize, size)
	}
	return out[ringSize:end:end], nil
}

// repeat copies length bytes from the start of b to b[distance:], as if byte by
// byte. It may spoil the bytes that follow, up to maxMatch in all.
func repeat(b []byte, distance, length int) {
	to := (*[maxMatch]byte)(b[distance:])
	from := (*[maxMatch]byte)(b)
	if distance < length {
		for i := range length {
			to[i] = from[i]
		}
		return
	}
	head, tail := [16]byte(from[:]), [2]byte(from[16:])
	*(*[16]byte)(to[:]), *(*[2]byte)(to[16:]) = head, tail
}
