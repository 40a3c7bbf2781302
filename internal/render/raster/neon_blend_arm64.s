//go:build !noasm

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// Eight pixels lie in four registers, one for each channel:
//
//	V0-V3    the texels
//	V4-V7    the target's pixels, and the result
//	V16-V19  the piece's colour
//
// V20 is the rounding, V21 the sealed alpha and V22 all ones.

// DIVIDE turns the products in V24 into bytes.
#define DIVIDE(d) \
	VADD  V20.H8, V24.H8, V24.H8; \
	VUSHR $8, V24.H8, V25.H8;     \
	ADDHN(25, 24, d)

#define EACH_CHANNEL(step) step(0); step(1); step(2); step(3)

#define TINT(c)     UMULL(16+c, c, 24); DIVIDE(c)
#define MIX(s, c)   UMULL(3, s, 24); UMLAL(26, 4+c, 24); DIVIDE(4+c)
#define NORMAL(c)   MIX(c, c)
#define PLUS(c)     UQADD(c, 4+c, 4+c)
#define MINUS(c)    UQSUB(c, 4+c, 4+c)
#define LIGHTEN(c)  UMULL(3, c, 24); DIVIDE(26); UQADD(26, 4+c, 4+c)
#define DARKEN(c)   UMULL(3, c, 24); DIVIDE(26); UQSUB(26, 4+c, 4+c)
#define TIMES(c)    UMULL(c, 4+c, 24); DIVIDE(4+c)
#define WEAKEN(c)   NOT(c, c); UMULL(3, c, 24); DIVIDE(c); NOT(c, c)

#define KEYED \
	VCMTST V3.B8, V3.B8, V26.B8; \
	VBIT   V26.B8, V0.B8, V4.B8; \
	VBIT   V26.B8, V1.B8, V5.B8; \
	VBIT   V26.B8, V2.B8, V6.B8; \
	VBIT   V26.B8, V3.B8, V7.B8

#define COLOR_INTO(r, g, b, a) VMOV V16.B8, r.B8; VMOV V17.B8, g.B8; VMOV V18.B8, b.B8; VMOV V19.B8, a.B8

#define ALPHA    VEOR V22.B8, V3.B8, V26.B8; EACH_CHANNEL(NORMAL)
#define TINTED   EACH_CHANNEL(TINT); ALPHA
#define SOLID    COLOR_INTO(V4, V5, V6, V7)
#define FILL     COLOR_INTO(V0, V1, V2, V3); ALPHA
#define ADDITIVE EACH_CHANNEL(TINT); EACH_CHANNEL(LIGHTEN)
#define SUBTRACT EACH_CHANNEL(TINT); EACH_CHANNEL(DARKEN)
#define REPLACE  EACH_CHANNEL(TINT); KEYED

#define OVERWRITE  EACH_CHANNEL(TINT); VMOV V0.B8, V4.B8; VMOV V1.B8, V5.B8; VMOV V2.B8, V6.B8; VMOV V3.B8, V7.B8
#define SUM        EACH_CHANNEL(PLUS)
#define DIFFERENCE EACH_CHANNEL(MINUS)
#define OVER       EACH_CHANNEL(TINT); VEOR V22.B8, V3.B8, V26.B8; NORMAL(0); NORMAL(1); NORMAL(2); MIX(22, 3)
#define PRODUCT    TIMES(0); TIMES(1); TIMES(2)
#define MULTIPLY   EACH_CHANNEL(TINT); WEAKEN(0); WEAKEN(1); WEAKEN(2); PRODUCT

// BLENDER applies an equation to each piece. A row's last pixels go one at a time.
#define BLENDER(equation) \
	MOVD   j+0(FP), R0;                                \
	LDP    blendJob_pieces(R0), (R1, R2);              \
	MOVD   blendJob_dstStride(R0), R3;                 \
	MOVD   blendJob_srcStride(R0), R4;                 \
	MOVHU  blendJob_rounding(R0), R5;                  \
	VDUP   R5, V20.H8;                                 \
	MOVBU  blendJob_sealed+3(R0), R5;                  \
	VDUP   R5, V21.B8;                                 \
	VMOVI  $255, V22.B8;                               \
