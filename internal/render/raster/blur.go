package raster

import (
	"image"
	"math/bits"
)

// Both blurs give each pixel the mean of some whole texels, its taps, and repeat the
// source's edges. A tap's row depends only on the pixel's row, and its column only on
// the pixel's column, so both come from tables. Products of floats are wrapped in
// conversions, so that no processor fuses them.

// blurLoops is a [Kernel]'s part in them.
type blurLoops struct {
	lineBlur   func(*lineJob)
	radialBlur func(*radialJob)
}

// blurring is the memory that blurs keep from one frame to the next.
type blurring struct {
	source  *Image // never nil while a blur runs
	workers []blurWorker

	padding padding
	padded  Image
	shifts  []int32 // of each tap of a line

	columns [][radialBlock]int32 // for each block of a row, each tap's
	windows []window             // likewise
}

type blurWorker struct {
	line    lineJob
	radial  radialJob
	rows    [rowsPerTask][maxLineTaps]int32
	columns [maxLineTaps]int32
	tail    [4 * lineBlock]byte // for a block that passes the end of its row
}

// noTexels stands for a source that is nil.
var noTexels = NewImage(1, 1)

// nearestRow returns the offset in Pix of the row that is nearest to y.
func (m *Image) nearestRow(y float64) int32 {
	return int32(4 * m.W * int(min(max(y+0.5, 0), float64(m.H-1))))
}

// averaging turns sums of an odd number of taps, from 3 to 129, into pixels.
type averaging struct {
	// A sum's mean is (sum + half) * inverse >> 16 >> shift, exactly rounded.
	half, inverse uint16
	shift         uint64
	sealed        pixel // is set in each pixel
}

func averagingOf(taps int, sealed pixel) averaging {
	shift := bits.Len(uint(taps)) - 1
	return averaging{uint16(taps / 2), uint16(divideUp(1<<(16+shift), taps)), uint64(shift), sealed}
}

// pairSum adds up the channels of pairs of pixels. The odd bytes have 16 bits
// each, and taking them from the sum of the whole words leaves the even ones.
type pairSum struct{ words, odds uint64 }

func (s pairSum) plus(pair uint64) pairSum {
	return pairSum{s.words + pair, s.odds + pair>>8&uint64(lowBytes)}
}

func (a *averaging) means(s pairSum) (pair uint64) {
	const lowWords, ends = 0x0000ffff_0000ffff, 0x000000ff_000000ff
	half, inverse, shift := uint64(a.half)*uint64(eachLane), uint64(a.inverse), (16+a.shift)&63
	evens, odds := s.words-s.odds<<8+half, s.odds+half
	return evens&lowWords*inverse>>shift&ends | odds&lowWords*inverse>>shift&ends<<8 |
		evens>>16&lowWords*inverse>>shift&ends<<16 | odds>>16&lowWords*inverse>>shift&ends<<24 |
		uint64(a.sealed)<<32 | uint64(a.sealed)
}

// reshape gives an image another size, and any pixels.
func (m *Image) reshape(size image.Point) {
	m.Pix, m.W, m.H = resized(m.Pix, 4*size.X*size.Y), size.X, size.Y
}
