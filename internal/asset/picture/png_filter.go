package picture

import (
	"encoding/binary"
	"image"
	"slices"
)

// paethFilter marks a row whose bytes are what Paeth's predictor gets wrong. Taking
// it for all rows costs a few percent of size, and saves trying four more on each.
const paethFilter = 4

// filterRows returns some rows of an image as PNG deflates them, in room if that is large enough.
func filterRows(room []byte, m *image.NRGBA, channels, from, to int) []byte {
	width, stride := 4*m.Rect.Dx(), 1+channels*m.Rect.Dx()
	// A pixel is stored as four bytes, of which the next may overwrite one.
	room = slices.Grow(room[:0], (to-from)*stride+1)[:(to-from)*stride+1]
	var above []byte
	if from == 0 {
		above = make([]byte, width)
	} else {
		above = m.Pix[(from-1)*m.Stride:][:width]
	}
	for y := from; y < to; y++ {
		dst, pixels := room[(y-from)*stride:], m.Pix[y*m.Stride:][:width]
		dst[0] = paethFilter
		filterRow(dst[1:], pixels, above, channels)
		above = pixels
	}
	return room[:len(room)-1]
}

// filterRow works on a pixel's four channels at once, in 16 bits each.
//
// Of left and up, Paeth predicts the higher if 3*corner - left - up is at most the
// lower, and the lower if that is at least the higher. Otherwise it predicts corner.
func filterRow(dst, pixels, above []byte, channels int) {
	const (
		eachLane = 0x0001_0001_0001_0001
		lowBytes = 0xff * eachLane
		bias     = 0x4000 * eachLane
	)
	spread := func(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & lowBytes }
	atLeast := func(a, b uint64) (mask uint64) { return ((a + bias - b) >> 14 & eachLane) * 0xff }
	above = above[:len(pixels)]
	var left, corner uint64
	for x, at := 0, 0; x+4 <= len(pixels); x, at = x+4, at+channels {
		own := spread(binary.LittleEndian.Uint32(pixels[x : x+4 : x+4]))
		up := spread(binary.LittleEndian.Uint32(above[x : x+4 : x+4]))
		var miss uint64
		if (own^up)|(left^corner) != 0 {
			swap := (left ^ up) & atLeast(left, up)
			low, high, threshold := left^swap, up^swap, 3*corner-left-up
			prediction := corner ^ (corner^low)&atLeast(threshold, high)
			prediction ^= (prediction ^ high) & atLeast(low, threshold)
			miss = (own + bias - prediction) & lowBytes
		}
		binary.LittleEndian.PutUint32(dst[at:at+4:at+4], uint32(miss|miss>>24))
		left, corner = own, up
	}
}
