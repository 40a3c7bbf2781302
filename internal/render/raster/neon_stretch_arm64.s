//go:build !noasm

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// FIND points to the first texel of the pixel at R8, steps R8 on, and puts the
// weight of the second texel in four bytes of another register.
#define FIND(texel, weights) \
	PLACE(R8, R4, R5, R9);    \
	LSR $8, R9, texel;        \
	ADD texel<<2, R3, texel;  \
	AND $255, R9;             \
	MUL R7, R9, weights;      \
	ADD R6, R8

#define FIND_TWO(first, second, weights) \
	FIND(first, R14);       \
	FIND(second, R15);      \
	ORR  R15<<32, R14, R14; \
	VDUP R14, weights.D2

// ACROSS mixes two pixels of the row at an offset: left*256 + (right - left)*weight.
#define ACROSS(offset, first, second, weights, result) \
	FMOVD (first)(offset), F0;   \
	FMOVD (second)(offset), F1;  \
	VZIP1 V1.S4, V0.S4, V0.S4;   \
	SHLL_8(0, result);           \
	UMLAL2(weights, 0, result);  \
	UMLSL(weights, 0, result)

// DOWN mixes two pixels of two rows, by the weights in V2 and V3.
#define DOWN(top, bottom, result) \
	UMULL_LOW(2, top, 0);      \
	UMLAL_LOW(3, bottom, 0);   \
	UMULL_HIGH(2, top, 1);     \
	UMLAL_HIGH(3, bottom, 1);  \
	RSHRN_16(0, result);       \
	RSHRN_16_HIGH(1, result)

// stretchNEON goes down one column of four pixels after another. The last may
// overlap the one before. V16 and V17 have their weights, V18 and V19 the upper
// row, and V20 and V21 the lower one.
TEXT ·stretchNEON(SB), NOSPLIT, $0-8
	MOVD j+0(FP), R0
	MOVD $0, R1                   // x
	MOVD stretchJob_width(R0), R2
	SUB  $4, R2                   // the last column's x
	MOVD stretchJob_src(R0), R3
	MOVW stretchJob_w(R0), R4
	SUB  $1, R4
	LSL  $8, R4
	MOVW stretchJob_snap(R0), R5
	MOVD stretchJob_du(R0), R6
	MOVD $0x01010101, R7
	MOVD stretchJob_dstStride(R0), R19
	MOVD stretchJob_srcStride(R0), R20

column:
	MOVD  stretchJob_u(R0), R8
	MADD  R6, R8, R1, R8
	FIND_TWO(R10, R11, V16)
	FIND_TWO(R12, R13, V17)
	MOVD  stretchJob_dst(R0), R21
	ADD   R1<<2, R21
	LDP   stretchJob_rows(R0), (R22, R23)
	MOVWU stretchRow_upper(R22), R24

twoRows:
	ACROSS(R24, R10, R11, 16, 20)
	ACROSS(R24, R12, R13, 17, 21)

oneRow:
	VMOV V20.B16, V18.B16
	VMOV V21.B16, V19.B16
	ADD  R20, R24, R25    // where the lower row starts
	ACROSS(R25, R10, R11, 16, 20)
	ACROSS(R25, R12, R13, 17, 21)

sameRows:
	FMOVS stretchRow_weights(R22), F4
	VDUP  V4.H[0], V2.H8
	VDUP  V4.H[1], V3.H8
	DOWN(18, 20, 4)
	DOWN(19, 21, 5)
	VUZP1 V5.B16, V4.B16, V4.B16
	VST1  [V4.B16], (R21)
	ADD   R19, R21
	ADD   $stretchRow__size, R22
	SUBS  $1, R23
	BEQ   nextColumn
	MOVD  R24, R9
	MOVWU stretchRow_upper(R22), R24
	CMP   R24, R25
	BEQ   oneRow
	CMP   R24, R9
	BEQ   sameRows
	B     twoRows

nextColumn:
	CMP  R2, R1
	BEQ  done
	ADD  $4, R1
	CMP  R2, R1
	CSEL GT, R2, R1, R1
	B    column

done:
	RET
