package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
)

func (g *generator) pick() {
	g.Function("pickAVX2")
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr("func(boxes []byte, p uint64, hits []uint64)")
	boxes, hits := g.Load(g.Param("boxes").Base(), g.GP64()), g.Load(g.Param("hits").Base(), g.GP64())
	words, probe := g.Load(g.Param("hits").Len(), g.GP64()), g.YMM()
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
