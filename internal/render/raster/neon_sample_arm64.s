//go:build !noasm

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// sampleNEON takes a pixel at a time, and its four texels' channels at once.
TEXT ·sampleNEON(SB), NOSPLIT, $0-8
	MOVD j+0(FP), R0
	LDP  sampleJob_blocks(R0), (R1, R2)
	MOVD sampleJob_src(R0), R3
	LDP  sampleJob_du(R0), (R4, R5)
	MOVW sampleJob_w(R0), R6
	MOVW sampleJob_h(R0), R7
	MOVW sampleJob_snap(R0), R23
	MOVW sampleJob_stride(R0), R8
	LSL  $2, R8
	SUB  $1, R6
	SUB  $1, R7
	LSL  $8, R6                         // the limits
	LSL  $8, R7
	MOVD $256, R21

block:
	LDP   block_u(R1), (R9, R10)
	MOVW  block_at(R1), R11
	MOVD  sampleJob_dst(R0), R12
	ADD   R12, R11
	MOVBU block_lanes(R1), R12
	MOVD  $1, R13              // this pixel's bit
	MOVD  $0, R14              // the opaque ones

pixel:
	MOVD $0, R15
	TST  R13, R12
	BEQ  store
	PLACE(R9, R6, R23, R19)
	PLACE(R10, R7, R23, R20)
	LSR  $8, R20, R15
	MADD R8, R3, R15, R15
	LSR  $8, R19, R22
	ADD  R22<<2, R15
	FMOVD (R15), F0
	FMOVD (R15)(R8), F1

	// above*256 + (below - above)*wy, for both columns.
	VDUP R20, V2.B8
	SHLL_8(0, 3)
	UMLAL(2, 1, 3)
	UMLSL(2, 0, 3)

	AND  $255, R19
	SUB  R19, R21, R22
	VDUP R22, V4.H8
	VDUP R19, V5.H8
	UMULL_LOW(4, 3, 6)
	UMLAL_HIGH(5, 3, 6)
	RSHRN_16(6, 6)
	XTN(6, 6)
	VMOV V6.S[0], R15
	LSR  $24, R15, R22
	ORR  R13, R14, R19
	CMP  $255, R22
	CSEL EQ, R19, R14, R14

store:
	MOVW.P R15, 4(R11)
	ADD    R4, R9
	ADD    R5, R10
	LSL    $1, R13
	TBZ    $8, R13, pixel
	MOVB   R14, block_hides(R1)
	ADD    $block__size, R1
	SUBS   $1, R2
	BNE    block
	RET