piece:                                                 \
	MOVWU  piece_Paint+Paint_Ink+Ink_Color(R1), R5;    \
	VMOV   R5, V28.S[0];                               \
	VDUP   V28.B[2], V16.B8;                           \
	VDUP   V28.B[1], V17.B8;                           \
	VDUP   V28.B[0], V18.B8;                           \
	VDUP   V28.B[3], V19.B8;                           \
	MOVH   piece_Box+Box_X0(R1), R5;                   \
	MOVH   piece_Box+Box_Y0(R1), R6;                   \
	MOVH   piece_Box+Box_X1(R1), R7;                   \
	MOVH   piece_Box+Box_Y1(R1), R8;                   \
	SUB    R5, R7;                                     \
	SUB    R6, R8;                                     \
	MOVD   blendJob_dst(R0), R9;                       \
	MADD   R3, R9, R6, R9;                             \
	ADD    R5<<2, R9;                                  \
	MOVH   piece_Paint+Paint_U(R1), R5;                \
	MOVH   piece_Paint+Paint_V(R1), R6;                \
	MOVD   blendJob_src(R0), R10;                      \
	MADD   R4, R10, R6, R10;                           \
	ADD    R5<<2, R10;                                 \
row:                                                   \
	MOVD   R9, R11;                                    \
	MOVD   R10, R12;                                   \
	LSR    $3, R7, R13;                                \
	CBZ    R13, rest;                                  \
eight:                                                 \
	VLD4.P 32(R12), [V0.B8, V1.B8, V2.B8, V3.B8];      \
	VLD4   (R11), [V4.B8, V5.B8, V6.B8, V7.B8];        \
	equation;                                          \
	VORR   V21.B8, V7.B8, V7.B8;                       \
	VST4.P [V4.B8, V5.B8, V6.B8, V7.B8], 32(R11);      \
	SUBS   $1, R13;                                    \
	BNE    eight;                                      \
rest:                                                  \
	ANDS   $7, R7, R13;                                \
	BEQ    nextRow;                                    \
one:                                                   \
	VLD4R  (R12), [V0.B8, V1.B8, V2.B8, V3.B8];        \
	VLD4R  (R11), [V4.B8, V5.B8, V6.B8, V7.B8];        \
	equation;                                          \
	VORR   V21.B8, V7.B8, V7.B8;                       \
	VZIP1  V5.B8, V4.B8, V28.B8;                       \
	VZIP1  V7.B8, V6.B8, V29.B8;                       \
	VZIP1  V29.H4, V28.H4, V28.H4;                     \
	FMOVS.P F28, 4(R11);                               \
	ADD    $4, R12;                                    \
	SUBS   $1, R13;                                    \
	BNE    one;                                        \
nextRow:                                               \
	ADD    R3, R9;                                     \
	ADD    R4, R10;                                    \
	SUBS   $1, R8;                                     \
	BNE    row;                                        \
	ADD    $piece__size, R1;                           \
	SUBS   $1, R2;                                     \
	BNE    piece;                                      \
	RET

TEXT ·keyedNEON(SB), NOSPLIT, $0-8
	BLENDER(KEYED)

TEXT ·alphaNEON(SB), NOSPLIT, $0-8
	BLENDER(ALPHA)

TEXT ·tintedNEON(SB), NOSPLIT, $0-8
	BLENDER(TINTED)

TEXT ·solidNEON(SB), NOSPLIT, $0-8
	BLENDER(SOLID)

TEXT ·fillNEON(SB), NOSPLIT, $0-8
	BLENDER(FILL)

TEXT ·addNEON(SB), NOSPLIT, $0-8
	BLENDER(ADDITIVE)

TEXT ·subtractNEON(SB), NOSPLIT, $0-8
	BLENDER(SUBTRACT)

TEXT ·multiplyNEON(SB), NOSPLIT, $0-8
	BLENDER(MULTIPLY)

TEXT ·productNEON(SB), NOSPLIT, $0-8
	BLENDER(PRODUCT)

TEXT ·replaceNEON(SB), NOSPLIT, $0-8
	BLENDER(REPLACE)

TEXT ·overwriteNEON(SB), NOSPLIT, $0-8
	BLENDER(OVERWRITE)

TEXT ·sumNEON(SB), NOSPLIT, $0-8
	BLENDER(SUM)

TEXT ·differenceNEON(SB), NOSPLIT, $0-8
	BLENDER(DIFFERENCE)

TEXT ·overNEON(SB), NOSPLIT, $0-8
	BLENDER(OVER)
