package vm

import (
	"math"

	"example.com/maid/internal/script/program"
)

// The revisions of AGE in which opcodes changed.
const (
	lastIntegerSqrt         = 4424
	firstWholeCharCuts      = 4438
	firstIntViaFloatPointer = 4443
	firstFloatAbs           = 4443
)

var integerHandlers = Join(
	Do(move),
	Do(func(_ *Machine, o opAdd) { o.Sum.SetInt(o.A + o.B) }),
	Do(func(_ *Machine, o opSub) { o.Difference.SetInt(o.A - o.B) }),
	Do(func(_ *Machine, o opMul) { o.Product.SetInt(o.A * o.B) }),
	Do(func(_ *Machine, o opDiv) { o.Quotient.SetInt(divide(o.A, o.B)) }),
	Do(func(_ *Machine, o opMod) { o.Remainder.SetInt(remainder(o.A, o.B)) }),
	Do(func(_ *Machine, o opAnd) { o.Result.SetInt(o.A & o.B) }),
	Do(func(_ *Machine, o opOr) { o.Result.SetInt(o.A | o.B) }),
	Do(func(_ *Machine, o opSar) { o.Result.SetInt(o.Value >> (o.Bits & 31)) }),
	Do(func(_ *Machine, o opShl) { o.Result.SetInt(o.Value << (o.Bits & 31)) }),
	Do(func(_ *Machine, o opEq) { o.Result.SetBool(o.A == o.B) }),
	Do(func(_ *Machine, o opNe) { o.Result.SetBool(o.A != o.B) }),
	Do(func(_ *Machine, o opLt) { o.Result.SetBool(o.A < o.B) }),
	Do(func(_ *Machine, o opLte) { o.Result.SetBool(o.A <= o.B) }),
	Do(func(_ *Machine, o opGr) { o.Result.SetBool(o.A > o.B) }),
	Do(func(_ *Machine, o opGre) { o.Result.SetBool(o.A >= o.B) }),
	Do(setBit),
	Do(resetBit),
	Do(checkBit),
	Do(absolute),
	Do(randomModulo),
)

var floatHandlers = Join(
	Do(func(_ *Machine, o opAddFloat) { o.Sum.SetFloat(addFloats(o.A, o.B)) }),
	Do(func(_ *Machine, o opSubFloat) { o.Difference.SetFloat(addFloats(o.A, -o.B)) }),
	Do(func(_ *Machine, o opMulFloat) { o.Product.SetFloat(multiplyFloats(o.A, o.B)) }),
	Do(func(_ *Machine, o opDivFloat) { o.Quotient.SetFloat(divideFloats(o.A, o.B)) }),
	Do(func(_ *Machine, o opEqFloat) { o.Result.SetBool(o.A == o.B) }),
	Do(func(_ *Machine, o opNeFloat) { o.Result.SetBool(o.A != o.B) }),
	Do(func(_ *Machine, o opLtFloat) { o.Result.SetBool(o.A < o.B) }),
	Do(func(_ *Machine, o opLteFloat) { o.Result.SetBool(o.A <= o.B) }),
	Do(func(_ *Machine, o opGrFloat) { o.Result.SetBool(o.A > o.B) }),
	Do(func(_ *Machine, o opGreFloat) { o.Result.SetBool(o.A >= o.B) }),
	Do(func(_ *Machine, o opMovFloat) { o.Result.SetFloat(o.Value) }),
	Do(func(_ *Machine, o opFloatToInt) { o.Result.SetInt(truncate(o.Value)) }),
	Do(squareRoot),
)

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

func move(_ *Machine, o opMov) {
	if o.Result.kind() == program.String && o.Value.kind() == program.String {
		o.Result.setText(o.Value.text())
	} else {
		o.Result.SetInt(o.Value.Int())
	}
}

// isBit warns unless an integer has a bit with this number.
func (m *Machine) isBit(n int32) bool {
	exists := n >= 0 && n <= 31
	if !exists {
		m.Warnf("there is no bit %d: expected 0 to 31", n)
	}
	return exists
}

func setBit(m *Machine, o opBitSet) {
	if m.isBit(o.Bit) {
		o.Variable.SetInt(o.Variable.Int() | 1<<o.Bit)
	}
}

func resetBit(m *Machine, o opBitReset) {
	if m.isBit(o.Bit) {
		o.Variable.SetInt(o.Variable.Int() &^ (1 << o.Bit))
	}
}

func checkBit(m *Machine, o opCheckBit) {
	if m.isBit(o.Bit) {
		o.Result.SetInt(o.Value >> o.Bit & 1)
	}
}

func absolute(m *Machine, o opAbs) {
	if o.Value.kind() == program.Float && m.current.revision >= firstFloatAbs {
		o.Result.SetFloat(float32(math.Abs(o.Value.number())))
		return
	}
	v := o.Value.Int()
	o.Result.SetInt(max(v, -v))
}

func squareRoot(m *Machine, o opSqrt) {
	if m.current.revision <= lastIntegerSqrt {
		o.Root.SetInt(truncate(math.Sqrt(float64(o.Value.Int()))))
		return
	}
	o.Root.SetFloat(float32(math.Sqrt(o.Value.number())))
}

// nextRandom is the generator of Microsoft's C library.
func (m *Machine) nextRandom() int32 {
	s := m.state
	s.random = s.random*randomFactor + randomStep
	return int32(s.random >> 16 & 0x7fff)
}

const randomFactor, randomStep = 214013, 2531011

func randomModulo(m *Machine, o opRandom) {
	bound := o.Bound.Int()
	o.Result.SetInt(remainder(m.nextRandom(), bound))
	if bound == 0 {
		o.Bound.failf("is 0: expected how many numbers to choose from")
	}
}
