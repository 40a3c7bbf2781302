//go:build go1.27 && goexperiment.simd && wasm && !noasm

package raster

import (
	"simd/archsimd"
	"unsafe"
)

// vector is eight lanes of 16 bits: four pixels as they are stored, the even or the odd bytes
// of four, or all the channels of two.
type vector = archsimd.Uint16x8

// loadVector and storeVector check no bounds. They add the offset themselves, since Go would work
// out all of a loop's addresses at its top otherwise, and run out of registers.
func loadVector(base unsafe.Pointer, offset int) vector {
	return archsimd.LoadUint16x8Array((*[8]uint16)(unsafe.Add(base, offset)))
}

func storeVector(base unsafe.Pointer, offset int, v vector) {
	v.StoreArray((*[8]uint16)(unsafe.Add(base, offset)))
}

// quad is a vector in memory.
type quad [8]uint16

func (q *quad) get() vector { return loadVector(unsafe.Pointer(q), 0) }

// octet is eight pixels in memory. Go compiles each turn of a loop to a jump through a table,
// so a turn takes two vectors.
type octet [2]quad

func (o *octet) get(i int) vector    { return loadVector(unsafe.Pointer(o), 16*i) }
func (o *octet) set(i int, v vector) { storeVector(unsafe.Pointer(o), 16*i, v) }

// octetsAt does not check that b holds them.
func octetsAt(b []byte, at, count int) []octet {
	return (*[MaxSide]octet)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), at))[:count]
}

// isClear and isOpaque report whether all eight pixels are.
func (o *octet) isClear() bool {
	some := o.get(0).Or(o.get(1)).ReshapeToUint64s()
	return (some.GetElem(0)|some.GetElem(1))&bothAlphas == 0
}

func (o *octet) isOpaque() bool {
	all := o.get(0).And(o.get(1)).ReshapeToUint64s()
	return all.GetElem(0)&all.GetElem(1)&bothAlphas == bothAlphas
}

func inEachLane(n uint16) vector { return archsimd.BroadcastUint16x8(n) }
func inEachPixel(p pixel) vector { return archsimd.BroadcastUint32x4(uint32(p)).ReshapeToUint16s() }

func asInt32s(v vector) archsimd.Int32x4   { return v.ReshapeToUint32s().BitsToInt32() }
func fromInt32s(v archsimd.Int32x4) vector { return v.ToBits().ReshapeToUint16s() }

// shuffle returns the bytes of v that order names, and 0 for an index above 15.
func shuffle(v, order vector) vector {
	bytes, indices := v.ReshapeToUint8s().BitsToInt8(), order.ReshapeToUint8s().BitsToInt8()
	return bytes.LookupOrZero(indices).ToBits().ReshapeToUint16s()
}

// alphaOrder puts each pixel's alpha into both of its lanes.
var alphaOrder = quad{0x8003, 0x8003, 0x8007, 0x8007, 0x800b, 0x800b, 0x800f, 0x800f}

// quotients is [divider.quotients], for lanes to which the rounding has been added.
func quotients(n vector) vector { return n.Add(n.ShiftAllRight(8)) }

// joinQuotients makes four pixels of the quotients of their even and odd bytes. low is 255 in each lane.
func joinQuotients(even, odd, low vector) vector {
	return quotients(even).ShiftAllRight(8).Or(quotients(odd).AndNot(low))
}

// addSaturated and subtractSaturated work on bytes.
func addSaturated(a, b vector) vector {
	return a.ReshapeToUint8s().AddSaturated(b.ReshapeToUint8s()).ReshapeToUint16s()
}

func subtractSaturated(a, b vector) vector {
	return a.ReshapeToUint8s().SubSaturated(b.ReshapeToUint8s()).ReshapeToUint16s()
}
