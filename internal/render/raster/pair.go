package raster

import (
	"encoding/binary"
	"unsafe"
)

// The Go kernel blends two pixels at a time. Their even bytes (red and blue) fill
// the four lanes of one word, and their odd bytes (green and alpha) another's.

// pair is two pixels in memory.
type pair [8]byte

func pairsOf(b []byte) []pair {
	return unsafe.Slice((*pair)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/8)
}

func (p *pair) get() uint64  { return binary.LittleEndian.Uint64(p[:]) }
func (p *pair) set(n uint64) { binary.LittleEndian.PutUint64(p[:], n) }

// twice repeats a pixel, or a value for one.
const twice = 0x1_0000_0001

const bothAlphas = uint64(opaqueBlack) * twice

func evenOf(two uint64) lanes { return lanes(two) & lowBytes }
func oddOf(two uint64) lanes  { return lanes(two>>8) & lowBytes }

// join divides the lanes, and makes two pixels of them.
func (q divider) join(even, odd lanes) uint64 {
	return uint64(q.divide(even) | q.quotients(odd)&^lowBytes)
}

// tint is a colour's channels.
type tint struct{ red, green, blue, alpha lanes }

func tintOf(c pixel) tint {
	return tint{lanes(c & 0xff), lanes(c >> 8 & 0xff), lanes(c >> 16 & 0xff), lanes(c >> 24)}
}

// evens and odds return the products with two texels, which are yet to be divided.
func (c tint) evens(two uint64) lanes {
	return lanes(two)&(0xff*twice)*c.red + lanes(two)&(0xff0000*twice)*c.blue
}

func (c tint) odds(two uint64) lanes {
	return lanes(two>>8)&(0xff*twice)*c.green + lanes(two>>8)&(0xff0000*twice)*c.alpha
}

// alphas are those of two pixels: the first's, and how much more the second's is.
type alphas struct{ first, more lanes }

func alphasOf(odd lanes) alphas {
	first := odd >> 16 & 0xff
	return alphas{first, odd>>48 - first}
}

// times multiplies each pixel's lanes by its alpha. They may be differences, whose
// borrow from the second pixel is rounded away.
func (a alphas) times(l lanes) lanes { return l*a.first + (l+1<<31)>>32<<32*a.more }

// mix is s*a + d*(255-a).
func (a alphas) mix(s, d lanes) lanes { return a.times(s-d) + d*255 }

// addBytes adds each of eight bytes to another, and stops at 255.
func addBytes(a, b uint64) uint64 {
	const high = 0x8080_8080_8080_8080
	low := a&^high + b&^high
	carries := (a&b | (a|b)&low) & high
	return low | (a|b)&high | (carries - carries>>7)
}

// subtractBytes stops at 0.
func subtractBytes(a, b uint64) uint64 { return ^addBytes(^a, b) }
