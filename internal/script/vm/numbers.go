package vm

import (
	"math"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// The revisions of AGE in which opcodes changed.
const (
	lastIntegerSqrt         = 4424
	firstWholeCharCuts      = 4438
	firstIntViaFloatPointer = 4443
	firstFloatAbs           = 4443
)

var integerOperations = operations{
	opcode.Mov: (*Machine).move,
	opcode.Add: integer(func(a, b int32) int32 { return a + b }),
	opcode.Sub: integer(func(a, b int32) int32 { return a - b }),
	opcode.Mul: integer(func(a, b int32) int32 { return a * b }),
	opcode.Div: integer(divide),
	opcode.Mod: integer(remainder),
	opcode.And: integer(func(a, b int32) int32 { return a & b }),
	opcode.Or:  integer(func(a, b int32) int32 { return a | b }),
	opcode.Sar: integer(func(a, b int32) int32 { return a >> (b & 31) }),
	opcode.Shl: integer(func(a, b int32) int32 { return a << (b & 31) }),
	opcode.Eq:  integer(func(a, b int32) int32 { return truth(a == b) }),
	opcode.Ne:  integer(func(a, b int32) int32 { return truth(a != b) }),
	opcode.Lt:  integer(func(a, b int32) int32 { return truth(a < b) }),
	opcode.Lte: integer(func(a, b int32) int32 { return truth(a <= b) }),
	opcode.Gr:  integer(func(a, b int32) int32 { return truth(a > b) }),
	opcode.Gre: integer(func(a, b int32) int32 { return truth(a >= b) }),

	opcode.BitSet:   bitwise(0, func(value, bit int32) int32 { return value | bit }),
	opcode.BitReset: bitwise(0, func(value, bit int32) int32 { return value &^ bit }),
	opcode.CheckBit: bitwise(1, func(value, bit int32) int32 { return truth(value&bit != 0) }),
	opcode.Abs:      (*Machine).absolute,
	opcode.Random:   (*Machine).randomModulo,
}

var floatOperations = operations{
	opcode.AddFloat:   float(addFloats),
	opcode.SubFloat:   float(func(a, b float64) float32 { return addFloats(a, -b) }),
	opcode.MulFloat:   float(multiplyFloats),
	opcode.DivFloat:   float(divideFloats),
	opcode.EqFloat:    floatTest(func(a, b float64) bool { return a == b }),
	opcode.NeFloat:    floatTest(func(a, b float64) bool { return a != b }),
	opcode.LtFloat:    floatTest(func(a, b float64) bool { return a < b }),
	opcode.LteFloat:   floatTest(func(a, b float64) bool { return a <= b }),
	opcode.GrFloat:    floatTest(func(a, b float64) bool { return a > b }),
	opcode.GreFloat:   floatTest(func(a, b float64) bool { return a >= b }),
	opcode.MovFloat:   func(m *Machine) { m.SetFloat(0, m.Float(1)) },
	opcode.FloatToInt: func(m *Machine) { m.SetInt(0, truncate(m.number(1))) },
	opcode.Sqrt:       (*Machine).squareRoot,
}

func integer(f func(a, b int32) int32) func(*Machine) {
	return func(m *Machine) { m.SetInt(0, f(m.Int(1), m.Int(2))) }
}

func float(f func(a, b float64) float32) func(*Machine) {
	return func(m *Machine) { m.SetFloat(0, f(m.number(1), m.number(2))) }
}

func floatTest(f func(a, b float64) bool) func(*Machine) {
	return func(m *Machine) { m.SetInt(0, truth(f(m.number(1), m.number(2)))) }
}

// bitwise makes an operation on the operand source and the bit number after it.
func bitwise(source int, f func(value, bit int32) int32) func(*Machine) {
	return func(m *Machine) {
		if n := m.Int(source + 1); n < 0 || n > 31 {
			m.Warnf("there is no bit %d: expected 0 to 31", n)
		} else {
			m.SetInt(0, f(m.Int(source), 1<<n))
		}
	}
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func divide(a, b int32) int32 {
	if b == 0 {
		return 0
	}
	return a / b
}

func remainder(a, b int32) int32 {
	if b == 0 {
		return 0
	}
	return a % b
}

func (m *Machine) move() {
	if m.kind(0) == program.String && m.kind(1) == program.String {
		m.setText(0, m.text(1))
	} else {
		m.SetInt(0, m.Int(1))
	}
}

func (m *Machine) absolute() {
	if m.IsFloat(1) && m.current.revision >= firstFloatAbs {
		m.SetFloat(0, float32(math.Abs(m.number(1))))
		return
	}
	a := m.Int(1)
	m.SetInt(0, max(a, -a))
}

func (m *Machine) squareRoot() {
	if m.current.revision <= lastIntegerSqrt {
		m.SetInt(0, truncate(math.Sqrt(float64(m.Int(1)))))
		return
	}
	m.SetFloat(0, float32(math.Sqrt(m.number(1))))
}

// nextRandom is the generator of Microsoft's C library.
func (m *Machine) nextRandom() int32 {
	m.random = m.random*214013 + 2531011
	return int32(m.random >> 16 & 0x7fff)
}

func (m *Machine) randomModulo() {
	bound := m.Int(1)
	m.SetInt(0, remainder(m.nextRandom(), bound))
	if bound == 0 {
		m.failOperand(1, "is 0: expected how many numbers to choose from")
	}
}
