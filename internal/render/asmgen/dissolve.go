package main

import "github.com/mmcloughlin/avo/reg"

// dissolve lets the last vector of a row overlap the one before.
func (g *generator) dissolve() {
	g.begin("dissolve", "dissolveJob")
	m := g.mixerWith(nil) // the mix of two opaque pixels is opaque
	weights := both(g.do(g.VPXOR, m.lowBytes, g.do(g.VPBROADCASTB, g.field("alpha"))))
	dst, front, back := g.word("dst"), g.word("front"), g.word("back")
	last, rows := g.word("width"), g.word("height")
	g.SUBQ(imm(8), last)
	step := func(x reg.GPVirtual) {
		g.VMOVDQU(m.mix(g.do(g.VPXOR, at(front, x), m.sign), g.do(g.VPXOR, at(back, x), m.sign), weights), at(dst, x))
	}

	g.Label("row")
	x := g.zeroed()
	g.Label("vector")
	for _, row := range []reg.GPVirtual{dst, front, back} {
		g.PREFETCHT0(at(row, x).Offset(1024))
	}
	step(x)
	g.ADDQ(imm(8), x)
	g.CMPQ(x, last)
	g.JLT(to("vector"))
	step(last)
	g.ADDQ(g.field("dstStride"), dst)
	g.ADDQ(g.field("frontStride"), front)
	g.ADDQ(g.field("backStride"), back)
	g.DECQ(rows)
	g.JNE(to("row"))
	g.end()
}
