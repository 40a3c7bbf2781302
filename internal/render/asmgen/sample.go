package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// filter samples in two passes over the blocks. The first finds each pixel's
// texels and weights, and the second mixes them. In one pass, the loads would
// wait for their addresses.
type filter struct {
	*generator
	block, plan reg.GPVirtual // point to the current ones
	mixing
}

// mixing is the constants of the second pass.
type mixing struct {
	signs, byChannel, roundAway vector
	spreadWord                  [4]vector
}

func (g *generator) mixing() mixing {
	m := mixing{
		signs:     g.hold("signs", 0x80808080),
		byChannel: g.hold("byChannel", 0x09080100, 0x0b0a0302, 0x0d0c0504, 0x0f0e0706),
		roundAway: g.hold("roundAway", 0x00800080), // a byte, by VPMULHRSW
	}
	for pixel := range m.spreadWord {
		m.spreadWord[pixel] = g.hold("spreadWord"+string(rune('0'+pixel)), 0x03020302+0x04040404*uint32(pixel))
	}
	return m
}

// A plan has these vectors.
const (
	upperOffsets = iota
	lowerOffsets
	columnWeights
	rowWeights
	planVectors
)

func (f filter) planned(vector int) mem { return mem{Base: f.plan, Disp: 4 * f.pixels * vector} }

// inBlock addresses a field of one of the blocks that a vector takes.
func (f filter) inBlock(n int, field string) mem {
	return member([]string{"block_", "block__size+block_"}[n]+field, f.block)
}

// eachBlock emits a loop over the blocks, a vector at a time.
func (g *generator) eachBlock(name string, body func(filter)) {
	f, left := filter{generator: g, block: g.word("blocks"), plan: g.word("plans")}, g.read(g.MOVQ, g.field("blocks").Offset(8))
	g.Label(name)
	body(f)
	g.LEAQ(f.planned(planVectors), f.plan)
	g.LEAQ(f.inBlock(g.pixels/8-1, "_size"), f.block)
	g.SUBQ(imm(uint8(g.pixels/8)), left)
	g.JGT(to(name))
}

// spreadField puts a field of each block in the lanes of its pixels.
func (f filter) spreadField(field string, offset int, second operand.Op) vector {
	v := f.do(f.VPBROADCASTD, f.inBlock(0, field).Offset(offset))
	if f.avx512 {
		f.VPBROADCASTD(f.inBlock(1, field).Offset(offset), second, v)
	}
	return v
}

// axis finds one coordinate of each pixel. Its 40 bits are split over two
// vectors: 256ths of a texel, and the 16 bits below them with their carries.
type axis struct{ high, low, limit vector }

func (g *generator) axis(step, side string) axis {
	lanes := g.constant("laneNumbers", 0, 1, 2, 3, 4, 5, 6, 7)
	return axis{
		high:  g.do(g.VPMULLD, lanes, g.do(g.VPBROADCASTD, g.field(step).Offset(2))),
		low:   g.do(g.VPMULLD, lanes, g.do(g.VPSRLD, imm(16), g.do(g.VPBROADCASTW, g.field(step)))),
		limit: g.do(g.VPSLLD, imm(8), g.do(g.VPSUBD, g.constant("one", 1), g.do(g.VPBROADCASTD, g.field(side)))),
	}
}

// clamped returns each pixel's place in 256ths of a texel, from the first pixel's parts.
func (a axis) clamped(g *generator, high, low, zero vector) vector {
	carries := g.do(g.VPSRLD, imm(16), g.do(g.VPADDD, a.low, low))
	place := g.do(g.VPADDD, g.do(g.VPADDD, a.high, high), carries)
	return g.do(g.VPAND, g.do(g.VPBROADCASTD, g.field("snap")), a.clamp(g, place, zero))
}

func (a axis) clamp(g *generator, place, zero vector) vector {
	return g.do(g.VPMINSD, a.limit, g.do(g.VPMAXSD, zero, place))
}

// byteWeights returns 256-w and w as two bytes, which is w*255 + 256. A w of 0 counts as 1.
func (g *generator) byteWeights(w vector) vector {
	by256, lowByte := g.constant("by256", 256), g.constant("lowByte", 0xff)
	return g.do(g.VPADDD, by256, g.do(g.VPMULLW, lowByte, g.do(g.VPMAXSD, g.constant("one", 1), w)))
}

