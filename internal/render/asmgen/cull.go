package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow package raster, whose tests fail if they do not.
const (
	white     = 1000
	cellSide  = 32
	pieceSize = 24
)

// cell is the command that is being culled.
type cell struct {
	*generator
	hits, index   reg.GPVirtual // the commands that are left, and the frontmost one's bit
	next          reg.GPVirtual // points just past the room's last piece
	box, paint    reg.GPVirtual // point to them
	width, height reg.GPVirtual

	shows, hides    reg.GPVirtual // point to its first row in the stencil
	within, skipped vector        // which of the stencil's bits are its own
}

func (c *cell) corner(field string) reg.GPVirtual {
	return c.read(c.MOVWQSX, member("Box_"+field, c.box))
}

func (c *cell) texel(field string) reg.GPVirtual {
	return c.read(c.MOVWQZX, member("Paint_"+field, c.paint))
}

func (g *generator) cull() {
	g.begin("cull", "cullJob")
	c := cell{generator: g, hits: g.word("hits"), next: g.read(g.MOVQ, g.field("room").Offset(8)), index: g.GP64(), box: g.GP64(), paint: g.GP64()}
	g.LEAQ(mem{Base: c.next, Index: c.next, Scale: 2}, c.next)
	g.SHLQ(imm(3), c.next)
	g.ADDQ(g.field("room"), c.next)

	g.Label("command")
	c.findFrontmost()
	g.Label("unlike")
	c.findStencil()
	g.CMPQ(c.height, imm(8))
	g.JLE(to("specks"))
	c.layRows()
	g.JMP(to("command"))
	g.Label("specks")
	c.laySpecks()

	g.Label("done")
	g.MOVQ(c.hits, g.field("hits"))
	g.SUBQ(g.field("room"), c.next)
	g.IMUL3Q(operand.U32(1<<30/pieceSize+1), c.next, c.next)
	g.SHRQ(imm(30), c.next)
	g.MOVQ(c.next, g.field("room").Offset(8))
	g.end()
}

func (c *cell) findFrontmost() {
	c.LZCNTQ(c.hits, c.index)
	c.JCS(to("done"))
	c.XORQ(imm(63), c.index)
	c.LEAQ(mem{Base: c.word("boxes"), Index: c.index, Scale: 8}, c.box)
	c.LEAQ(at(c.word("paints"), c.read(c.LEAQ, mem{Base: c.index, Index: c.index, Scale: 2})), c.paint)
}

// findStencil leaves the function unless the command is a cell.
func (c *cell) findStencil() {
	source, image := c.texel("Ink+Ink_Source"), c.word("white")
	c.CMPQ(source, operand.U32(white))
	c.JHI(to("done"))
	c.JEQ(to("found"))
	c.MOVQ(mem{Base: c.word("images"), Index: source, Scale: 8}, image)
	c.Label("found")
	c.width, c.height = c.corner("X1"), c.corner("Y1")
	c.SUBQ(c.corner("X0"), c.width)
	c.SUBQ(c.corner("Y0"), c.height)
	c.CMPQ(c.height, imm(cellSide))
	c.JGT(to("done"))
	u, skip := c.texel("U"), c.texel("U")
	c.ANDQ(imm(31), skip)
	end := c.read(c.LEAQ, mem{Base: skip, Index: c.width, Scale: 1})
	c.CMPQ(end, imm(cellSide))
	c.JGT(to("done"))

	c.MOVL(operand.I32(-1), source.As32())
	c.BZHIL(end.As32(), source.As32(), source.As32())
	c.within, c.skipped = c.spread(source), c.spread(skip)
	c.SHRQ(imm(5), u)
	c.IMULQ(member("Image_stencil+stencil_stride", image), u)
	c.ADDQ(c.texel("V"), u)
	table := func(name string) reg.GPVirtual {
		return c.read(c.LEAQ, at(c.read(c.MOVQ, member("Image_stencil+stencil_"+name, image)), u))
	}
	c.shows, c.hides = table("shows"), table("hides")
	c.unlessHiding()
}

// unlessHiding points to a column of zeros if the ink lets what is behind it show.
func (c *cell) unlessHiding() {
	alpha, mode := c.read(c.MOVBQZX, member("Paint_Ink+Ink_Color", c.paint).Offset(3)), c.read(c.MOVBQZX, member("Paint_Ink+Ink_Mode", c.paint))
	zeros := c.read(c.LEAQ, c.constant("clearColumn", make([]uint32, cellSide)...))
	c.ANDQ(imm(1), mode)
	c.SUBQ(mode, alpha)
	c.CMPQ(alpha, operand.U32(255))
	c.CMOVQNE(zeros, c.hides)
}

// eightRows loads the cell's bits from a row on, of which so many are left.
func (c *cell) eightRows(row reg.GPVirtual, rowsLeft vector) (shows, hides vector) {
	live := c.do(c.VPAND, c.within, c.do(c.VPCMPGTD, c.constant("laneNumbers", 0, 1, 2, 3, 4, 5, 6, 7), rowsLeft))
	texels := func(table reg.GPVirtual) vector {
		return c.do(c.VPSRLVD, c.skipped, c.do(c.VPAND, at(table, row), live))
	}
	return texels(c.shows), texels(c.hides)
}

// spot is where a cell lies in the coverage: across two columns of words.
type spot struct {
	left, right reg.GPVirtual
	near, far   vector // the shifts into each. One by 32 gives 0.
}

