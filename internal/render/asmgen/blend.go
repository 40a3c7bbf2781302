package main

import "github.com/mmcloughlin/avo/operand"

// loader emits the load of a vector of pixels. An equation calls those that it needs.
type loader func() vector

func (g *generator) loader(from mem) loader { return func() vector { return g.do(g.VMOVDQU, from) } }

// equation emits the blending of a vector of pixels.
type equation func(src, dst loader) vector

// recipe emits the loading of an equation's constants. Its result emits what
// depends on a piece's colour.
type recipe func() func(color loader) equation

func colorless(e equation) func(loader) equation { return func(loader) equation { return e } }

func (g *generator) blenders() {
	g.blender("copy", func() func(loader) equation { return colorless(func(src, _ loader) vector { return src() }) })
	g.blender("alpha", g.alpha)
	g.blender("tinted", g.tinted(func(s halves) halves { return s }))
	g.blender("solid", func() func(loader) equation {
		sealed := g.do(g.VPBROADCASTD, g.field("sealed"))
		return func(color loader) equation {
			result := g.do(g.VPOR, sealed, color())
			return func(_, _ loader) vector { return result }
		}
	})
	g.blender("fill", g.fill)
	g.blender("add", g.saturating(g.VPADDUSB))
	g.blender("subtract", g.saturating(g.VPSUBUSB))
	g.blender("multiply", g.multiply)
	g.blender("product", g.product)
	if !g.avx512 {
		g.blender("keyed", g.keyed)
		g.blender("faded", g.faded)
		g.blender("replace", g.replace)
		g.blender("overwrite", g.overwrite)
		g.blender("over", g.tinted(g.withFullAlpha))
		g.blender("sum", g.bytewise(g.VPADDUSB))
		g.blender("difference", g.bytewise(g.VPSUBUSB))
	}
}

// halves is pixels in 16-bit lanes: red and blue, and green and alpha.
type halves [2]vector

// arithmetic holds the constants of the pixel equations in registers.
type arithmetic struct {
	*generator
	rounding, by257, lowBytes, sealed vector
}

func (g *generator) arithmetic() arithmetic {
	return g.arithmeticWith(g.do(g.VPBROADCASTD, g.field("sealed")))
}

// arithmeticWith takes what to set in each result, which may be nil.
func (g *generator) arithmeticWith(sealed vector) arithmetic {
	return arithmetic{
		generator: g,
		rounding:  g.do(g.VPBROADCASTW, g.field("rounding")),
		by257:     g.do(g.VMOVDQU, g.constant("by257", 0x01010101)),
		lowBytes:  g.do(g.VMOVDQU, g.constant("lowBytes", 0x00ff00ff)),
		sealed:    sealed,
	}
}

func (a arithmetic) split(v vector) halves {
	return halves{a.do(a.VPAND, a.lowBytes, v), a.do(a.VPSRLW, imm(8), v)}
}

func (a arithmetic) join(h halves) vector {
	return a.do(a.VPOR, h[0], a.do(a.VPSLLW, imm(8), h[1]))
}

func (a arithmetic) seal(v vector) vector {
	if a.sealed == nil {
		return v
	}
	return a.do(a.VPOR, a.sealed, v)
}

func (a arithmetic) each(instruction func(...operand.Op), x, y halves) halves {
	return halves{a.do(instruction, x[0], y[0]), a.do(instruction, x[1], y[1])}
}

func both(v vector) halves { return halves{v, v} }

func (a arithmetic) divide(n halves) halves {
	return a.each(a.VPMULHUW, both(a.by257), a.each(a.VPADDW, both(a.rounding), n))
}

func (a arithmetic) tint(texels vector, color halves) halves {
	return a.divide(a.each(a.VPMULLW, color, a.split(texels)))
}

func (a arithmetic) alphaOf(s halves) vector {
	return a.do(a.VPSHUFB, a.constant("highWords", 0x03020302, 0x07060706, 0x0b0a0b0a, 0x0f0e0f0e), s[1])
}

// tinted blends tinted texels, as they are after a last change.
func (g *generator) tinted(finish func(halves) halves) recipe {
	return func() func(loader) equation {
		a := g.arithmetic()
		return func(loadColor loader) equation {
			color := a.split(loadColor())
			return func(src, dst loader) vector {
				s := a.tint(src(), color)
				alpha := a.alphaOf(s)
				front := a.each(a.VPMULLW, both(alpha), finish(s))
				back := a.each(a.VPMULLW, both(a.do(a.VPXOR, a.lowBytes, alpha)), a.split(dst()))
				return a.seal(a.join(a.divide(a.each(a.VPADDW, front, back))))
			}
		}
	}
}

func (g *generator) withFullAlpha(s halves) halves {
	return halves{s[0], g.do(g.VPOR, g.constant("fullAlpha", 0x00ff0000), s[1])}
}

func (g *generator) fill() func(loader) equation {
	a := g.arithmetic()
	return func(loadColor loader) equation {
		color := a.split(loadColor())
		alpha := a.alphaOf(color)
		rest := a.do(a.VPXOR, a.lowBytes, alpha)
		front := a.each(a.VPADDW, both(a.rounding), a.each(a.VPMULLW, both(alpha), color))
		return func(_, dst loader) vector {
			sum := a.each(a.VPADDW, front, a.each(a.VPMULLW, both(rest), a.split(dst())))
			return a.seal(a.join(a.each(a.VPMULHUW, both(a.by257), sum)))
		}
	}
}

