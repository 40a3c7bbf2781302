package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cull takes eight rows of a stencil's column at a time. Its shifts count on
// vectors giving 0 for a count of 32 or more.
func (g *generator) cull() {
	g.begin("cull", "cullJob", "uint32")
	x, bit := g.word("x0"), g.word("shift")
	g.ANDQ(operand.I8(-32), x)
	g.ADDQ(x, bit)
	// column points to the column of a table in which a bit lies.
	column := func(table, stride string, bit reg.GPVirtual) reg.GPVirtual {
		at, start := g.GP64(), g.word(table)
		g.MOVQ(bit, at)
		g.SHRQ(imm(5), at)
		g.IMULQ(g.field(stride), at)
		g.LEAQ(mem{Base: start, Index: at, Scale: 4}, start)
		return start
	}
	shows, hides, left := column("shows", "stencilStride", x), column("hides", "stencilStride", x), column("open", "openStride", bit)
	openStride, rows := g.word("openStride"), g.word("rows")

	thirtyTwo := g.do(g.VMOVDQU, g.constant("thirtyTwo", 32))
	g.ANDQ(imm(31), bit)
	near := g.spread(bit)
	far := g.do(g.VPSUBD, near, thirtyTwo)
	rowCount, hiding := g.do(g.VPBROADCASTD, g.field("rows")), g.do(g.VPBROADCASTD, g.field("hiding"))
	ones := g.do(g.VPCMPEQD, near, near)
	seenRows := g.do(g.VMOVDQU, ones)
	fromFirst := g.do(g.VPSLLVD, g.do(g.VPSUBD, g.spread(x), g.do(g.VPBROADCASTD, g.field("x0"))), ones)
	g.NEGQ(x)
	g.ADDQ(g.field("x1"), x) // now the texels that are left

	g.Label("column")
	within := g.do(g.VPANDN, fromFirst, g.do(g.VPSLLVD, g.spread(x), ones))
	right, y := g.GP64(), g.GP64()
	g.LEAQ(mem{Base: left, Index: openStride, Scale: 4}, right)
	g.XORL(y.As32(), y.As32())
	at := func(base reg.GPVirtual) mem { return mem{Base: base, Index: y, Scale: 4} }
	row := g.do(g.VMOVDQU, g.constant("rowRanges", 0xffff0000, 0xfffe0001, 0xfffd0002, 0xfffc0003, 0xfffb0004, 0xfffa0005, 0xfff90006, 0xfff80007))

	g.Label("eightRows")
	live := g.do(g.VPAND, within, g.do(g.VPCMPGTD, g.do(g.VPAND, g.constant("lowWords", 0xffff), row), rowCount))
	openLeft, openRight := g.do(g.VMOVDQU, at(left)), g.do(g.VMOVDQU, at(right))
	open := g.do(g.VPOR, g.do(g.VPSRLVD, near, openLeft), g.do(g.VPSLLVD, far, openRight))
	unseen := g.do(g.VPCMPEQD, g.constant("zero", 0), g.do(g.VPAND, open, g.do(g.VPAND, at(shows), live)))
	g.VPMINUW(g.do(g.VPOR, unseen, row), seenRows, seenRows)
	hidden := g.do(g.VPAND, hiding, g.do(g.VPAND, at(hides), live))
	g.VMOVDQU(g.do(g.VPANDN, openLeft, g.do(g.VPSLLVD, near, hidden)), at(left))
	g.VMOVDQU(g.do(g.VPANDN, openRight, g.do(g.VPSRLVD, far, hidden)), at(right))
	g.VPADDW(g.constant("eightRows", 0xfff80008), row, row)
	g.ADDQ(imm(8), y)
	g.CMPQ(y, rows)
	g.JLT(to("eightRows"))

	g.SUBQ(imm(32), x)
	g.JLE(to("done"))
	stencilStride := g.word("stencilStride")
	g.LEAQ(mem{Base: shows, Index: stencilStride, Scale: 4}, shows)
	g.LEAQ(mem{Base: hides, Index: stencilStride, Scale: 4}, hides)
	g.MOVQ(right, left)
	g.VMOVDQU(ones, fromFirst)
	g.JMP(to("column"))

	g.Label("done")
	least, other, result := seenRows.AsX(), g.XMM(), g.GP32()
	g.VEXTRACTI128(imm(1), seenRows, other)
	g.VPMINUW(other, least, least)
	for _, order := range []uint8{0x4e, 0xb1} {
		g.VPSHUFD(imm(order), least, other)
		g.VPMINUW(other, least, least)
	}
	g.VMOVD(least, result)
	g.Store(result, g.ReturnIndex(0))
	g.end()
}
