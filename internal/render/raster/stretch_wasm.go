//go:build go1.27 && goexperiment.simd && wasm && !noasm

package raster

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

// octetPlan says how to mix eight pixels across in any row, two to a vector.
//
// Of the four texels from the byte first on, order puts a pixel's left one in the low bytes of
// its lanes and its right one in the high bytes. The mix is those lanes times whole, plus their
// high bytes times high.
type octetPlan struct {
	order, whole, high mixedOctet
	first              [4]int
	at                 int // in the target's row, in bytes
}

// mixedOctet is eight pixels with 16 bits for each channel.
type mixedOctet [4]quad

func (m *mixedOctet) get(i int) vector    { return loadVector(unsafe.Pointer(m), 16*i) }
func (m *mixedOctet) set(i int, v vector) { storeVector(unsafe.Pointer(m), 16*i, v) }

const stretchOctets = 32

// mixedRow is a row of the source that is mixed across.
type mixedRow [stretchOctets]mixedOctet

// stretchSIMD128 is the twin of stretchGo. The last octet of a row may overlap the one before.
// Its loops have no branches and few variables, since browsers compile Go's jumps badly.
func stretchSIMD128(j *stretchJob) {
	var plans [stretchOctets]octetPlan
	top, bottom := new(mixedRow), new(mixedRow)
	for x := 0; x < j.width; x += stretchOctets * blockPixels {
		plan := plans[:min(stretchOctets, (j.width-x+blockPixels-1)/blockPixels)]
		for i := range plan {
			plan[i].set(j, min(x+i*blockPixels, j.width-blockPixels))
		}
		inTop := math.MinInt32
		for y, row := range j.rows {
			upper := int(row.upper)
			dst := unsafe.Pointer(unsafe.SliceData(j.dst[y*j.dstStride:][:4*j.width]))
			src := unsafe.Pointer(&j.src[upper])
			switch upper {
			case inTop:
				mixRowDown(dst, top, bottom, plan, row)
				continue
			case inTop + j.srcStride:
				top, bottom = bottom, top
			default:
				mixRowAcross(top, src, plan)
			}
			mixRowAcrossAndDown(dst, unsafe.Add(src, j.srcStride), top, bottom, plan, row)
			inTop = upper
		}
	}
}

var (
	// neighbourOrder pairs each byte of the first texel with that of the second, for two pixels.
	neighbourOrder = quad{0x0400, 0x0501, 0x0602, 0x0703, 0x0400, 0x0501, 0x0602, 0x0703}
	// swapOrder swaps the 32-bit numbers in each half.
	swapOrder = quad{0x0504, 0x0706, 0x0100, 0x0302, 0x0d0c, 0x0f0e, 0x0908, 0x0b0a}
	// spreadOrders fill a pixel's four lanes with each of the first two such numbers, or of the last two.
	spreadOrders = octet{
		{0x0100, 0x0100, 0x0100, 0x0100, 0x0504, 0x0504, 0x0504, 0x0504},
		{0x0908, 0x0908, 0x0908, 0x0908, 0x0d0c, 0x0d0c, 0x0d0c, 0x0d0c},
	}
	// packOrder sorts the bytes of four pixels, of which the first two lie in the low bytes of the lanes.
	packOrder = quad{0x0200, 0x0604, 0x0a08, 0x0e0c, 0x0301, 0x0705, 0x0b09, 0x0f0d}
)

// fourPlaces is [fixed.place] for a coordinate and the three that follow it.
func fourPlaces(c, step fixed, side int32, s snap) archsimd.Int32x4 {
	const shift = fixedBits - 8
	return archsimd.BroadcastInt32x4(int32(c>>shift)).SetElem(1, int32((c+step)>>shift)).
		SetElem(2, int32((c+2*step)>>shift)).SetElem(3, int32((c+3*step)>>shift)).
		Max(archsimd.Int32x4{}).Min(archsimd.BroadcastInt32x4((side - 1) << 8)).And(archsimd.BroadcastInt32x4(int32(s)))
}