func (g *generator) saturating(instruction func(...operand.Op)) recipe {
	return func() func(loader) equation {
		a := g.arithmetic()
		return func(loadColor loader) equation {
			color := a.split(loadColor())
			return func(src, dst loader) vector {
				s := a.tint(src(), color)
				return a.seal(a.do(instruction, a.join(a.divide(a.each(a.VPMULLW, both(a.alphaOf(s)), s))), dst()))
			}
		}
	}
}

func (g *generator) multiply() func(loader) equation {
	a := g.arithmeticWith(nil)
	inverse := func(h halves) halves { return a.each(a.VPXOR, both(a.lowBytes), h) }
	return func(loadColor loader) equation {
		color := a.split(loadColor())
		return func(src, dst loader) vector {
			s := a.tint(src(), color)
			factors := inverse(a.divide(a.each(a.VPMULLW, both(a.alphaOf(s)), inverse(s))))
			return a.join(a.tint(dst(), a.withFullAlpha(factors)))
		}
	}
}

func (g *generator) product() func(loader) equation {
	a := g.arithmeticWith(nil)
	return colorless(func(src, dst loader) vector { return a.join(a.tint(dst(), a.split(src()))) })
}

func (g *generator) keyed() func(loader) equation {
	return colorless(func(src, dst loader) vector {
		s := src()
		return g.do(g.VBLENDVPS, s, s, dst())
	})
}

func (g *generator) replace() func(loader) equation {
	a, zero := g.arithmetic(), g.zero()
	return func(loadColor loader) equation {
		color := a.split(loadColor())
		return func(src, dst loader) vector {
			s := a.tint(src(), color)
			return a.seal(a.do(a.VBLENDVPS, a.do(a.VPCMPEQW, zero, s[1]), dst(), a.join(s)))
		}
	}
}

func (g *generator) overwrite() func(loader) equation {
	a := g.arithmetic()
	return func(loadColor loader) equation {
		color := a.split(loadColor())
		return func(src, _ loader) vector { return a.join(a.tint(src(), color)) }
	}
}

func (g *generator) bytewise(instruction func(...operand.Op)) recipe {
	return func() func(loader) equation {
		sealed := g.do(g.VPBROADCASTD, g.field("sealed"))
		return colorless(func(src, dst loader) vector { return g.do(g.VPOR, sealed, g.do(instruction, src(), dst())) })
	}
}

func (g *generator) zero() vector { return g.do(g.VMOVDQU, g.constant("zero", 0)) }

// mixer gets s*a + d*(255-a) from one multiply-add of bytes. That takes one side
// signed, so the colours are lowered by 128 and the sum is raised by 128*255.
type mixer struct {
	arithmetic
	sign   vector
	alphas halves // which byte of a vector weighs each lane
}

func (g *generator) mixer() mixer { return g.mixerWith(g.do(g.VPBROADCASTD, g.field("sealed"))) }

func (g *generator) mixerWith(sealed vector) mixer {
	a := g.arithmeticWith(sealed)
	a.rounding = g.do(g.VPADDW, g.constant("unsign", 0x7f807f80), a.rounding)
	return mixer{a, g.do(g.VMOVDQU, g.constant("signs", 0x80808080)), halves{
		g.do(g.VMOVDQU, g.constant("lowAlphas", 0x03030303, 0x03030303, 0x07070707, 0x07070707)),
		g.do(g.VMOVDQU, g.constant("highAlphas", 0x0b0b0b0b, 0x0b0b0b0b, 0x0f0f0f0f, 0x0f0f0f0f)),
	}}
}

func (m mixer) signed(pixels vector) vector { return m.do(m.VPXOR, m.sign, pixels) }

// weights returns 255-a and a for each lane.
func (m mixer) weights(texels vector) halves {
	return m.each(m.VPXOR, both(m.lowBytes), m.each(m.VPSHUFB, m.alphas, both(texels)))
}

// mix takes signed pixels.
func (m mixer) mix(s, d vector, weights halves) vector {
	result := m.divide(m.each(m.VPMADDUBSW, halves{m.do(m.VPUNPCKLBW, s, d), m.do(m.VPUNPCKHBW, s, d)}, weights))
	return m.seal(m.do(m.VPACKUSWB, result[1], result[0]))
}

func (m mixer) byOwnAlpha(src, dst loader) vector {
	texels := src()
	return m.mix(m.signed(texels), m.signed(dst()), m.weights(texels))
}

func (g *generator) alpha() func(loader) equation { return colorless(g.mixer().byOwnAlpha) }

// faded tints only the alphas, which end in the low byte of each pixel's high word.
func (g *generator) faded() func(loader) equation {
	m, rounding := g.mixer(), g.do(g.VPBROADCASTW, g.field("rounding"))
	for i := range m.alphas {
		m.alphas[i] = g.do(g.VPSUBB, m.by257, m.alphas[i])
	}
	return func(color loader) equation {
		alpha := g.do(g.VPSRLW, imm(8), color())
		return func(src, dst loader) vector {
			texels := src()
			product := g.do(g.VPADDW, rounding, g.do(g.VPMULLW, alpha, g.do(g.VPSRLW, imm(8), texels)))
			return m.mix(m.signed(texels), m.signed(dst()), m.weights(g.do(g.VPMULHUW, m.by257, product)))
		}
	}
}
