//go:build !noasm

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// pickNEON takes eight boxes at a time, with a vector for each of their sides.
TEXT ·pickNEON(SB), NOSPLIT, $0-56
	MOVD  boxes_base+0(FP), R0
	MOVD  p+24(FP), R1
	MOVD  hits_base+32(FP), R2
	MOVD  hits_len+40(FP), R3
	CBZ   R3, done
	LSL   $3, R3
	EOR   $0xffffffff00000000, R1
	VMOV  R1, V20.D[0]
	VDUP  V20.H[0], V16.H8
	VDUP  V20.H[1], V17.H8
	VDUP  V20.H[2], V18.H8
	VDUP  V20.H[3], V19.H8
	VMOVQ $0x0008000400020001, $0x0080004000200010, V20

eight:
	VLD4.P 64(R0), [V0.H8, V1.H8, V2.H8, V3.H8]
	CMGT_16(0, 16, 0)
	CMGT_16(1, 17, 1)
	CMGT_16(18, 2, 2)
	CMGT_16(19, 3, 3)
	VAND   V1.B16, V0.B16, V0.B16
	VAND   V3.B16, V2.B16, V2.B16
	VAND   V20.B16, V0.B16, V0.B16
	VAND   V2.B16, V0.B16, V0.B16
	VADDV  V0.H8, V0
	VMOV   V0.H[0], R4
	MOVB.P R4, 1(R2)
	SUBS   $1, R3
	BNE    eight

done:
	RET

// BOUND loads a side of the box at R4, and moves it within the tile's.
#define BOUND(side, beyond, result) \
	MOVH side(R4), result;            \
	MOVH cullJob_tile+side(R0), R15;  \
	CMP  R15, result;                 \
	CSEL beyond, R15, result, result

// SHIFTS gives those that take a column to bit 0, out of its word and out of the next.
#define SHIFTS(column, near, far) \
	AND  $31, column, R15; \
	NEG  R15, R15;         \
	VDUP R15, near.S4;     \
	ADD  $32, R15;         \
	VDUP R15, far.S4

// FOUR_ROWS loads 32 bits of each from two columns of words, and leaves those in V0 and V1.
#define FOUR_ROWS(first, stride, near, far, result) \
	FMOVQ (first), F0;             \
	ADD   stride, first, R15;      \
	FMOVQ (R15), F1;               \
	USHL_32(near, 0, 2);           \
	USHL_32(far, 1, 3);            \
	VORR  V2.B16, V3.B16, result.B16

// cullNEON follows cullGo, four rows at a time. What is left of the command is the
// box R7, R8, R9, R10, with the texel R11, R12 of the stencil at R13.
TEXT ·cullNEON(SB), NOSPLIT, $0-8
	MOVD  j+0(FP), R0
	MOVD  cullJob_hits(R0), R1
	MOVD  cullJob_room+8(R0), R2
	VMOVQ $0x100000000, $0x300000002, V30 // each lane's number
	VMOVQ $0x200000001, $0x800000004, V31 // and its bit

command:
	CBZ   R1, done
	CLZ   R1, R3
	EOR   $63, R3
	MOVD  cullJob_boxes(R0), R4
	ADD   R3<<3, R4
	MOVD  cullJob_paints(R0), R5
	MOVD  $Paint__size, R15
	MADD  R15, R5, R3, R5
	BOUND(Box_X0, LT, R7)
	BOUND(Box_Y0, LT, R8)
	BOUND(Box_X1, GT, R9)
	BOUND(Box_Y1, GT, R10)
	SUB   R7, R9, R15
	CMP   $const_maxCulledWidth, R15
	BGT   done
	SUB   R8, R10                             // the height from here on
	CMP   $const_maxCulledHeight, R10
	BGT   done
	MOVHU Paint_Ink+Ink_Source(R5), R14
	MOVD  cullJob_white(R0), R13
	CMP   $const_White, R14
	BGT   done
	BEQ   found
	MOVD  cullJob_images(R0), R13
	MOVD  (R13)(R14<<3), R13

found:
	MOVD  cullJob_grid(R0), R14
	MOVD  $stencil__size, R15
	MADD  R15, R13, R14, R13
	MOVD  $1, R15
	LSL   R3, R15
	BIC   R15, R1
	MOVH  Paint_U(R5), R11
	MOVH  Box_X0(R4), R15
	SUB   R15, R11
	ADD   R7, R11
	MOVH  Paint_V(R5), R12
	MOVH  Box_Y0(R4), R15
	SUB   R15, R12
	ADD   R8, R12
	MOVBU Paint_Ink+Ink_Mode(R5), R14
	MOVD  $const_hidingModes, R15
	LSR   R14, R15
	MOVBU Paint_Ink+Ink_Color+3(R5), R14
	TST   $1, R15
	CSEL  NE, R14, ZR, R14               // its alpha, if its mode may hide
	CMP   $255, R14
	CSETM EQ, R14
	VDUP  R14, V29.S4                    // whether it hides

