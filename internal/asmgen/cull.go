package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow package raster, whose tests fail if they do not.
const (
	white    = 1000
	cellSide = 32
)

// cell is the command that is being culled.
type cell struct {
	*generator
	box, paint reg.GPVirtual // point to them
}

func (c cell) corner(field string) reg.GPVirtual {
	return c.read(c.MOVWQSX, member("Box_"+field, c.box))
}
func (c cell) texel(field string) reg.GPVirtual {
	return c.read(c.MOVWQZX, member("Paint_"+field, c.paint))
}

func (g *generator) cull() {
	g.begin("cull", "cullJob")
	hits, next := g.word("hits"), g.read(g.MOVQ, g.field("room").Offset(8))
	g.LEAQ(mem{Base: next, Index: next, Scale: 2}, next)
	g.SHLQ(imm(3), next)
	g.ADDQ(g.field("room"), next) // just past the room's last piece
	g.TESTQ(hits, hits)
	g.JEQ(to("done"))

	g.Label("command")
	i := g.read(g.LZCNTQ, hits)
	g.XORQ(imm(63), i)
	c := cell{g, g.word("boxes"), g.read(g.LEAQ, mem{Base: i, Index: i, Scale: 2})}
	g.LEAQ(mem{Base: c.box, Index: i, Scale: 8}, c.box)
	g.SHLQ(imm(2), c.paint)
	g.ADDQ(g.field("paints"), c.paint)
	c.emit(c.lay(func() { g.BZHIQ(i, hits, hits) }), next)
	g.TESTQ(hits, hits)
	g.JNE(to("command"))

	g.Label("done")
	g.MOVQ(hits, g.field("hits"))
	g.SUBQ(g.field("room"), next)
	g.IMUL3Q(operand.U32(1<<30/24+1), next, next)
	g.SHRQ(imm(30), next)
	g.MOVQ(next, g.field("room").Offset(8))
	g.end()
}

// lay takes eight rows at a time. Its shifts count on vectors giving 0 for a
// count of 32. It calls accept once the command is known to be a cell.
func (c cell) lay(accept func()) (rows reg.GPVirtual) {
	source, image := c.texel("Ink+Ink_Source"), c.word("white")
	c.CMPQ(source, operand.U32(white))
	c.JHI(to("done"))
	c.JEQ(to("found"))
	c.MOVQ(mem{Base: c.word("images"), Index: source, Scale: 8}, image)
	c.Label("found")
	x, y, width, height, u := c.corner("X0"), c.corner("Y0"), c.corner("X1"), c.corner("Y1"), c.texel("U")
	c.SUBQ(x, width)
	c.SUBQ(y, height)
	c.CMPQ(height, imm(cellSide))
	c.JGT(to("done"))
	skip := c.read(c.MOVQ, u)
	c.ANDQ(imm(31), skip)
	c.ADDQ(skip, width)
	c.CMPQ(width, imm(cellSide))
	c.JGT(to("done"))
	accept()

	c.MOVL(operand.I32(-1), source.As32())
	c.BZHIL(width.As32(), source.As32(), source.As32())
	within, skipped := c.spread(source), c.spread(skip)
	c.SHRQ(imm(5), u)
	c.IMULQ(member("Image_stencil+stencil_stride", image), u)
	c.ADDQ(c.texel("V"), u)
	table := func(name string) reg.GPVirtual {
		return c.read(c.LEAQ, at(c.read(c.MOVQ, member("Image_stencil+stencil_"+name, image)), u))
	}
	shows, hides := table("shows"), table("hides")
	c.unlessHiding(hides)

	c.SUBQ(c.field("coverage+coverage_corner"), x)
	c.SUBQ(c.field("coverage+coverage_corner").Offset(8), y)
	near := c.do(c.VPAND, c.constant("thirtyOne", 31), c.spread(x))
	far := c.do(c.VPSUBD, near, c.do(c.VMOVDQU, c.constant("thirtyTwo", 32)))
	c.SHRQ(imm(5), x)
	c.IMULQ(c.field("coverage+coverage_stride"), x)
	c.ADDQ(y, x)
	left := c.read(c.LEAQ, at(c.word("coverage+coverage_open"), x))
	right := c.read(c.LEAQ, at(left, c.word("coverage+coverage_stride")))

	rowsLeft, row, rows := c.spread(height), c.GP64(), c.GP64()
	c.XORL(row.As32(), row.As32())
	c.XORL(rows.As32(), rows.As32())
	c.Label("eightRows")
	live := c.do(c.VPAND, within, c.do(c.VPCMPGTD, c.constant("laneNumbers", 0, 1, 2, 3, 4, 5, 6, 7), rowsLeft))
	texels := func(table reg.GPVirtual) vector { return c.do(c.VPSRLVD, skipped, c.do(c.VPAND, at(table, row), live)) }
	openLeft, openRight := c.do(c.VMOVDQU, at(left, row)), c.do(c.VMOVDQU, at(right, row))
	open := c.do(c.VPOR, c.do(c.VPSRLVD, near, openLeft), c.do(c.VPSLLVD, far, openRight))
	seen := c.GP64()
	c.VMOVMSKPS(c.do(c.VPCMPEQD, c.constant("zero", 0), c.do(c.VPAND, open, texels(shows))), seen.As32())
	hidden := texels(hides)
	c.VMOVDQU(c.do(c.VPANDN, openLeft, c.do(c.VPSLLVD, near, hidden)), at(left, row))
	c.VMOVDQU(c.do(c.VPANDN, openRight, c.do(c.VPSRLVD, far, hidden)), at(right, row))
	c.XORL(operand.U32(0xff), seen.As32())
	c.SHLXL(row.As32(), seen.As32(), seen.As32())
	c.ORL(seen.As32(), rows.As32())
	c.VPSUBD(c.constant("eight", 8), rowsLeft, rowsLeft)
	c.ADDQ(imm(8), row)
	c.CMPQ(row, height)
	c.JLT(to("eightRows"))
	return rows
}

