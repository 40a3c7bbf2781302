package main

import "github.com/mmcloughlin/avo/reg"

// column is eight pixels of each row of a stretch. Each two of them find their
// texels in a window of four, which one half of a vector holds.
//
// A row that is mixed across is two vectors of 16-bit lanes: the pixels 0, 1, 4
// and 5, and the pixels 2, 3, 6 and 7.
type column struct {
	*generator
	windows          [4]reg.GPVirtual // point into the source's first row
	shuffles, across halves           // which bytes of a window each lane mixes, and their weights
	signs, bias      vector
}

// stretch goes down one column after another. The last may overlap the one before.
func (g *generator) stretch() {
	g.begin("stretch", "stretchJob")
	x, rows := g.zeroed(), g.GP64()
	g.Label("column")
	c := g.column(x)
	dst, row := g.read(g.LEAQ, at(g.word("dst"), x)), g.word("rows")
	g.MOVQ(g.field("rows").Offset(8), rows)

	// pairs has the lanes of two rows in turn, ready for a multiply-add.
	lower, pairs := halves{g.YMM(), g.YMM()}, [2]halves{{g.YMM(), g.YMM()}, {g.YMM(), g.YMM()}}
	mixed, upper := g.GP64(), g.read(g.MOVLQZX, member("stretchRow_upper", row))
	g.Label("twoRows")
	c.mixAcross(upper, lower)
	g.Label("oneRow")
	g.MOVQ(upper, mixed)
	g.ADDQ(g.field("srcStride"), mixed)
	next := halves{g.YMM(), g.YMM()}
	c.mixAcross(mixed, next)
	for i := range pairs {
		g.VPUNPCKLWD(next[i], lower[i], pairs[i][0])
		g.VPUNPCKHWD(next[i], lower[i], pairs[i][1])
		g.VMOVDQU(next[i], lower[i])
	}
	g.PREFETCHT0(mem{Base: c.windows[0], Index: mixed, Scale: 1, Disp: 256})

	g.Label("sameRows")
	g.VMOVDQU(c.mixDown(pairs, g.do(g.VPBROADCASTD, member("stretchRow_weights", row))), mem{Base: dst})
	g.PREFETCHT0(mem{Base: dst, Disp: 256})
	g.ADDQ(g.field("dstStride"), dst)
	g.advance(row, "stretchRow")
	g.DECQ(rows)
	g.JEQ(to("nextColumn"))
	previous := g.read(g.MOVQ, upper)
	g.MOVLQZX(member("stretchRow_upper", row), upper)
	g.CMPQ(upper, mixed)
	g.JEQ(to("oneRow"))
	g.CMPQ(upper, previous)
	g.JEQ(to("sameRows"))
	g.JMP(to("twoRows"))

	g.nextColumn(x)
}

// enlarge goes down the columns as stretch does, and permutes a window of eight texels.
func (g *generator) enlarge() {
	g.begin("enlarge", "stretchJob")
	x, u := g.zeroed(), g.axis("du", "w")
	g.Label("column")
	texel := g.do(g.VPSRLD, imm(8), g.places(u, x))
	ends := g.do(g.VPMINSD, texel, g.do(g.VPERMD, texel, g.do(g.VMOVDQU, g.constant("lastLane", 7))))
	lanes, first := g.do(g.VPSUBD, g.do(g.VPBROADCASTD, ends.AsX()), texel), g.GP64()
	g.VMOVD(ends.AsX(), first.As32())
	window, dst := g.read(g.LEAQ, at(g.word("src"), first)), g.read(g.LEAQ, at(g.word("dst"), x))
	row, rows, stride := g.word("rows"), g.read(g.MOVQ, g.field("rows").Offset(8)), g.word("dstStride")

	g.Label("row")
	upper := g.read(g.MOVLQZX, member("stretchRow_upper", row))
	g.VMOVDQU(g.do(g.VPERMD, mem{Base: window, Index: upper, Scale: 1}, lanes), mem{Base: dst})
	g.PREFETCHT0(mem{Base: dst, Disp: 256})
	g.ADDQ(stride, dst)
	g.advance(row, "stretchRow")
	g.DECQ(rows)
	g.JNE(to("row"))
	g.nextColumn(x)
}