func (g *generator) sample() {
	g.begin("sample", "sampleJob")
	second := g.K()
	if g.avx512 {
		g.pixels = 16
		g.KMOVW(g.read(g.MOVQ, operand.U32(0xff00)).As32(), second)
	}
	u, v, zero := g.axis("du", "w"), g.axis("dv", "h"), g.zero()
	stride := "stride"
	if g.avx512 {
		stride = "w" // it gets only whole images
	}
	width := g.do(g.VPBROADCASTD, g.field(stride))
	toOffset := g.do(g.VPOR, g.constant("one", 1), g.do(g.VPSLLD, imm(16), width))
	lowWord := g.hold("lowWord", 0xffff)
	snapped := g.do(g.VPANDN, g.constant("signs", 0x80808080), g.do(g.VPBROADCASTB, g.field("snap")))
	fractions := halves{
		g.do(g.VPOR, g.picker("fractionTwice", 0x80008000), snapped),
		g.do(g.VPOR, g.picker("fractionHigh", 0x80008080), snapped),
	}
	src, dst := g.word("src"), g.word("dst")
	g.eachBlock("plan", func(f filter) {
		clamped := func(a axis, field string) vector {
			low := f.do(f.VPADDD, a.low, f.do(f.VPAND, lowWord, f.spreadField(field, 0, second)))
			c := f.do(f.VPADDD, f.do(f.VPADDD, a.high, f.spreadField(field, 2, second)), f.do(f.VPSRLD, imm(16), low))
			return a.clamp(g, c, zero)
		}
		f.writePlan(clamped(u, "u"), clamped(v, "v"), width, toOffset, fractions)
		// A large picture and its target come from far, while the plans are made.
		f.PREFETCHT0(at(src, f.read(f.MOVLQZX, f.planned(lowerOffsets))))
		f.PREFETCHT0(f.destination(0, dst))
	})

	m := g.mixing()
	g.eachBlock("mix", func(f filter) {
		f.mixing = m
		pixels := f.bilinear(src)
		if f.avx512 {
			f.storeTwo(pixels, dst)
		} else {
			f.storeOne(pixels, dst)
		}
	})
	g.end()
}

// writePlan prepares for multiply-adds of bytes, which mix the rows, and of
// words, which mix the columns. A weight of 256 fits no byte, so where all of it
// is on the upper row, that row is also read as the lower one and gets 255 + 1.
func (f filter) writePlan(u, v, width, toOffset vector, fractions halves) {
	column, row := f.do(f.VPSRLD, imm(8), u), f.do(f.VPSHUFB, f.picker("texelHigh", 0x02018080), v)
	upper := f.do(f.VPMADDWD, toOffset, f.do(f.VPOR, row, column))
	wx, wy := f.do(f.VPSHUFB, fractions[0], u), f.do(f.VPSHUFB, fractions[1], v)
	f.VMOVDQU(upper, f.planned(upperOffsets))
	f.VMOVDQU(f.do(f.VPADDD, upper, f.do(f.VPMINSD, width, wy)), f.planned(lowerOffsets))
	// w*0xff01 is the bytes w and 256-w.
	f.VMOVDQU(f.do(f.VPMULLW, f.constant("toBytes", 0xff01<<16), f.do(f.VPMAXSD, f.constant("oneHigh", 1<<16), wy)), f.planned(rowWeights))
	f.VMOVDQU(f.do(f.VPADDW, f.constant("by256", 256), f.do(f.VPMULLW, f.constant("negateLow", 0x1ffff), wx)), f.planned(columnWeights))
}

// picker is a constant for VPSHUFB that picks alike from each pixel. A byte of 0x80 picks nothing.
func (g *generator) picker(name string, first uint32) mem {
	const next = 0x04040404
	return g.constant(name, first, first+next, first+2*next, first+3*next)
}

