package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// These follow package raster, whose tests fail if they do not.
const (
	pixelCentre = 0.5 + 1.0/(1<<20)
	bandSize    = 24
)

// floats is constant for 64-bit floats.
func (g *generator) floats(name string, values ...float64) mem {
	var halves []uint32
	for _, v := range values {
		halves = append(halves, uint32(math.Float64bits(v)), uint32(math.Float64bits(v)>>32))
	}
	return g.constant(name, halves...)
}

// outline takes four rows at a time. VMAXPD and VMINPD give their first operand,
// in this order, if either is not a number: so a NaN narrows nothing, as in Go.
func (g *generator) outline() {
	g.begin("outline", "outlineJob")
	spread := func(field string, offset int) vector { return g.do(g.VBROADCASTSD, g.field(field).Offset(offset)) }
	x, y := spread("x", 0), spread("y", 0)
	top, rows := g.read(g.MOVWQSX, g.field("box+Box_Y0")), g.read(g.MOVWQSX, g.field("box+Box_Y1"))
	g.SUBQ(top, rows)
	centres := g.do(g.VADDPD, g.floats("rowCentres", 0.5, 1.5, 2.5, 3.5), g.do(g.VCVTDQ2PD, g.spread(top).AsX()))
	boxLeft, boxRight := g.short(g.VPBROADCASTW, g.field("box+Box_X0")), g.short(g.VPBROADCASTW, g.field("box+Box_X1"))
	centre, side := g.do(g.VMOVDQU, g.floats("pixelCentre", pixelCentre)), g.do(g.VMOVDQU, g.floats("maxSide", maxSide))
	firstPixel := func(edge vector) vector {
		edge = g.do(g.VMINPD, side, g.do(g.VMAXPD, centre, g.do(g.VADDPD, x, edge)))
		fromEnd := g.short(g.VCVTTPD2DQY, g.do(g.VSUBPD, edge, g.do(g.VADDPD, side, centre)))
		return g.short(g.VPSUBD, fromEnd, g.short(g.VMOVDQU, g.constant("lastPixel", maxSide)))
	}

	spans := g.read(g.LEAQ, g.field("spans"))
	g.Label("fourRows")
	dy := g.do(g.VSUBPD, y, centres)
	left := g.do(g.VMOVDQU, g.floats("farLeft", math.Inf(-1)))
	right := g.do(g.VMOVDQU, g.floats("farRight", math.Inf(1)))
	for band := range 4 {
		shift := g.do(g.VMULPD, dy, spread("bands+band_slope", band*bandSize))
		left = g.do(g.VMAXPD, left, g.do(g.VADDPD, shift, spread("bands+band_left", band*bandSize)))
		right = g.do(g.VMINPD, right, g.do(g.VADDPD, shift, spread("bands+band_right", band*bandSize)))
	}
	x0 := g.short(g.VPMAXSW, boxLeft, firstPixel(left))
	x1 := g.short(g.VPMINSW, boxRight, g.short(g.VPSLLD, imm(16), firstPixel(right)))
	g.VMOVDQU(g.short(g.VPBLENDW, imm(0xaa), x1, x0), mem{Base: spans})
	g.VADDPD(g.floats("four", 4), centres, centres)
	g.ADDQ(operand.U8(16), spans)
	g.SUBQ(imm(4), rows)
	g.JGT(to("fourRows"))
	g.end()
}
