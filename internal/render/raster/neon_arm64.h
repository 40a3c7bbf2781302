// The instructions that Go's assembler lacks, by register number, with the
// destination last. They work on eight bytes, or on the eight words that those widen to.
#define ENCODE(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define UMULL(m, n, d) ENCODE(0x2e20c000, m, n, d) // d = n * m
#define UMLAL(m, n, d) ENCODE(0x2e208000, m, n, d) // d += n * m
#define UMLSL(m, n, d) ENCODE(0x2e20a000, m, n, d) // d -= n * m
#define ADDHN(m, n, d) ENCODE(0x0e204000, m, n, d) // d = (n + m) >> 8
#define UQADD(m, n, d) ENCODE(0x2e200c00, m, n, d) // d = min(n + m, 255)
#define UQSUB(m, n, d) ENCODE(0x2e202c00, m, n, d) // d = max(n - m, 0)
#define XTN(n, d)      ENCODE(0x0e212800, 0, n, d) // d = the low bytes of n

// These work on four words, or on the 32-bit lanes that those widen to.
#define UMULL_LOW(m, n, d)  ENCODE(0x2e60c000, m, n, d)
#define UMLAL_HIGH(m, n, d) ENCODE(0x6e608000, m, n, d)
#define RSHRN_16(n, d)      ENCODE(0x0f108c00, 0, n, d) // d = (n + 32768) >> 16