// bilinear takes each step for all pixels before the next, so that few instructions wait for the one before.
func (f filter) bilinear(src reg.GPVirtual) vector {
	var pixels [4]vector // each with one of each four pixels
	for i := range pixels {
		above, below := f.texelPairs(src, f.planned(upperOffsets).Offset(4*i)), f.texelPairs(src, f.planned(lowerOffsets).Offset(4*i))
		pixels[i] = f.do(f.VPXOR, f.signs, f.do(f.VPUNPCKLBW, above, below))
	}
	wx, wy := f.do(f.VMOVDQU, f.planned(columnWeights)), f.do(f.VMOVDQU, f.planned(rowWeights))
	for _, step := range []func(v vector, pixel int) vector{
		func(v vector, pixel int) vector {
			return f.do(f.VPMADDUBSW, v, f.do(f.VPSHUFB, f.spreadWord[pixel], wy))
		},
		func(v vector, _ int) vector { return f.do(f.VPSHUFB, f.byChannel, v) },
		func(v vector, pixel int) vector {
			return f.do(f.VPMADDWD, v, f.do(f.VPSHUFD, imm(0x55*uint8(pixel)), wx))
		},
		func(v vector, _ int) vector { return f.do(f.VPSRAD, imm(8), v) },
	} {
		for i := range pixels {
			pixels[i] = step(pixels[i], i)
		}
	}
	round := func(first, second vector) vector {
		return f.do(f.VPMULHRSW, f.roundAway, f.do(f.VPACKSSDW, second, first))
	}
	return f.do(f.VPXOR, f.signs, f.do(f.VPACKSSWB, round(pixels[2], pixels[3]), round(pixels[0], pixels[1])))
}

// texelPairs loads two texels for the first of each four pixels from some offsets on.
// Broadcasts and blends beat a gather.
func (f filter) texelPairs(src reg.GPVirtual, offsets mem) vector {
	ofPixel := func(pixel int) vector {
		pair := f.YMM()
		f.VPBROADCASTQ(at(src, f.read(f.MOVLQZX, offsets.Offset(4*pixel))), pair)
		return pair
	}
	ofBlock := func(first int) vector {
		pairs := ofPixel(first)
		f.VPBLENDD(imm(0xf0), ofPixel(first+4), pairs, pairs)
		return pairs
	}
	if f.avx512 {
		return f.do(f.VINSERTI64X4, imm(1), ofBlock(8), ofBlock(0).AsZ())
	}
	return ofBlock(0)
}

func (f filter) destination(n int, dst reg.GPVirtual) mem {
	return mem{Base: dst, Index: f.read(f.MOVLQZX, f.inBlock(n, "at")), Scale: 1}
}

func (f filter) storeOne(pixels vector, dst reg.GPVirtual) {
	laneBits := f.constant("laneBits", 1, 2, 4, 8, 16, 32, 64, 128)
	wanted := f.do(f.VPAND, laneBits, f.do(f.VPBROADCASTD, f.inBlock(0, "lanes")))
	pixels = f.do(f.VPAND, pixels, f.do(f.VPCMPEQD, laneBits, wanted))
	f.VMOVDQU(pixels, f.destination(0, dst))
	hides := f.GP64()
	f.VMOVMSKPS(f.do(f.VPCMPEQB, f.constant("ones", 0xffffffff), pixels), hides.As32())
	f.MOVB(hides.As8(), f.inBlock(0, "hides"))
}

func (f filter) storeTwo(pixels vector, dst reg.GPVirtual) {
	const notLess = 5
	lanes, second, hides := f.K(), f.K(), f.K()
	f.KMOVB(f.inBlock(0, "lanes"), lanes)
	f.KMOVB(f.inBlock(1, "lanes"), second)
	f.KUNPCKBW(lanes, second, lanes)
	f.VMOVDQU32_Z(pixels, lanes, pixels)
	f.VMOVDQU(pixels.AsY(), f.destination(0, dst))
	f.VEXTRACTI64X4(imm(1), pixels, f.destination(1, dst))
	f.VPCMPUD(imm(notLess), f.constant("alphaBytes", 0xff000000), pixels, hides)
	f.KMOVB(hides, f.inBlock(0, "hides"))
	f.KSHIFTRW(imm(8), hides, hides)
	f.KMOVB(hides, f.inBlock(1, "hides"))
}
