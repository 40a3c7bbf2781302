package main

import "math"

// These follow package crowd, whose tests fail if they do not.
const (
	maxSide    = 16384
	snapOffset = 1 << 16
)

// readAhead is in bytes. A processor's own prefetching stops at each page.
const readAhead = 2048

func (g *generator) swing() {
	g.function("swingVectors", "func(loops []byte, wave float64) (count int)")
	loop, all, count := g.base("loops"), g.length("loops"), g.zeroed()
	wave := g.do(g.VBROADCASTSD, g.Load(g.Param("wave"), g.XMM()))
	periodAndStart, started := member("loop_Loop+clock_Period", loop), member("loop_Loop+clock_Start+start_Set", loop)
	clock, set := g.read(g.MOVQ, periodAndStart), g.read(g.MOVBQZX, started)

	g.Label("loop")
	g.CMPQ(periodAndStart, clock)
	g.JNE(to("done"))
	g.CMPB(started, set.As8L())
	g.JNE(to("done"))
	g.PREFETCHT0(mem{Base: loop, Disp: readAhead})
	value := g.short(g.VCVTPD2PSY, g.do(g.VMULPD, wave, g.do(g.VCVTPS2PD, member("loop_To", loop)))) // the fourth lane is dropped
	g.VMOVQ(value, member("loop_Value", loop))
	g.VEXTRACTPS(imm(2), value, member("loop_Value", loop).Offset(8))
	g.advance(loop, "loop")
	g.INCQ(count)
	g.CMPQ(count, all)
	g.JLT(to("loop"))

	g.Label("done")
	g.Store(count, g.Return("count"))
	g.end()
}

func (g *generator) place() {
	g.function("placeVectors", "func(boxes, ranks, corners, shifts []byte, size struct{ W, H int16 }) (near bool)")
	boxes, ranks, corner, shift := g.base("boxes"), g.base("ranks"), g.base("corners"), g.base("shifts")
	room, count, i := g.length("boxes"), g.length("ranks"), g.zeroed()

	// Coordinates are raised by maxSide, which leaves the near ones in 15 bits.
	raised := g.short(g.VMOVDQU, g.constant("lowest", snapOffset-maxSide))
	toSides := g.short(g.VMOVDQU, g.constant("zero", 0))
	for lane, side := range []string{"W", "H"} {
		g.VPINSRW(imm(uint8(2+lane)), g.Load(g.Param("size").Field(side), g.GP32()), toSides, toSides)
	}
	g.VPSUBW(g.constant("maxSides", maxSide<<16|maxSide), toSides, toSides)
	biasBits := math.Float64bits(snapOffset + 0.5)
	bias, all := g.short(g.VMOVDQU, g.constant("snapBias", uint32(biasBits), uint32(biasBits>>32))), g.short(g.VMOVDQU, g.constant("zero", 0))
	twice := g.short(g.VMOVDQU, g.constant("lowWordsTwice", 0x05040100))
	g.TESTQ(count, count)
	g.JEQ(to("done"))

	g.Label("object")
	g.PREFETCHT0(mem{Base: shift, Disp: readAhead})
	g.PREFETCHT0(mem{Base: corner, Disp: readAhead / 2})
	at := g.short(g.VADDPD, g.short(g.VCVTPS2PD, member("loop_Value", shift)), g.short(g.VCVTPS2PD, member("corner_X", corner)))
	pixel := g.short(g.VPSUBD, raised, g.short(g.VCVTTPD2DQX, g.short(g.VADDPD, bias, at)))
	g.VPOR(pixel, all, all)
	rank := g.read(g.MOVLQZX, mem{Base: ranks, Index: i, Scale: 4})
	g.CMPQ(rank, room)
	g.JCC(to("outside"))
	g.VMOVQ(g.short(g.VPADDW, toSides, g.short(g.VPSHUFB, twice, pixel)), mem{Base: boxes, Index: rank, Scale: 8})
	g.advance(shift, "loop")
	g.advance(corner, "corner")
	g.INCQ(i)
	g.CMPQ(i, count)
	g.JLT(to("object"))

	g.Label("done")
	near := g.GP64()
	g.VPTEST(g.constant("farBits", ^uint32(2*maxSide-1), ^uint32(2*maxSide-1), 0, 0), all)
	g.SETEQ(near.As8L())
	g.Store(near.As8L(), g.Return("near"))
	g.end()

	g.Label("outside") // the caller's general path will panic
	g.Store(g.zeroed().As8L(), g.Return("near"))
	g.end()
}
