package main

import "github.com/mmcloughlin/avo/operand"

func (g *generator) pick() {
	g.function("pickAVX2", "func(boxes []byte, p uint64, hits []uint64)")
	boxes, hits := g.base("boxes"), g.base("hits")
	words, probe := g.length("hits"), g.YMM()
	g.VMOVQ(g.Load(g.Param("p"), g.GP64()), probe.AsX())
	g.VPBROADCASTQ(probe.AsX(), probe)
	farCorner := g.do(g.VMOVDQU, g.constant("farCorner", 0, 0xffffffff))
	ones := g.do(g.VPCMPEQD, probe, probe)
	inOrder := g.do(g.VMOVDQU, g.constant("inOrder", 0, 1, 4, 5, 2, 3, 6, 7))
	g.SHLQ(imm(3), words)
	g.JEQ(to("done"))

	g.Label("sixteenBoxes")
	for i := range 2 {
		below := func(offset int) vector {
			return g.do(g.VPCMPGTW, g.do(g.VPXOR, mem{Base: boxes, Disp: 64*i + offset}, farCorner), probe)
		}
		passed := g.do(g.VPCMPEQD, ones, g.do(g.VPACKSSWB, below(32), below(0)))
		bits := g.GP64()
		g.VMOVMSKPS(g.do(g.VPERMD, passed, inOrder), bits.As32())
		g.MOVB(bits.As8(), mem{Base: hits, Disp: i})
	}
	g.ADDQ(operand.U32(128), boxes)
	g.ADDQ(imm(2), hits)
	g.SUBQ(imm(2), words)
	g.JNE(to("sixteenBoxes"))
	g.Label("done")
	g.end()
}

func (g *generator) pick512() {
	g.function("pickAVX512", "func(boxes []byte, p uint64, hits []uint64)")
	g.pixels = 16
	boxes, hits := g.base("boxes"), g.base("hits")
	words, probe := g.length("hits"), g.do(g.VPBROADCASTQ, g.Load(g.Param("p"), g.GP64()))
	farCorner := g.do(g.VMOVDQU, g.constant("farCorner", 0, 0xffffffff))
	signs := g.do(g.VMOVDQU, g.constant("wordSigns", 0x80008000))
	g.TESTQ(words, words)
	g.JEQ(to("done"))

	g.Label("word")
	for i := range 8 {
		below, passed := g.do(g.VPSUBSW, probe, g.do(g.VPXOR, mem{Base: boxes, Disp: 64 * i}, farCorner)), g.K()
		g.VPTESTNMQ(signs, g.do(g.VPXOR, signs, below), passed)
		g.KMOVB(passed, mem{Base: hits, Disp: i})
	}
	g.ADDQ(operand.U32(512), boxes)
	g.ADDQ(imm(8), hits)
	g.DECQ(words)
	g.JNE(to("word"))
	g.Label("done")
	g.end()
}

func (g *generator) fetch() {
	g.function("fetchAMD64", "func(paints []byte, hits []uint64)")
	paints, words := g.base("paints"), g.base("hits")
	left, hits := g.length("hits"), g.GP64()
	g.Label("word")
	g.MOVQ(mem{Base: words}, hits)
	g.Label("fourHits") // branching on each would mispredict; a spare one fetches the next word's first
	for range 4 {
		i := g.read(g.TZCNTQ, hits)
		g.PREFETCHT0(mem{Base: paints, Index: g.read(g.LEAQ, mem{Base: i, Index: i, Scale: 2}), Scale: 4, Disp: 4})
		g.BLSRQ(hits, hits)
	}
	g.JNE(to("fourHits"))
	g.ADDQ(operand.U32(64*12), paints)
	g.ADDQ(imm(8), words)
	g.DECQ(left)
	g.JNE(to("word"))
	g.RET()
}