func (p *octetPlan) set(j *stretchJob, x int) {
	setTwo := func(i int, least int32, offsets vector) {
		right := offsets.And(inEachLane(255))
		p.order.set(i, offsets.ShiftAllRight(8).Mul(inEachLane(0x0404)).Add(neighbourOrder.get()))
		p.whole.set(i, inEachLane(256).Sub(right))
		p.high.set(i, right.Mul(inEachLane(257))) // less the 256 times that whole counts it
		p.first[i] = 4 * int(least>>8)
	}
	setFour := func(i int, places archsimd.Int32x4) {
		swapped := asInt32s(shuffle(fromInt32s(places), swapOrder.get()))
		least := places.Min(swapped).AndNot(archsimd.BroadcastInt32x4(255))
		offsets := fromInt32s(places.Sub(least))
		setTwo(i, least.GetElem(0), shuffle(offsets, spreadOrders.get(0)))
		setTwo(i+1, least.GetElem(2), shuffle(offsets, spreadOrders.get(1)))
	}
	for i := range 2 {
		setFour(2*i, fourPlaces(j.u+fixed(x+4*i)*j.du, j.du, j.w, j.snap))
	}
	p.at = 4 * x
}

// mixAcross returns two of the pixels.
func (p *octetPlan) mixAcross(src unsafe.Pointer, i int) vector {
	both := shuffle(loadVector(src, p.first[i]), p.order.get(i))
	return both.Mul(p.whole.get(i)).Add(both.ShiftAllRight(8).Mul(p.high.get(i))).Add(inEachLane(128))
}

// mixTwoDown leaves each channel in its lane's high byte. The high and the low bytes are mixed
// apart, so that they have room.
func mixTwoDown(top, bottom, upper, lower vector) vector {
	low := inEachLane(255)
	lows := top.And(low).Mul(upper).Add(bottom.And(low).Mul(lower))
	return top.ShiftAllRight(8).Mul(upper).Add(bottom.ShiftAllRight(8).Mul(lower)).Add(lows.ShiftAllRight(8))
}

// packHighBytes makes four pixels of two results of mixTwoDown.
func packHighBytes(a, b vector) vector {
	return shuffle(a.ShiftAllRight(8).Or(b.AndNot(inEachLane(255))), packOrder.get())
}

func mixRowAcross(row *mixedRow, src unsafe.Pointer, plan []octetPlan) {
	for i := range plan {
		p, m := &plan[i], &row[i&(stretchOctets-1)]
		m.set(0, p.mixAcross(src, 0))
		m.set(1, p.mixAcross(src, 1))
		m.set(2, p.mixAcross(src, 2))
		m.set(3, p.mixAcross(src, 3))
	}
}

func mixRowDown(dst unsafe.Pointer, top, bottom *mixedRow, plan []octetPlan, row stretchRow) {
	upper, lower := inEachLane(uint16(row.weights[0])), inEachLane(uint16(row.weights[1]))
	for i := range plan {
		at, t, b := plan[i].at, &top[i&(stretchOctets-1)], &bottom[i&(stretchOctets-1)]
		mix := func(i int) vector { return mixTwoDown(t.get(i), b.get(i), upper, lower) }
		storeVector(dst, at, packHighBytes(mix(0), mix(1)))
		storeVector(dst, at+16, packHighBytes(mix(2), mix(3)))
	}
}

// mixRowAcrossAndDown does both in one pass, and keeps the new bottom row.
func mixRowAcrossAndDown(dst, src unsafe.Pointer, top, bottom *mixedRow, plan []octetPlan, row stretchRow) {
	upper, lower := inEachLane(uint16(row.weights[0])), inEachLane(uint16(row.weights[1]))
	for i := range plan {
		p, t, b := &plan[i], &top[i&(stretchOctets-1)], &bottom[i&(stretchOctets-1)]
		mix := func(i int, below vector) vector {
			b.set(i, below)
			return mixTwoDown(t.get(i), below, upper, lower)
		}
		storeVector(dst, p.at, packHighBytes(mix(0, p.mixAcross(src, 0)), mix(1, p.mixAcross(src, 1))))
		storeVector(dst, p.at+16, packHighBytes(mix(2, p.mixAcross(src, 2)), mix(3, p.mixAcross(src, 3))))
	}
}