func (c *cell) spot() (s spot) {
	x, y := c.corner("X0"), c.corner("Y0")
	c.SUBQ(c.field("coverage+coverage_corner"), x)
	c.SUBQ(c.field("coverage+coverage_corner").Offset(8), y)
	s.near = c.do(c.VPAND, c.constant("thirtyOne", 31), c.spread(x))
	s.far = c.do(c.VPSUBD, s.near, c.do(c.VMOVDQU, c.constant("thirtyTwo", 32)))
	stride := c.word("coverage+coverage_stride")
	c.SHRQ(imm(5), x)
	c.IMULQ(stride, x)
	c.ADDQ(y, x)
	s.left = c.read(c.LEAQ, at(c.word("coverage+coverage_open"), x))
	s.right = c.read(c.LEAQ, at(s.left, stride))
	return s
}

// lay closes what eight rows hide, and returns the pixels that showed through before.
func (c *cell) lay(s spot, left, right mem, shows, hides vector) (seen vector) {
	openLeft, openRight := c.do(c.VMOVDQU, left), c.do(c.VMOVDQU, right)
	c.VMOVDQU(c.do(c.VPANDN, openLeft, c.do(c.VPSLLVD, s.near, hides)), left)
	c.VMOVDQU(c.do(c.VPANDN, openRight, c.do(c.VPSRLVD, s.far, hides)), right)
	return c.do(c.VPAND, shows, c.do(c.VPOR, c.do(c.VPSRLVD, s.near, openLeft), c.do(c.VPSLLVD, s.far, openRight)))
}

// layRows emits the rows from the first that shows to the last.
func (c *cell) layRows() {
	c.BZHIQ(c.index, c.hits, c.hits)
	s, rowsLeft, row, rows := c.spot(), c.spread(c.height), c.zeroed(), c.zeroed()
	c.Label("eightRows")
	shows, hides := c.eightRows(row, rowsLeft)
	seen := c.GP32()
	c.VMOVMSKPS(c.do(c.VPCMPEQD, c.constant("zero", 0), c.lay(s, at(s.left, row), at(s.right, row), shows, hides)), seen)
	c.XORL(operand.U32(0xff), seen)
	c.SHLXL(row.As32(), seen, seen)
	c.ORL(seen, rows.As32())
	c.VPSUBD(c.constant("eight", 8), rowsLeft, rowsLeft)
	c.ADDQ(imm(8), row)
	c.CMPQ(row, c.height)
	c.JLT(to("eightRows"))

	// These four 16-bit lanes are X0, Y0, X1 and Y1.
	first, last := c.GP64(), c.GP64()
	c.TZCNTL(rows.As32(), first.As32())
	c.LZCNTL(rows.As32(), last.As32())
	c.XORL(imm(31), last.As32())
	c.SHLQ(imm(32), last)
	c.ORQ(last, first)
	c.SHLQ(imm(16), first)
	box := c.short(c.VMOVQ, mem{Base: c.box})
	top := c.short(c.VPADDW, c.constant("pastLastRow", 0, 0x10000), c.short(c.VPSHUFLW, imm(0b01_10_01_00), box)) // X0, Y0, X1, Y0+1
	c.emit(box, c.short(c.VPADDW, c.short(c.VMOVQ, first), top), func() { c.TESTL(rows.As32(), rows.As32()) })
}

// laySpecks is for cells of up to eight rows, which it emits whole. It keeps the
// stencil in registers for as long as the commands differ only in place.
func (c *cell) laySpecks() {
	shows, hides := c.eightRows(c.zeroed(), c.spread(c.height))
	texel, ink := c.read(c.MOVLQZX, member("Paint_U", c.paint)), c.read(c.MOVQ, member("Paint_Ink", c.paint))
	c.Label("speck")
	c.BZHIQ(c.index, c.hits, c.hits)
	s, box := c.spot(), c.short(c.VMOVQ, mem{Base: c.box})
	seen := c.lay(s, mem{Base: s.left}, mem{Base: s.right}, shows, hides)
	c.emit(box, box, func() { c.VPTEST(seen, seen) })

	c.findFrontmost()
	c.CMPQ(member("Paint_Ink", c.paint), ink)
	c.JNE(to("unlike"))
	c.CMPL(member("Paint_U", c.paint), texel.As32())
	c.JNE(to("unlike"))
	for _, side := range []struct {
		axis   string
		length reg.GPVirtual
	}{{"X", c.width}, {"Y", c.height}} {
		end := c.corner(side.axis + "0")
		c.ADDQ(side.length, end)
		c.CMPQ(end, c.corner(side.axis+"1"))
		c.JNE(to("unlike"))
	}
	c.JMP(to("speck"))
}

// emit writes a part of the box as a piece, and keeps it unless a test gives zero.
// That is a coin toss, so it does not branch.
func (c *cell) emit(box, part vector, test func()) {
	tile := c.short(c.VMOVQ, c.field("tile"))
	part = c.short(c.VPBLENDD, imm(2), c.short(c.VPMINSW, tile, part), c.short(c.VPMAXSW, tile, part))
	c.VMOVQ(part, member("piece_Box", c.next).Offset(-pieceSize))
	texel := c.short(c.VPADDW, c.short(c.VMOVD, member("Paint_U", c.paint)), c.short(c.VPSUBW, box, part))
	c.VMOVD(texel, member("piece_Paint+Paint_U", c.next).Offset(-pieceSize))
	c.MOVQ(c.read(c.MOVQ, member("Paint_Ink", c.paint)), member("piece_Paint+Paint_Ink", c.next).Offset(-pieceSize))
	before := c.read(c.LEAQ, mem{Base: c.next, Disp: -pieceSize})
	test()
	c.CMOVQNE(before, c.next)
}
