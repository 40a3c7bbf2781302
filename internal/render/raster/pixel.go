package raster

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"example.com/maid/components"
)

// pixel is the four bytes of an image's pixel: red lowest, alpha highest.
type pixel uint32

const opaqueBlack pixel = 0xff000000

func pixelOf(c components.ARGB) pixel { return pixel(swapRedAndBlue(uint32(c))) }

func (p pixel) argb() components.ARGB { return components.ARGB(swapRedAndBlue(uint32(p))) }

func swapRedAndBlue(n uint32) uint32 { return bits.RotateLeft32(bits.ReverseBytes32(n), -8) }

func (p pixel) alpha() uint32 { return uint32(p >> 24) }

func load(b []byte) pixel     { return pixel(binary.LittleEndian.Uint32(b)) }
func store(b []byte, p pixel) { binary.LittleEndian.PutUint32(b, uint32(p)) }

// stored is a pixel in memory. A loop over these needs no bounds checks, which
// took half the time of one over bytes.
type stored [4]byte

func pixelsOf(b []byte) []stored {
	return unsafe.Slice((*stored)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/4)
}

func (s *stored) get() pixel  { return load(s[:]) }
func (s *stored) set(p pixel) { store(s[:], p) }

// pair is two pixels in memory, for the loops that can take both in one word.
type pair [8]byte

// pairsOf leaves out an odd pixel at the end.
func pairsOf(s []stored) []pair {
	return unsafe.Slice((*pair)(unsafe.Pointer(unsafe.SliceData(s))), len(s)/2)
}

func (p *pair) get() uint64  { return binary.LittleEndian.Uint64(p[:]) }
func (p *pair) set(n uint64) { binary.LittleEndian.PutUint64(p[:], n) }

// lanes is a pixel with 16 bits for each channel, to work on all four at once.
// From the lowest, they are red, blue, green and alpha.
type lanes uint64

const (
	eachLane lanes = 0x0001_0001_0001_0001
	lowBytes lanes = 0xff * eachLane
)

func (p pixel) lanes() lanes { return (lanes(p) | lanes(p)<<24) & lowBytes }
func (l lanes) pixel() pixel { return pixel(l | l>>24) }
func (l lanes) alpha() lanes { return l >> 48 }

// Rounding is how each pixel equation divides by 255. Its value is the k of
// ((n + k) * 257) >> 16, which equals that division for any n up to 255*255.
type Rounding uint16

// The two roundings.
const (
	RoundDown    Rounding = 1
	RoundNearest Rounding = 128
)

// divider is a rounding in each lane.
type divider lanes

func (r Rounding) divider() divider { return divider(lanes(r) * eachLane) }

func (q divider) divide(n lanes) lanes {
	n += lanes(q)
	return (n + n>>8&lowBytes) >> 8 & lowBytes
}

// mix is s*a + d*(255-a), with one multiplication.
func (q divider) mix(s, d, a lanes) lanes { return q.divide((s-d)*a + d<<8 - d) }

func (q divider) over(s, d lanes) lanes { return q.mix(s, d, s.alpha()) }

// tint is a colour, with each channel placed so that its product with a texel's
// lands in the channel's lane.
type tint struct{ redAndAlpha, green, blue lanes }

func tintOf(c pixel) tint {
	return tint{lanes(c & 0xff0000ff), lanes(c>>8&0xff) << 24, lanes(c >> 16 & 0xff)}
}

// times returns the products of the channels, which are yet to be divided.
func (c tint) times(texel pixel) lanes {
	const outerLanes = 0xffff_0000_0000_ffff // the cross terms fall between them
	t := lanes(texel)
	return t&0xff0000ff*c.redAndAlpha&outerLanes | t&0xff00*c.green | t&0xff0000*c.blue
}

func (q divider) multiply(a, b pixel) pixel { return q.divide(tintOf(a).times(b)).pixel() }

// addBytes adds each of eight bytes to another, and stops at 255.
func addBytes(a, b uint64) uint64 {
	const high = 0x8080_8080_8080_8080
	low := a&^high + b&^high
	carries := (a&b | (a|b)&low) & high
	return low | (a|b)&high | (carries - carries>>7)
}

// subtractBytes stops at 0.
func subtractBytes(a, b uint64) uint64 { return ^addBytes(^a, b) }
