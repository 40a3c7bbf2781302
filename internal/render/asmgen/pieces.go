package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wideRow is the width from which it pays to branch on a vector of clear or
// opaque texels. In a narrower row the mispredictions cost more than the blending.
const wideRow = 120

// cursor walks a blender through its pieces.
type cursor struct {
	*generator
	name                           string
	piece, left                    reg.GPVirtual
	src, dst, srcStride, dstStride reg.GPVirtual
	width, rows                    reg.GPVirtual
	nextSrc, nextDst               reg.GPVirtual // the same row of the next piece
	blend                          equation
}

func (g *generator) blender(name string, prepare recipe) {
	g.begin(name, "blendJob")
	c := cursor{generator: g, name: name, piece: g.word("pieces"), left: g.read(g.MOVQ, g.field("pieces").Offset(8))}
	c.srcStride, c.dstStride = g.word("srcStride"), g.word("dstStride")
	narrow := prepare()
	if g.avx512 {
		g.pixels = 16
		c.maskedPieces(narrow, prepare())
	} else {
		c.plainPieces(narrow)
	}
}

func (c *cursor) beginPiece() {
	c.Label("piece")
	box := func(field string) reg.GPVirtual { return c.read(c.MOVWQZX, member("piece_Box+Box_"+field, c.piece)) }
	paint := func(field string) reg.GPVirtual {
		return c.read(c.MOVWQZX, member("piece_Paint+Paint_"+field, c.piece))
	}
	address := func(pixels string, x, y, stride reg.GPVirtual) reg.GPVirtual {
		c.IMULQ(stride, y)
		c.ADDQ(c.field(pixels), y)
		return c.read(c.LEAQ, mem{Base: y, Index: x, Scale: 4})
	}
	x, y := box("X0"), box("Y0")
	c.width, c.rows = box("X1"), box("Y1")
	c.SUBQ(x, c.width)
	c.SUBQ(y, c.rows)
	c.dst, c.src = address("dst", x, y, c.dstStride), address("src", paint("U"), paint("V"), c.srcStride)
}

func (c *cursor) color() vector { return c.pixelOf(member("piece_Paint+Paint_Ink+Ink_Color", c.piece)) }

func (g *generator) pixelOf(color mem) vector {
	return g.do(g.VPSHUFB, g.constant("toPixel", 0x03000102), g.do(g.VPBROADCASTD, color))
}

func (c *cursor) nextRow(label string) {
	c.ADDQ(c.srcStride, c.src)
	c.ADDQ(c.dstStride, c.dst)
	c.DECQ(c.rows)
	c.JNE(to(label))
	c.advance(c.piece, "piece")
	c.DECQ(c.left)
	c.JNE(to("piece"))
	c.end()
}

func at(row, x reg.GPVirtual) mem { return mem{Base: row, Index: x, Scale: 4} }

func (c *cursor) whole(src, dst mem) vector {
	return c.blend(c.loader(src), c.loader(dst))
}

// vectorsBefore steps through a row while x is below a limit, and returns x. It
// fetches the row below meanwhile, which lies too far off for a processor to guess.
func (c *cursor) vectorsBefore(name string, limit reg.GPVirtual, step func(src, dst mem)) reg.GPVirtual {
	x := c.zeroed()
	srcBelow := c.read(c.LEAQ, mem{Base: c.src, Index: c.srcStride, Scale: 1})
	dstBelow := c.read(c.LEAQ, mem{Base: c.dst, Index: c.dstStride, Scale: 1})
	c.TESTQ(limit, limit)
	c.JLE(to(name + "Tail"))
	c.Label(name + "Vector")
	c.PREFETCHT0(at(srcBelow, x))
	c.PREFETCHT0(at(dstBelow, x))
	step(at(c.src, x), at(c.dst, x))
	c.ADDQ(imm(uint8(c.pixels)), x)
	c.CMPQ(x, limit)
	c.JLT(to(name + "Vector"))
	c.Label(name + "Tail")
	return x
}

// rowLoops emits the loop for narrow rows and, for the alpha blender, that for wide ones.
func (c *cursor) rowLoops(loop func(name string, step func(src, dst mem)), step func(src, dst mem)) {
	if c.name == "alpha" {
		c.CMPQ(c.width, imm(uint8(wideRow-c.pixels)))
		c.JLT(to("blendRow"))
		loop("skip", c.skipRuns)
	}
	loop("blend", step)
}

func (c *cursor) skipRuns(src, dst mem) {
	s, alphas := c.do(c.VMOVDQU, src), c.constant("alphaBytes", 0xff000000)
	if c.avx512 {
		const notLess = 5
		shows, hides := c.K(), c.K()
		c.VPTESTMD(alphas, s, shows)
		c.KORTESTW(shows, shows)
		c.JEQ(to("clear"))
		c.VPCMPUD(imm(notLess), alphas, s, hides)
		c.KORTESTW(hides, hides)
	} else {
		c.VPTEST(alphas, s)
		c.JEQ(to("clear"))
	}
	c.JCS(to("opaque"))
	c.VMOVDQU(c.whole(src, dst), s)
	c.Label("opaque")
	c.VMOVDQU(s, dst)
	c.Label("clear")
}

// maxUnrolled is the most vectors in a row that get a loop of their own, with no inner one.
const maxUnrolled = 4