cell:
	SUB  R7, R9, R14
	MOVD $const_cellSide, R15
	CMP  R15, R14
	CSEL GT, R15, R14, R14
	MOVD $-1, R15
	LSL  R14, R15
	MVN  R15, R15
	VDUP R15, V28.S4           // the cell's bits of a row

	SHIFTS(R11, V24, V25)
	MOVD Image_stencils+stencil_stride(R13), R19
	LSR  $5, R11, R14
	MADD R19, R12, R14, R14
	LSL  $2, R19
	MOVD Image_stencils+stencil_shows(R13), R20
	MOVD Image_stencils+stencil_hides(R13), R21
	ADD  R14<<2, R20
	ADD  R14<<2, R21

	LDP  cullJob_coverage+coverage_corner(R0), (R14, R6)
	SUB  R14, R7, R14
	SUB  R6, R8, R6
	SHIFTS(R14, V26, V27)
	MOVD cullJob_coverage+coverage_stride(R0), R22
	LSR  $5, R14
	MADD R22, R6, R14, R14
	LSL  $2, R22
	MOVD cullJob_coverage+coverage_open(R0), R23
	ADD  R14<<2, R23

	VEOR V23.B16, V23.B16, V23.B16 // the columns that showed
	VSUB V26.S4, V23.S4, V21.S4    // the shifts back into the coverage
	VSUB V27.S4, V23.S4, V22.S4
	MOVD $0, R24                   // the rows that showed
	MOVD $0, R6

fourRows:
	SUB   R6, R10, R14
	VDUP  R14, V4.S4
	CMGT_32(30, 4, 4)
	VAND  V28.B16, V4.B16, V4.B16
	FOUR_ROWS(R20, R19, 24, 25, V5)
	FOUR_ROWS(R21, R19, 24, 25, V6)
	FOUR_ROWS(R23, R22, 26, 27, V7)
	VAND  V4.B16, V7.B16, V7.B16    // open
	VAND  V7.B16, V5.B16, V5.B16    // seen
	VAND  V7.B16, V6.B16, V6.B16
	VAND  V29.B16, V6.B16, V6.B16   // hidden
	USHL_32(21, 6, 2)
	USHL_32(22, 6, 3)
	BIC_ALL(2, 0, 0)
	BIC_ALL(3, 1, 1)
	FMOVQ F0, (R23)
	FMOVQ F1, (R15)

	VORR   V5.B16, V23.B16, V23.B16
	VCMTST V5.S4, V5.S4, V5.S4
	VAND   V31.B16, V5.B16, V5.B16
	VADDV  V5.S4, V5
	VMOV   V5.S[0], R14
	LSL    R6, R14
	ORR    R14, R24
	ADD    $16, R20
	ADD    $16, R21
	ADD    $16, R23
	ADD    $4, R6
	CMP    R10, R6
	BLT    fourRows
	CBZ    R24, nextCell

// SIDES stores those of the piece at R6 along one axis, from the bits that showed.
#define SIDES(bits, corner, texel, first, end, firstTexel) \
	RBIT bits, R14;                     \
	CLZ  R14, R14;                      \
	ADD  R14, corner, R15;              \
	MOVH R15, piece_Box+first(R6);      \
	ADD  R14, texel, R15;               \
	MOVH R15, piece_Paint+firstTexel(R6); \
	CLZ  bits, R14;                     \
	ADD  $64, corner, R15;              \
	SUB  R14, R15;                      \
	MOVH R15, piece_Box+end(R6)

	SUB  $1, R2
	MOVD cullJob_room(R0), R6
	MOVD $piece__size, R15
	MADD R15, R6, R2, R6
	VMOV V23.D[0], R19
	VMOV V23.D[1], R14
	ORR  R14, R19
	ORR  R19>>32, R19, R19
	MOVWU R19, R19
	SIDES(R19, R7, R11, Box_X0, Box_X1, Paint_U)
	SIDES(R24, R8, R12, Box_Y0, Box_Y1, Paint_V)
	MOVD Paint_Ink(R5), R14
	MOVD R14, piece_Paint+Paint_Ink(R6)
	MOVW R3, piece_command(R6)

nextCell:
	ADD $const_cellSide, R7
	ADD $const_cellSide, R11
	CMP R9, R7
	BLT cell
	B   command

done:
	MOVD R1, cullJob_hits(R0)
	MOVD R2, cullJob_room+8(R0)
	RET
