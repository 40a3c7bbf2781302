package main

import "github.com/mmcloughlin/avo/operand"

// stamp has four loops over dabs: the soft and the solid ones, as they are or in a colour.
func (g *generator) stamp() {
	g.begin("stamp", "blendJob") // which is the first field of its job
	stampings := member("stampJob_stampings", g.job)
	s, left := g.read(g.MOVQ, stampings), g.read(g.MOVQ, stampings.Offset(8))
	spots, texels := g.read(g.MOVQ, member("stampJob_spots", g.job)), g.read(g.MOVQ, member("stampJob_dabs", g.job))
	m := g.mixer()

	g.Label("stamping")
	corner := g.read(g.MOVLQSX, member("stamping_at", s))
	g.ADDQ(g.field("dst"), corner)
	dabs := func(label, run string, blend equation) {
		dab, end := g.read(g.MOVWQZX, member("stamping_from+dabIndex_"+run, s)), g.read(g.MOVWQZX, member("stamping_to+dabIndex_"+run, s))
		g.CMPQ(dab, end)
		g.JEQ(to(label + "Done"))
		src := g.read(g.MOVQ, dab)
		g.SHLQ(imm(5), src)
		g.ADDQ(texels, src)
		g.Label(label)
		dst := mem{Base: corner, Index: g.read(g.MOVLQSX, at(spots, dab)), Scale: 1}
		g.VMOVDQU(blend(g.loader(mem{Base: src}), g.loader(dst)), dst)
		g.ADDQ(imm(32), src)
		g.INCQ(dab)
		g.CMPQ(dab, end)
		g.JNE(to(label))
		g.Label(label + "Done")
	}
	g.CMPL(member("stamping_color", s), operand.I8(-1))
	g.JNE(to("colored"))
	dabs("soft", "soft", m.byOwnAlpha)
	dabs("solid", "solid", func(src, _ loader) vector { return src() })
	g.JMP(to("next"))

	g.Label("colored")
	color := g.pixelOf(member("stamping_color", s))
	signed := m.signed(color)
	dabs("softColored", "soft", func(src, dst loader) vector { return m.mix(signed, m.signed(dst()), m.weights(src())) })
	dabs("solidColored", "solid", func(_, _ loader) vector { return color })

	g.Label("next")
	g.advance(s, "stamping")
	g.DECQ(left)
	g.JNE(to("stamping"))
	g.end()
}
