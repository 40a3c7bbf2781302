package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// stepper holds one coordinate of eight pixels. Its 40 bits are split over two
// vectors: 256ths of a texel, and the 16 bits below them with their carries.
type stepper struct {
	*generator
	high, low           vector
	highLanes, lowLanes mem // from the first pixel to each of the eight
	highStep, lowStep   mem // from one vector to the next
	limit               mem
}

func (g *generator) spill(v vector) mem {
	m := g.AllocLocal(32)
	g.VMOVDQU(v, m)
	return m
}

// splitFixed spreads the two parts of a coordinate in memory over two vectors.
func (g *generator) splitFixed(m mem) (high, low vector) {
	return g.do(g.VPBROADCASTD, m.Offset(2)), g.do(g.VPSRLD, imm(16), g.do(g.VPBROADCASTW, m))
}

func (g *generator) stepper(step, side string) *stepper {
	high, low := g.splitFixed(g.field(step))
	lanes := g.constant("laneNumbers", 0, 1, 2, 3, 4, 5, 6, 7)
	return &stepper{
		generator: g,
		highLanes: g.spill(g.do(g.VPMULLD, lanes, high)), lowLanes: g.spill(g.do(g.VPMULLD, lanes, low)),
		highStep: g.spill(g.do(g.VPSLLD, imm(3), high)), lowStep: g.spill(g.do(g.VPSLLD, imm(3), low)),
		limit: g.spill(g.do(g.VPSLLD, imm(8), g.do(g.VPSUBD, g.constant("one", 1), g.do(g.VPBROADCASTD, g.field(side))))),
	}
}

func (s *stepper) start(first mem) {
	high, low := s.splitFixed(first)
	s.high, s.low = s.do(s.VPADDD, s.highLanes, high), s.do(s.VPADDD, s.lowLanes, low)
}

// next returns the clamped coordinates in 256ths of a texel, and steps on.
func (s *stepper) next(zero vector) vector {
	c := s.do(s.VPADDD, s.high, s.do(s.VPSRLD, imm(16), s.low))
	s.VPADDD(s.highStep, s.high, s.high)
	s.VPADDD(s.lowStep, s.low, s.low)
	return s.do(s.VPMINSD, s.limit, s.do(s.VPMAXSD, zero, c))
}

func (g *generator) sample() {
	g.begin("sample", "sampleJob", "")
	g.Attributes(0) // its frame is too large to skip the stack check
	u, v := g.stepper("du", "w"), g.stepper("dv", "h")
	width := g.do(g.VPBROADCASTD, g.field("w"))
	f := filter{
		generator: g, src: g.word("src"), zero: g.zero(), offsets: g.AllocLocal(64), width: g.spill(width),
		toOffset: g.spill(g.do(g.VPOR, g.constant("one", 1), g.do(g.VPSLLD, imm(16), width))),
	}
	spans, row, rows := g.word("spans"), g.word("dst"), g.GP64()
	g.MOVQ(g.field("spans").Offset(8), rows)
	span := func(field string) mem { return mem{Symbol: operand.Symbol{Name: "span_" + field}, Base: spans} }

	g.Label("span")
	left, dst := g.GP64(), g.GP64()
	g.MOVL(span("x0"), dst.As32())
	g.MOVL(span("x1"), left.As32())
	g.SUBQ(dst, left)
	g.JLE(to("nextSpan"))
	g.SUBL(g.field("left"), dst.As32())
	g.LEAQ(mem{Base: row, Index: dst, Scale: 4}, dst)
	u.start(span("u"))
	v.start(span("v"))

	g.Label("eightPixels")
	pixels := f.bilinear(u.next(f.zero), v.next(f.zero))
	g.VMOVDQU(pixels, mem{Base: dst})
	g.ADDQ(imm(32), dst)
	g.SUBQ(imm(8), left)
	g.JGT(to("eightPixels"))
	g.ADDQ(imm(8), left)
	g.VMOVDQU(g.do(g.VPAND, g.firstLanes(left), pixels), mem{Base: dst, Disp: -32})

	g.Label("nextSpan")
	g.ADDQ(g.field("dstStride"), row)
	g.LEAQ(span("_size"), spans)
	g.DECQ(rows)
	g.JNE(to("span"))
	g.end()
}

