package main

import "math"

// These follow package place, whose tests fail if they do not.
const (
	maxSide    = 16384
	snapOffset = 1 << 16
	emptyFlag  = 2
)

// readAhead is in bytes. A processor's own prefetching stops at each page.
const readAhead = 2048

// boxesAhead is for objects that were made out of order, whose boxes lie anywhere.
const boxesAhead = 32

func (g *generator) swing() {
	g.function("swingVectors", "func(loops []byte, wave float64) (count int)")
	loop, all, count := g.base("loops"), g.length("loops"), g.zeroed()
	wave := g.do(g.VBROADCASTSD, g.Load(g.Param("wave"), g.XMM()))
	periodAndStart := member("loop_Loop+clock_Period", loop)
	started := member("loop_Loop+clock_Start+start_Set", loop)
	clock, set := g.read(g.MOVQ, periodAndStart), g.read(g.MOVBQZX, started)

	g.Label("loop")
	g.CMPQ(periodAndStart, clock)
	g.JNE(to("done"))
	g.CMPB(started, set.As8L())
	g.JNE(to("done"))
	g.PREFETCHT0(mem{Base: loop, Disp: readAhead})
	// The fourth lane is dropped.
	value := g.short(g.VCVTPD2PSY, g.do(g.VMULPD, wave, g.do(g.VCVTPS2PD, member("loop_To", loop))))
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

func (g *generator) move() {
	g.function("moveVectors", "func(boxes, ranks, corners, shifts []byte, pan *byte) (outcome uint8)")
	boxes, ranks, corner, shift := g.base("boxes"), g.base("ranks"), g.base("corners"), g.base("shifts")
	room, count, i := g.length("boxes"), g.length("ranks"), g.zeroed()
	pan := mem{Base: g.Load(g.Param("pan"), g.GP64())}

	biasBits := math.Float64bits(snapOffset + 0.5)
	bias := g.short(g.VMOVDQU, g.constant("snapBias", uint32(biasBits), uint32(biasBits>>32)))
	// Coordinates are raised by maxSide, which leaves the near ones in 15 bits.
	raised := g.short(g.VMOVDQU, g.constant("lowest", snapOffset-maxSide))
	lowered := g.short(g.VMOVDQU, g.constant("maxSides", maxSide<<16|maxSide))
	twice := g.short(g.VMOVDQU, g.constant("lowWordsTwice", 0x05040100))
	zero := g.short(g.VMOVDQU, g.constant("zero", 0))
	allPixels, anyEmpty := g.short(g.VMOVDQU, zero), g.short(g.VMOVDQU, zero)
	g.TESTQ(count, count)
	g.JEQ(to("done"))

	g.Label("object")
	g.PREFETCHT0(mem{Base: shift, Disp: readAhead})
	g.PREFETCHT0(mem{Base: corner, Disp: readAhead / 2})
	later := g.read(g.LEAQ, mem{Base: i, Disp: boxesAhead})
	g.CMPQ(later, count)
	g.CMOVQCC(i, later)
	g.PREFETCHT0(mem{Base: boxes, Index: g.read(g.MOVLQZX, mem{Base: ranks, Index: later, Scale: 4}), Scale: 8})
	at := g.short(g.VCVTPS2PD, member("corner_X", corner))
	g.VADDPD(g.short(g.VCVTPS2PD, member("loop_Value", shift)), at, at)
	g.TESTQ(pan.Base, pan.Base)
	g.JEQ(to("panned"))
	g.VADDPD(pan, at, at)
	g.Label("panned")
	pixel := g.short(g.VPSUBD, raised, g.short(g.VCVTTPD2DQX, g.short(g.VADDPD, bias, at)))
	g.VPOR(pixel, allPixels, allPixels)

	rank := g.read(g.MOVLQZX, mem{Base: ranks, Index: i, Scale: 4})
	g.CMPQ(rank, room)
	g.JCC(to("outside"))
	box := mem{Base: boxes, Index: rank, Scale: 8}
	old := g.short(g.VMOVQ, box)
	empty := g.short(g.VPCMPEQQ, zero, old)
	g.VPOR(empty, anyEmpty, anyEmpty)
	size := g.short(g.VPSUBW, g.short(g.VPSHUFD, imm(0), old), old)
	moved := g.short(g.VPADDW, g.short(g.VPSUBW, lowered, size), g.short(g.VPSHUFB, twice, pixel))
	g.VMOVQ(g.short(g.VPANDN, moved, empty), box)

	g.advance(shift, "loop")
	g.advance(corner, "corner")
	g.INCQ(i)
	g.CMPQ(i, count)
	g.JLT(to("object"))

	g.Label("done")
	outcome, far := g.GP64(), g.zeroed()
	g.VMOVQ(anyEmpty, outcome)
	g.ANDQ(imm(emptyFlag), outcome)
	g.VPTEST(g.constant("farBits", ^uint32(2*maxSide-1), ^uint32(2*maxSide-1), 0, 0), allPixels)
	g.SETNE(far.As8L())
	g.ORQ(far, outcome)
	g.Store(outcome.As8L(), g.Return("outcome"))
	g.end()

	g.Label("outside") // the caller's general path will panic
	failed := g.zeroed()
	g.INCQ(failed)
	g.Store(failed.As8L(), g.Return("outcome"))
	g.end()
}
