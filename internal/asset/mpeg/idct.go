package mpeg

// cosN is cos(N pi / 16) * sqrt(2), with 14 bits of fraction.
const (
	cos1 = 22725
	cos2 = 21407
	cos3 = 19266
	cos4 = 16384
	cos5 = 12873
	cos6 = 8867
	cos7 = 4520
)

// The two passes multiply by 2^31 together. Between them 3 bits of fraction stay.
const (
	rowShift    = 11
	columnShift = 20
)

// draw turns the coefficients into samples, which replace those in to or are added
// to them. coded has a bit for each coefficient past the first that may not be 0.
func (b *block) draw(to []byte, stride int, coded uint64, intra bool) {
	if coded <= 1 {
		flat := (b[0] + 4) >> 3
		for i := range b {
			b[i] = flat
		}
	} else {
		b.inverseDCT(coded | 1)
	}
	for y := range 8 {
		row, samples := (*[8]byte)(to[y*stride:]), (*[8]int32)(b[8*y:])
		if intra {
			*row = [8]byte{}
		}
		for x, sample := range samples {
			row[x] = clampByte(int32(row[x]) + sample)
		}
	}
}

// inverseDCT transforms the rows and then the columns. Each pass also transposes.
func (b *block) inverseDCT(coded uint64) {
	var turned block
	for y := range 8 {
		if coded>>(8*y)&0xff != 0 {
			transform((*[57]int32)(turned[y:]), (*[8]int32)(b[8*y:]), rowShift)
		}
	}
	for x := range 8 {
		transform((*[57]int32)(b[x:]), (*[8]int32)(turned[8*x:]), columnShift)
	}
}

// transform writes the inverse DCT of a row to every eighth place of column. The
// even frequencies are the same in both halves of it, and the odd ones opposite.
func transform(column *[57]int32, in *[8]int32, shift uint8) {
	shift &= 31
	rounding := int32(1) << shift >> 1
	sum, difference := cos4*(in[0]+in[4])+rounding, cos4*(in[0]-in[4])+rounding
	outer, inner := cos2*in[2]+cos6*in[6], cos6*in[2]-cos2*in[6]

	even, odd := sum+outer, cos1*in[1]+cos3*in[3]+cos5*in[5]+cos7*in[7]
	column[0*8], column[7*8] = (even+odd)>>shift, (even-odd)>>shift
	even, odd = difference+inner, cos3*in[1]-cos7*in[3]-cos1*in[5]-cos5*in[7]
	column[1*8], column[6*8] = (even+odd)>>shift, (even-odd)>>shift
	even, odd = difference-inner, cos5*in[1]-cos1*in[3]+cos7*in[5]+cos3*in[7]
	column[2*8], column[5*8] = (even+odd)>>shift, (even-odd)>>shift
	even, odd = sum-outer, cos7*in[1]-cos5*in[3]+cos3*in[5]-cos1*in[7]
	column[3*8], column[4*8] = (even+odd)>>shift, (even-odd)>>shift
}
