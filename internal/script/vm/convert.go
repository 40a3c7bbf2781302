package vm

import (
	"hash/maphash"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/program"
)

// What conversions count toward the step limit.
const (
	recodeStepsPerByte = 2
	spellStepsPerDigit = 4
	atofSteps          = 40
	atofStepsPerByte   = 8
)

// scratch is room that instructions reuse, so that a steady tick allocates nothing.
type scratch struct {
	bytes  []byte
	keys   []int64
	recent [256]string
}

var recentSeed = maphash.MakeSeed()

// intern returns b, which was built in the scratch bytes, as a string. A short
// one that was made lately is not allocated again.
func (m *Machine) intern(b []byte) string {
	const longest = 256
	m.scratch.bytes = b[:0]
	m.Charge(allocationSteps + int64(len(b)/bytesCopiedPerStep))
	if len(b) > longest {
		return string(b)
	}
	recent := &m.scratch.recent[uint8(maphash.Bytes(recentSeed, b))]
	if *recent != string(b) {
		*recent = string(b)
	}
	return *recent
}

// ownText returns a string in the running script's own bytes as a cell holds it.
func (m *Machine) ownText(raw string) text {
	return text{raw: raw, isUTF8: m.Program().Charset == charset.UTF8}
}

func (m *Machine) charsetOf(t text) *charset.Charset {
	if t.isUTF8 {
		return charset.UTF8
	}
	return m.scripts.codePage
}

// words takes the marks out of a string, unless the running instruction is one that keeps them.
func (m *Machine) words(t text) text {
	p := m.Program()
	if !t.isUTF8 || m.Code().KeepsMarks() && p.Charset == charset.UTF8 {
		return t
	}
	words := markup.Unmarked(t.raw)
	if p.Version == program.Version2 { // in which only {br} makes a line break
		words = markup.Plain(words)
	}
	if len(words) != len(t.raw) {
		m.Charge(int64(len(t.raw)))
	}
	t.raw = words
	return t
}

func (m *Machine) inUTF8(t text) string {
	m.Charge(int64(len(t.raw)))
	if t.isUTF8 && utf8.ValidString(t.raw) {
		return t.raw
	}
	return m.recode(t, charset.UTF8)
}

func (m *Machine) inOwnBytes(t text) string {
	own := m.Program().Charset
	if m.charsetOf(t) == own || t.raw == "" {
		return t.raw
	}
	m.Charge(int64(len(t.raw)) * recodeStepsPerByte)
	return m.recode(t, own)
}

func (m *Machine) recode(t text, to *charset.Charset) string {
	return m.intern(to.AppendFrom(m.scratch.bytes, m.charsetOf(t), t.raw))
}

// spell returns a number's digits, in ASCII or in their full-width forms.
func (m *Machine) spell(v value, wide bool) string {
	var room [48]byte
	digits := strconv.AppendInt(room[:0], int64(v.number), 10)
	if v.kind == program.Float {
		digits = strconv.AppendFloat(room[:0], v.number, 'f', 6, 64)
		m.Charge(atofSteps)
	}
	m.Charge(int64(len(digits)) * spellStepsPerDigit)
	out := m.scratch.bytes
	for _, digit := range digits {
		ok := false
		if wide {
			out, ok = m.Program().Charset.AppendRune(out, widen(digit))
		}
		if !ok {
			out = append(out, digit)
		}
	}
	return m.intern(out)
}

func widen(c byte) rune {
	if c != '-' && !unicode.IsDigit(rune(c)) && !unicode.IsLetter(rune(c)) {
		c = '?'
	}
	return rune(c) - '!' + '！'
}

// truncate converts as x86 does, on every processor.
func truncate(f float64) int32 {
	if f > math.MinInt32-1 && f < math.MaxInt32+1 {
		return int32(f)
	}
	return math.MinInt32
}

const cSpaces = " \t\n\v\f\r"

// atol reads the decimal number that s starts with, clamped to 32 bits.
func atol(s string) int32 {
	s = strings.TrimLeft(s, cSpaces)
	sign, n := int64(1), int64(0)
	if s != "" && (s[0] == '-' || s[0] == '+') {
		if s[0] == '-' {
			sign = -1
		}
		s = s[1:]
	}
	for i := 0; i < len(s) && s[i] >= '0' && s[i] <= '9' && n <= math.MaxInt32; i++ {
		n = n*10 + int64(s[i]-'0')
	}
	return int32(min(max(sign*n, math.MinInt32), math.MaxInt32))
}

var leadingFloat = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)

// atof reads the decimal float that s starts with.
func atof(s string) float64 {
	// On an error this gives 0 or an infinity, as C does.
	f, _ := strconv.ParseFloat(leadingFloat.FindString(strings.TrimLeft(s, cSpaces)), 64)
	return f
}