func (g *generator) nextColumn(x reg.GPVirtual) {
	g.Label("nextColumn")
	last := g.word("width")
	g.SUBQ(imm(8), last)
	g.CMPQ(x, last)
	g.JEQ(to("done"))
	g.ADDQ(imm(8), x)
	g.CMPQ(x, last)
	g.CMOVQGT(last, x)
	g.JMP(to("column"))
	g.Label("done")
	g.end()
}

// places returns those of the eight pixels from x on.
func (g *generator) places(a axis, x reg.GPVirtual) vector {
	u := g.word("du")
	g.IMULQ(x, u)
	g.ADDQ(g.field("u"), u)
	low := g.do(g.VPAND, g.constant("lowWord", 0xffff), g.spread(u))
	g.SHRQ(imm(16), u)
	return a.clamped(g, g.spread(u), low, g.zero())
}

// column finds the texels and weights of the pixels from x on.
func (g *generator) column(x reg.GPVirtual) column {
	stack, places := g.AllocLocal(32), g.places(g.axis("du", "w"), x)

	wx, texel := g.do(g.VPAND, g.constant("lowByte", 0xff), places), g.do(g.VPSRLD, imm(8), places)
	window := g.do(g.VPMINSD, texel, g.do(g.VPSHUFD, imm(0b10_11_00_01), texel))
	g.VMOVDQU(window, stack)
	// A weight of 256 fits no byte, so such a texel is read twice, for 255 and 1.
	one := g.constant("one", 1)
	left := g.do(g.VPSUBD, window, texel)
	right := g.do(g.VPADDD, left, g.do(g.VPMINSD, one, wx))
	bytes := g.do(g.VPSLLD, imm(2), g.do(g.VPOR, left, g.do(g.VPSLLD, imm(8), right)))
	weights := g.byteWeights(wx)

	c := column{generator: g}
	// mixDown takes the lanes in this order: red and blue of two pixels, then green and alpha.
	channels := g.constant("stretchChannels", 0x02020000, 0x02020000, 0x03030101, 0x03030101)
	for i, first := range []uint32{0x01000100, 0x09080908} {
		twoPixels := g.constant("twoPixels"+string(rune('0'+i)), first, first+0x04040404)
		c.shuffles[i] = g.do(g.VPADDB, channels, g.do(g.VPSHUFB, twoPixels, bytes))
		c.across[i] = g.do(g.VPSHUFB, twoPixels, weights)
	}
	src := g.word("src")
	for i := range c.windows {
		c.windows[i] = g.read(g.LEAQ, at(src, g.read(g.MOVLQZX, stack.Offset(8*i))))
	}
	c.signs = g.do(g.VMOVDQU, g.constant("signs", 0x80808080))
	c.bias = g.do(g.VMOVDQU, g.constant("halfLevel", 0x00800080))
	return c
}

// mixAcross mixes the row at an offset. Its lanes are lowered by 128 levels, to
// make them signed, and raised by the half level that rounds the result.
func (c column) mixAcross(offset reg.GPVirtual, into halves) {
	for i := range into {
		window := func(n int) mem { return mem{Base: c.windows[n], Index: offset, Scale: 1} }
		texels := c.YMM()
		c.VBROADCASTI128(window(i), texels)
		c.VINSERTI128(imm(1), window(i+2), texels, texels)
		signed := c.do(c.VPXOR, c.signs, c.do(c.VPSHUFB, c.shuffles[i], texels))
		c.VPADDW(c.bias, c.do(c.VPMADDUBSW, signed, c.across[i]), into[i])
	}
}

func (c column) mixDown(pairs [2]halves, weights vector) vector {
	var levels halves
	for i, pair := range pairs {
		even := c.do(c.VPSRLD, imm(16), c.do(c.VPMADDWD, weights, pair[0]))
		levels[i] = c.do(c.VPBLENDW, imm(0xaa), c.do(c.VPMADDWD, weights, pair[1]), even)
	}
	return c.do(c.VPXOR, c.signs, c.do(c.VPACKSSWB, levels[1], levels[0]))
}