// plainPieces is for AVX2. The last vector of a row may overlap the one before,
// so it is computed first and stored last.
func (c *cursor) plainPieces(withColor func(loader) equation) {
	c.beginPiece()
	c.blend = withColor(c.color)
	step := func(src, dst mem) { c.VMOVDQU(c.whole(src, dst), dst) }
	unrolled := func(vectors int) string { return fmt.Sprint("rowOf", vectors) }
	rows := func(label string, allButLast func()) {
		c.Label(label)
		if label != unrolled(1) {
			c.fetchAhead()
		}
		last := c.whole(at(c.src, c.width), at(c.dst, c.width))
		allButLast()
		c.VMOVDQU(last, at(c.dst, c.width))
		c.nextRow(label)
	}

	c.SUBQ(imm(8), c.width)
	c.JLT(to("narrow"))
	c.JEQ(to(unrolled(1)))
	c.findNext()
	for n := 2; n <= maxUnrolled; n++ {
		c.CMPQ(c.width, imm(uint8(8*(n-1))))
		c.JLE(to(unrolled(n)))
	}
	c.rowLoops(func(name string, step func(src, dst mem)) {
		rows(name+"Row", func() { c.vectorsBefore(name, c.width, step) })
	}, step)
	for n := 1; n <= maxUnrolled; n++ {
		rows(unrolled(n), func() {
			for i := range n - 1 {
				step(mem{Base: c.src, Disp: 32 * i}, mem{Base: c.dst, Disp: 32 * i})
			}
		})
	}
	c.narrowRows()
}

// findNext lets the rows of one piece fetch those of the next, which lie anywhere.
func (c *cursor) findNext() {
	next := c.read(c.LEAQ, member("piece__size", c.piece))
	c.CMPQ(c.left, imm(1))
	c.CMOVQEQ(c.piece, next)
	address := func(pixels, x, y string, stride reg.GPVirtual) reg.GPVirtual {
		row := c.read(c.MOVWQZX, member(y, next))
		c.IMULQ(stride, row)
		c.ADDQ(c.field(pixels), row)
		return c.read(c.LEAQ, at(row, c.read(c.MOVWQZX, member(x, next))))
	}
	c.nextDst = address("dst", "piece_Box+Box_X0", "piece_Box+Box_Y0", c.dstStride)
	c.nextSrc = address("src", "piece_Paint+Paint_U", "piece_Paint+Paint_V", c.srcStride)
}

func (c *cursor) fetchAhead() {
	c.PREFETCHT0(mem{Base: c.nextDst})
	c.PREFETCHT0(mem{Base: c.nextDst, Disp: 64})
	c.ADDQ(c.dstStride, c.nextDst)
	c.PREFETCHT0(mem{Base: c.nextSrc})
	c.PREFETCHT0(mem{Base: c.nextSrc, Disp: 64})
	c.ADDQ(c.srcStride, c.nextSrc)
}

// narrowRows is for rows of under eight pixels. Stores through a mask are slow on
// some processors, so it uses them only at the tile's edge.
func (c *cursor) narrowRows() {
	c.Label("narrow")
	c.ADDQ(imm(8), c.width)
	mask, end := c.firstLanes(c.width), c.read(c.MOVWQZX, member("piece_Box+Box_X0", c.piece))
	src, dst := mem{Base: c.src}, mem{Base: c.dst}
	c.ADDQ(imm(8), end)
	c.CMPQ(end, c.field("tileRight"))
	c.JGT(to("edgeRow"))
	c.Label("narrowRow")
	c.VMOVDQU(c.do(c.VBLENDVPS, mask, c.whole(src, dst), c.do(c.VMOVDQU, dst)), dst)
	c.nextRow("narrowRow")

	c.Label("edgeRow")
	masked := func(from mem) loader { return func() vector { return c.do(c.VPMASKMOVD, from, mask) } }
	c.VPMASKMOVD(c.blend(masked(src), masked(dst)), mask, dst)
	c.nextRow("edgeRow")
}

// maskedPieces is for AVX-512. Rows of up to eight pixels get half a vector,
// which crosses fewer cache lines.
func (c *cursor) maskedPieces(narrow, wide func(loader) equation) {
	c.beginPiece()
	tail, lanes, count := c.K(), c.read(c.MOVQ, operand.U32(0xffff)), c.read(c.MOVQ, c.width)
	c.NEGQ(count)
	c.ANDQ(imm(15), count)
	c.SHRXQ(count, lanes, lanes)
	c.KMOVW(lanes.As32(), tail)
	c.SUBQ(imm(16), c.width)
	c.CMPQ(c.width, operand.I8(-8))
	c.JLE(to("narrow"))
	c.blend = wide(c.color)
	c.findNext()
	c.rowLoops(func(name string, step func(src, dst mem)) {
		c.Label(name + "Row")
		c.fetchAhead()
		x := c.vectorsBefore(name, c.width, step)
		c.masked(at(c.src, x), at(c.dst, x), tail)
		c.nextRow(name + "Row")
	}, func(src, dst mem) { c.masked(src, dst) })

	c.Label("narrow")
	c.pixels = 8
	c.blend = narrow(c.color)
	c.Label("narrowRow")
	c.masked(mem{Base: c.src}, mem{Base: c.dst}, tail)
	c.nextRow("narrowRow")
}

// masked blends a vector, or the lanes of it that a mask has.
func (c *cursor) masked(src, dst mem, mask ...operand.Op) {
	load := func(from mem) loader {
		if mask == nil {
			return c.loader(from)
		}
		return func() vector { return c.do(func(o ...operand.Op) { c.VMOVDQU32_Z(from, mask[0], o[0]) }) }
	}
	c.VMOVDQU(append(append([]operand.Op{c.blend(load(src), load(dst))}, mask...), dst)...)
}
