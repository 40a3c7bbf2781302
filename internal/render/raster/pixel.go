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

// stored is a pixel in memory. A loop over these needs fewer bounds checks than
// one over bytes.
type stored [4]byte

func pixelsOf(b []byte) []stored {
	return unsafe.Slice((*stored)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/4)
}

func (s *stored) get() pixel  { return load(s[:]) }
func (s *stored) set(p pixel) { store(s[:], p) }

// lanes is a pixel with 16 bits for each channel, to work on all four at once.
// From the lowest, they are red, blue, green and alpha.
type lanes uint64

const (
	eachLane lanes = 0x0001_0001_0001_0001
	lowBytes lanes = 0xff * eachLane
)

func (p pixel) lanes() lanes { return (lanes(p) | lanes(p)<<24) & lowBytes }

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

// quotients leaves each in its lane's high byte, with anything in the low one.
func (q divider) quotients(n lanes) lanes {
	n += lanes(q)
	return n + n>>8&lowBytes
}

func (q divider) divide(n lanes) lanes { return q.quotients(n) >> 8 & lowBytes }

// highBytes returns the pixel whose channels are the lanes' high bytes.
func (l lanes) highBytes() pixel {
	l &^= lowBytes
	return pixel((l + l<<24) >> 32)
}

func (q divider) multiply(a, b pixel) pixel {
	c := tintOf(a)
	return pixel(q.join(c.evens(uint64(b)), c.odds(uint64(b))))
}
