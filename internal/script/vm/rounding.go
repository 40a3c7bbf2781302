package vm

import "math"

// Float arithmetic takes integers with all their 32 bits and rounds only the
// result. Narrowing a float64 would round twice, so each function here also
// finds on which side of its float64 the exact result lies.

func addFloats(a, b float64) float32 {
	sum := a + b
	fromB := sum - a
	return narrow(sum, (a-(sum-fromB))+(b-fromB))
}

func multiplyFloats(a, b float64) float32 {
	product := float64(a * b)
	return narrow(product, math.FMA(a, b, -product))
}

func divideFloats(a, b float64) float32 {
	quotient := a / b
	return narrow(quotient, math.FMA(-quotient, b, a)/b)
}

// narrow rounds near + rest to a float32, where rest is too small to change
// near. An odd last bit is never halfway between two float32s.
func narrow(near, rest float64) float32 {
	isEven := math.Float64bits(near)&1 == 0
	if isEven && math.Abs(rest) > 0 { // rest is NaN beside an infinity
		near = math.Nextafter(near, math.Copysign(math.Inf(1), rest))
	}
	return float32(near)
}
