package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// loader emits the load of eight pixels. An equation calls those that it needs.
type loader func() vector

// equation emits the blending of eight pixels.
type equation func(src, dst loader) vector

func (g *generator) blenders() {
	g.blender("copy", false, func() equation {
		return func(src, _ loader) vector { return src() }
	})
	g.blender("keyed", false, func() equation {
		return func(src, dst loader) vector {
			s := src()
			return g.do(g.VBLENDVPS, s, s, dst())
		}
	})
	g.blender("alpha", true, g.alpha)
	g.blender("tinted", false, g.tinted)
	g.blender("solid", false, func() equation {
		color := g.do(g.VPOR, g.do(g.VPBROADCASTD, g.field("color")), g.do(g.VPBROADCASTD, g.field("sealed")))
		return func(_, _ loader) vector { return color }
	})
	g.blender("fill", false, g.fill)
	g.blender("add", false, func() equation { return g.saturating(g.VPADDUSB) })
	g.blender("subtract", false, func() equation { return g.saturating(g.VPSUBUSB) })
	g.blender("replace", false, g.replace)
}

// halves is eight pixels in 16-bit lanes: red and blue, and green and alpha.
type halves [2]vector

// arithmetic holds the constants of the pixel equations in registers.
type arithmetic struct {
	*generator
	rounding, by257, lowBytes, sealed vector
}

func (g *generator) arithmetic() arithmetic {
	return arithmetic{
		generator: g,
		rounding:  g.do(g.VPBROADCASTW, g.field("rounding")),
		by257:     g.do(g.VMOVDQU, g.constant("by257", 0x01010101)),
		lowBytes:  g.do(g.VMOVDQU, g.constant("lowBytes", 0x00ff00ff)),
		sealed:    g.do(g.VPBROADCASTD, g.field("sealed")),
	}
}

func (a arithmetic) split(v vector) halves {
	return halves{a.do(a.VPAND, a.lowBytes, v), a.do(a.VPSRLW, imm(8), v)}
}

func (a arithmetic) join(h halves) vector {
	return a.do(a.VPOR, h[0], a.do(a.VPSLLW, imm(8), h[1]))
}

func (a arithmetic) seal(v vector) vector { return a.do(a.VPOR, a.sealed, v) }

func (a arithmetic) each(instruction func(...operand.Op), x, y halves) halves {
	return halves{a.do(instruction, x[0], y[0]), a.do(instruction, x[1], y[1])}
}

func both(v vector) halves { return halves{v, v} }

func (a arithmetic) divide(n halves) halves {
	return a.each(a.VPMULHUW, both(a.by257), a.each(a.VPADDW, both(a.rounding), n))
}

func (a arithmetic) color() halves { return a.split(a.do(a.VPBROADCASTD, a.field("color"))) }

func (a arithmetic) tint(texels vector, color halves) halves {
	return a.divide(a.each(a.VPMULLW, color, a.split(texels)))
}

func (a arithmetic) alphaOf(s halves) vector {
	return a.do(a.VPSHUFB, a.constant("highWords", 0x03020302, 0x07060706, 0x0b0a0b0a, 0x0f0e0f0e), s[1])
}

func (g *generator) tinted() equation {
	a := g.arithmetic()
	color := a.color()
	return func(src, dst loader) vector {
		s := a.tint(src(), color)
		alpha := a.alphaOf(s)
		front := a.each(a.VPMULLW, both(alpha), s)
		back := a.each(a.VPMULLW, both(a.do(a.VPXOR, a.lowBytes, alpha)), a.split(dst()))
		return a.seal(a.join(a.divide(a.each(a.VPADDW, front, back))))
	}
}

func (g *generator) fill() equation {
	a := g.arithmetic()
	color := a.color()
	alpha := a.alphaOf(color)
	rest := a.do(a.VPXOR, a.lowBytes, alpha)
	front := a.each(a.VPADDW, both(a.rounding), a.each(a.VPMULLW, both(alpha), color))
	return func(_, dst loader) vector {
		sum := a.each(a.VPADDW, front, a.each(a.VPMULLW, both(rest), a.split(dst())))
		return a.seal(a.join(a.each(a.VPMULHUW, both(a.by257), sum)))
	}
}

func (g *generator) saturating(instruction func(...operand.Op)) equation {
	a := g.arithmetic()
	color := a.color()
	return func(src, dst loader) vector {
		s := a.tint(src(), color)
		return a.seal(a.do(instruction, a.join(a.divide(a.each(a.VPMULLW, both(a.alphaOf(s)), s))), dst()))
	}
}

func (g *generator) replace() equation {
	a := g.arithmetic()
	color, zero := a.color(), g.zero()
	return func(src, dst loader) vector {
		s := a.tint(src(), color)
		return a.seal(a.do(a.VBLENDVPS, a.do(a.VPCMPEQW, zero, s[1]), dst(), a.join(s)))
	}
}