type filter struct {
	*generator
	src             reg.GPVirtual
	zero            vector
	offsets         mem // of each pixel's upper pair of texels, then of its lower pair
	width, toOffset mem
}

// bilinear mixes the rows with a multiply-add of bytes, then the columns with
// one of words. A weight of 256 fits no byte, so where all of it is on the upper
// row, that row is also read as the lower one and gets 255 + 1.
func (f filter) bilinear(u, v vector) vector {
	lowByte, one := f.constant("lowByte", 0xff), f.constant("one", 1)
	upper := f.do(f.VPMADDWD, f.toOffset, f.do(f.VPBLENDW, imm(0xaa), f.do(f.VPSLLD, imm(8), v), f.do(f.VPSRLD, imm(8), u)))
	wx, wy := f.do(f.VPAND, lowByte, u), f.do(f.VPAND, lowByte, v)
	f.VMOVDQU(upper, f.offsets)
	f.VMOVDQU(f.do(f.VPADDD, upper, f.do(f.VPSIGND, wy, f.do(f.VMOVDQU, f.width))), f.offsets.Offset(32))
	// w*255 + 256 is the bytes 256-w and w, and w*65535 + 256 is the words.
	by256 := f.constant("by256", 256)
	wy = f.do(f.VPADDD, by256, f.do(f.VPMULLW, lowByte, f.do(f.VPMAXSD, one, wy)))
	wx = f.do(f.VPADDD, by256, f.do(f.VPSUBD, wx, f.do(f.VPSLLD, imm(16), wx)))

	var packed [2]vector
	for half := range packed {
		above, below := f.texelPairs(f.offsets.Offset(8*half)), f.texelPairs(f.offsets.Offset(32+8*half))
		first := f.mix(f.do(f.VPUNPCKLBW, below, above), wx, wy, 2*half)
		packed[half] = f.do(f.VPACKUSDW, f.mix(f.do(f.VPUNPCKHBW, below, above), wx, wy, 2*half+1), first)
	}
	return f.do(f.VPACKUSWB, packed[1], packed[0])
}

// texelPairs loads two texels for each of the pixels 0, 1, 4 and 5 from some
// offsets on, lowered by 128. Broadcasts and blends beat a gather.
func (f filter) texelPairs(offsets mem) (pairs vector) {
	for i, pixel := range []int{0, 1, 4, 5} {
		offset := f.GP64()
		f.MOVL(offsets.Offset(4*pixel), offset.As32())
		pair := f.do(f.VPBROADCASTQ, mem{Base: f.src, Index: offset, Scale: 4})
		if i > 0 {
			pair = f.do(f.VPBLENDD, imm(3<<(2*i)), pair, pairs)
		}
		pairs = pair
	}
	return f.do(f.VPXOR, f.constant("signs", 0x80808080), pairs)
}

// mix filters one pixel in each half of a vector, from its four texels.
func (f filter) mix(texels, wx, wy vector, pixel int) vector {
	spreadWord := f.constant("spreadWord"+string(rune('0'+pixel)), 0x01000100+0x04040404*uint32(pixel))
	columns := f.do(f.VPMADDUBSW, texels, f.do(f.VPSHUFB, spreadWord, wy))
	byChannel := f.do(f.VPSHUFB, f.constant("byChannel", 0x09080100, 0x0b0a0302, 0x0d0c0504, 0x0f0e0706), columns)
	sum := f.do(f.VPMADDWD, byChannel, f.do(f.VPSHUFD, imm(0x55*uint8(pixel)), wx))
	return f.do(f.VPSRLD, imm(16), f.do(f.VPADDD, f.constant("unsignAndRound", 128<<16+1<<15), sum))
}
