// The instructions that Go's assembler lacks, by register number, with the
// destination last.
#define ENCODE(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))

// These work on eight bytes, or on the eight words that those widen to.
#define UMULL(m, n, d)  ENCODE(0x2e20c000, m, n, d) // d = n * m
#define UMLAL(m, n, d)  ENCODE(0x2e208000, m, n, d) // d += n * m
#define UMLAL2(m, n, d) ENCODE(0x6e208000, m, n, d) // the same, of the high eight
#define UMLSL(m, n, d)  ENCODE(0x2e20a000, m, n, d) // d -= n * m
#define SHLL_8(n, d)    ENCODE(0x2e213800, 0, n, d) // d = n << 8
#define ADDHN(m, n, d)  ENCODE(0x0e204000, m, n, d) // d = (n + m) >> 8
#define UQADD(m, n, d)  ENCODE(0x2e200c00, m, n, d) // d = min(n + m, 255)
#define UQSUB(m, n, d)  ENCODE(0x2e202c00, m, n, d) // d = max(n - m, 0)
#define NOT(n, d)       ENCODE(0x2e205800, 0, n, d) // d = 255 - n
#define XTN(n, d)       ENCODE(0x0e212800, 0, n, d) // d = the low bytes of n

// These work on four words, or on the 32-bit lanes that those widen to.
#define UMULL_LOW(m, n, d)  ENCODE(0x2e60c000, m, n, d)
#define UMULL_HIGH(m, n, d) ENCODE(0x6e60c000, m, n, d)
#define UMLAL_LOW(m, n, d)  ENCODE(0x2e608000, m, n, d)
#define UMLAL_HIGH(m, n, d) ENCODE(0x6e608000, m, n, d)
#define RSHRN_16(n, d)      ENCODE(0x0f108c00, 0, n, d) // d = (n + 32768) >> 16
#define RSHRN_16_HIGH(n, d) ENCODE(0x4f108c00, 0, n, d) // the same, into the high four

// These work on whole vectors.
#define CMGT_16(m, n, d) ENCODE(0x4e603400, m, n, d) // d = n > m, signed
#define CMGT_32(m, n, d) ENCODE(0x4ea03400, m, n, d)
#define USHL_32(m, n, d) ENCODE(0x6ea04400, m, n, d) // d = n << m, or n >> -m
#define BIC_ALL(m, n, d) ENCODE(0x4e601c00, m, n, d) // d = n &^ m

// PLACE turns a coordinate into 256ths of a texel, from 0 to a limit, and snaps it.
#define PLACE(coordinate, limit, snap, result) \
	SBFX $16, coordinate, $32, result; \
	BIC  result->63, result, result;   \
	CMP  limit, result;                \
	CSEL GT, limit, result, result;    \
	AND  snap, result