func (g *generator) zero() vector { return g.do(g.VMOVDQU, g.constant("zero", 0)) }

// alpha gets s*a + d*(255-a) from one multiply-add of bytes. That takes one side
// signed, so the colours are lowered by 128 and the sum is raised by 128*255.
func (g *generator) alpha() equation {
	a := g.arithmetic()
	a.rounding = g.do(g.VPADDW, g.constant("unsign", 0x7f807f80), a.rounding)
	sign := g.do(g.VMOVDQU, g.constant("signs", 0x80808080))
	alphas := halves{
		g.do(g.VMOVDQU, g.constant("lowAlphas", 0x03030303, 0x03030303, 0x07070707, 0x07070707)),
		g.do(g.VMOVDQU, g.constant("highAlphas", 0x0b0b0b0b, 0x0b0b0b0b, 0x0f0f0f0f, 0x0f0f0f0f)),
	}
	return func(src, dst loader) vector {
		texels := src()
		s, d := g.do(g.VPXOR, sign, texels), g.do(g.VPXOR, sign, dst())
		pairs := halves{g.do(g.VPUNPCKLBW, s, d), g.do(g.VPUNPCKHBW, s, d)}
		weights := a.each(g.VPXOR, both(a.lowBytes), a.each(g.VPSHUFB, alphas, both(texels)))
		result := a.divide(a.each(g.VPMADDUBSW, pairs, weights))
		return a.seal(g.do(g.VPACKUSWB, result[1], result[0]))
	}
}

// wideRow is the width from which it pays to branch on eight clear or opaque
// texels. In a narrower row the mispredictions cost more than the blending.
const wideRow = 120

// rectangle is the cursor of a blender.
type rectangle struct {
	*generator
	blend                          equation
	src, dst, srcStride, dstStride reg.GPVirtual
	rows                           reg.GPVirtual
}

func (g *generator) blender(name string, skipRuns bool, prepare func() equation) {
	g.begin(name, "blendJob", "")
	r := rectangle{g, prepare(), g.word("src"), g.word("dst"), g.word("srcStride"), g.word("dstStride"), g.word("h")}
	last := g.word("w")
	g.SUBQ(imm(8), last)
	g.JLT(to("narrow"))
	if skipRuns {
		g.CMPQ(last, imm(wideRow-8))
		g.JLT(to("blendRow"))
		r.wholeVectors("skip", last, r.skipRuns)
	}
	r.wholeVectors("blend", last, func(src, dst mem) { g.VMOVDQU(r.at(src, dst), dst) })
	r.narrow(last)
}

func (r rectangle) at(src, dst mem) vector {
	return r.blend(func() vector { return r.do(r.VMOVDQU, src) }, func() vector { return r.do(r.VMOVDQU, dst) })
}

// wholeVectors blends rows of eight pixels or more. The last vector of a row may
// overlap the one before, so it is computed first and stored last.
func (r rectangle) wholeVectors(name string, last reg.GPVirtual, step func(src, dst mem)) {
	x := r.GP64()
	at := func(base, index reg.GPVirtual) mem { return mem{Base: base, Index: index, Scale: 4} }
	r.Label(name + "Row")
	tail := r.at(at(r.src, last), at(r.dst, last))
	r.TESTQ(last, last)
	r.JEQ(to(name + "Tail"))
	r.XORL(x.As32(), x.As32())
	r.Label(name + "Vector")
	step(at(r.src, x), at(r.dst, x))
	r.ADDQ(imm(8), x)
	r.CMPQ(x, last)
	r.JLT(to(name + "Vector"))
	r.Label(name + "Tail")
	r.VMOVDQU(tail, at(r.dst, last))
	r.nextRow(name + "Row")
}

func (r rectangle) skipRuns(src, dst mem) {
	s := r.do(r.VMOVDQU, src)
	r.VPTEST(r.constant("alphaBytes", 0xff000000), s)
	r.JEQ(to("clear"))
	r.JCS(to("opaque"))
	r.VMOVDQU(r.at(src, dst), s)
	r.Label("opaque")
	r.VMOVDQU(s, dst)
	r.Label("clear")
}

// narrow blends rows of under eight pixels, with masks that are slow on some
// processors but touch nothing else.
func (r rectangle) narrow(last reg.GPVirtual) {
	r.Label("narrow")
	r.ADDQ(imm(8), last)
	mask := r.firstLanes(last)
	r.Label("narrowRow")
	masked := func(base reg.GPVirtual) loader {
		return func() vector { return r.do(r.VPMASKMOVD, mem{Base: base}, mask) }
	}
	r.VPMASKMOVD(r.blend(masked(r.src), masked(r.dst)), mask, mem{Base: r.dst})
	r.nextRow("narrowRow")
}

func (r rectangle) nextRow(label string) {
	r.ADDQ(r.srcStride, r.src)
	r.ADDQ(r.dstStride, r.dst)
	r.DECQ(r.rows)
	r.JNE(to(label))
	r.end()
}
