package main

import "github.com/mmcloughlin/avo/reg"

// These follow package raster, whose tests fail if they do not.
const (
	lineVectors = 4
	radialTaps  = 35
)

// channelSum is raster's pairSum for a vector: the sums of its words, and of their odd bytes.
type channelSum struct{ words, odds vector }

func (g *generator) newSum() channelSum {
	zero := g.constant("zero", 0)
	return channelSum{g.do(g.VMOVDQU, zero), g.do(g.VMOVDQU, zero)}
}

func (g *generator) addTexels(s channelSum, texels vector) {
	g.VPADDW(texels, s.words, s.words)
	g.VPADDW(g.do(g.VPSRLW, imm(8), texels), s.odds, s.odds)
}

// averager returns a function that emits the division of a sum by the job's number of taps.
func (g *generator) averager() func(channelSum) vector {
	field := func(name string) mem { return g.field("averaging+averaging_" + name) }
	half, inverse := g.do(g.VPBROADCASTW, field("half")), g.do(g.VPBROADCASTW, field("inverse"))
	shift, sealed := g.short(g.VMOVQ, field("shift")), g.do(g.VPBROADCASTD, field("sealed"))
	divide := func(sums vector) vector {
		return g.do(g.VPSRLW, shift, g.do(g.VPMULHUW, inverse, g.do(g.VPADDW, half, sums)))
	}
	return func(s channelSum) vector {
		evens := divide(g.do(g.VPSUBW, g.do(g.VPSLLW, imm(8), s.odds), s.words))
		return g.do(g.VPOR, sealed, g.do(g.VPOR, evens, g.do(g.VPSLLW, imm(8), divide(s.odds))))
	}
}

func (g *generator) lineBlur() {
	g.begin("lineBlur", "lineJob")
	source, rows, columns := g.word("source"), g.word("rows"), g.word("columns")
	taps, tap := g.read(g.MOVQ, g.field("rows").Offset(8)), g.zeroed()
	var sums [lineVectors]channelSum
	for i := range sums {
		sums[i] = g.newSum()
	}

	g.Label("tap")
	start := g.read(g.MOVLQZX, mem{Base: rows, Index: tap, Scale: 4})
	g.ADDL(mem{Base: columns, Index: tap, Scale: 4}, start.As32())
	for i, sum := range sums {
		g.addTexels(sum, g.do(g.VMOVDQU, mem{Base: source, Index: start, Scale: 1, Disp: 32 * i}))
	}
	g.INCQ(tap)
	g.CMPQ(tap, taps)
	g.JLT(to("tap"))

	dst, means := g.word("dst"), g.averager()
	for i, sum := range sums {
		g.VMOVDQU(means(sum), mem{Base: dst, Disp: 32 * i})
	}
	g.end()
}

func (g *generator) radialBlur() {
	g.begin("radialBlur", "radialJob")
	source, window, columns := g.word("source"), g.word("windows"), g.word("columns")
	dst, left := g.word("dst"), g.read(g.MOVQ, g.field("dst").Offset(8))
	rows, means := g.read(g.LEAQ, g.field("rows")), g.averager()

	g.Label("block")
	sum, tap := g.newSum(), g.zeroed()
	g.Label("tap")
	row := g.read(g.MOVLQZX, mem{Base: rows, Index: tap, Scale: 4})
	g.ADDQ(source, row)
	first := g.read(g.MOVLQSX, member("window_left", window))
	g.TESTQ(first, first)
	g.JMI(to("gather"))
	g.addTexels(sum, g.pickFromRuns(row, first, window))
	g.Label("added")
	g.advance(window, "window")
	g.ADDQ(imm(32), columns)
	g.INCQ(tap)
	g.CMPQ(tap, imm(radialTaps))
	g.JLT(to("tap"))

	g.VMOVDQU(means(sum), mem{Base: dst})
	g.ADDQ(imm(32), dst)
	g.SUBQ(imm(32), left)
	g.JGT(to("block"))
	g.end()

	g.Label("gather")
	texels, all := g.do(g.VMOVDQU, g.constant("zero", 0)), g.do(g.VMOVDQU, g.constant("allLanes", 0xffffffff))
	indices := g.do(g.VMOVDQU, mem{Base: columns})
	g.VPGATHERDD(all, mem{Base: row, Index: indices, Scale: 4}, texels)
	g.addTexels(sum, texels)
	g.VPOR(indices, all, all) // a use, or avo may give the gather one register twice
	g.JMP(to("added"))
}

// pickFromRuns loads the texels that a window describes.
func (g *generator) pickFromRuns(row, left, window reg.Register) vector {
	right, picks := g.read(g.MOVLQSX, member("window_right", window)), g.do(g.VPMOVSXBD, member("window_picks", window))
	pickFromHalves := func(offset int) vector {
		texels := g.YMM()
		g.VMOVDQU(mem{Base: row, Index: left, Scale: 4, Disp: offset}, texels.AsX())
		g.VINSERTI128(imm(1), mem{Base: row, Index: right, Scale: 4, Disp: offset}, texels, texels)
		return g.do(g.VPERMILPS, picks, texels)
	}
	return g.do(g.VBLENDVPS, picks, pickFromHalves(16), pickFromHalves(0))
}