// unlessHiding points to a column of zeros if the ink lets what is behind it show.
func (c cell) unlessHiding(hides reg.GPVirtual) {
	alpha, mode := c.read(c.MOVBQZX, member("Paint_Ink+Ink_Color", c.paint).Offset(3)), c.read(c.MOVBQZX, member("Paint_Ink+Ink_Mode", c.paint))
	zeros := c.read(c.LEAQ, c.constant("clearColumn", make([]uint32, cellSide)...))
	c.ANDQ(imm(1), mode)
	c.SUBQ(mode, alpha)
	c.CMPQ(alpha, operand.U32(255))
	c.CMOVQNE(zeros, hides)
}

// emit writes the piece, and keeps it if a row shows. That is a coin toss, so it does not branch.
func (c cell) emit(rows, next reg.GPVirtual) {
	const pieceSize = 24
	short := func(o ...operand.Op) vector {
		v := c.XMM()
		c.VMOVQ(o[0], v)
		return v
	}
	// These four 16-bit lanes are X0, Y0, X1 and Y1.
	first, end := c.GP64(), c.GP64()
	c.TZCNTL(rows.As32(), first.As32())
	c.LZCNTL(rows.As32(), end.As32())
	c.XORL(imm(31), end.As32())
	c.SHLQ(imm(32), end)
	c.ORQ(end, first)
	c.SHLQ(imm(16), first)
	box, tile, part, other := short(mem{Base: c.box}), short(c.field("tile")), c.XMM(), c.XMM()
	c.VPSHUFLW(imm(0b01_10_01_00), box, part) // X0, Y0, X1, Y0
	c.VPADDW(short(first), part, part)
	c.VPADDW(c.constant("pastLastRow", 0, 0x10000), part, part)
	c.VPMINSW(tile, part, other)
	c.VPMAXSW(tile, part, part)
	c.VPBLENDD(imm(2), other, part, part)
	c.VMOVQ(part, member("piece_Box", next).Offset(-pieceSize))
	c.VPSUBW(box, part, part)
	c.VPADDW(short(member("Paint_U", c.paint)), part, part)
	c.VMOVD(part, member("piece_Paint+Paint_U", next).Offset(-pieceSize))
	c.MOVQ(c.read(c.MOVQ, member("Paint_Ink", c.paint)), member("piece_Paint+Paint_Ink", next).Offset(-pieceSize))
	before := c.read(c.LEAQ, mem{Base: next, Disp: -pieceSize})
	c.TESTL(rows.As32(), rows.As32())
	c.CMOVQNE(before, next)
}
