package mpeg

import "image"

// block is the coefficients of 8x8 samples, row by row.
type block [64]int32

// zigzag is where the coefficients go, in the order in which they are coded.
var zigzag = [64]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5,
	12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
	58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
}

// weights is what a level of 1 is worth at each place of a block.
type weights [64]uint8

var defaultIntraWeights = weights{
	8, 16, 19, 22, 26, 27, 29, 34,
	16, 16, 22, 24, 27, 29, 34, 37,
	19, 22, 26, 27, 29, 34, 34, 38,
	22, 22, 26, 27, 29, 34, 37, 40,
	22, 26, 27, 29, 32, 35, 40, 48,
	26, 27, 29, 32, 35, 40, 48, 58,
	26, 27, 29, 34, 38, 46, 56, 69,
	27, 29, 35, 38, 46, 56, 69, 83,
}

// defaultErrorWeights are for the blocks that correct a prediction.
var defaultErrorWeights = func() (w weights) {
	for i := range w {
		w[i] = 16
	}
	return w
}()

func readWeights(bits *bitReader, otherwise *weights) (w weights) {
	if !bits.flag() {
		return *otherwise
	}
	for _, place := range zigzag {
		w[place] = uint8(bits.read(8))
	}
	return w
}

// allBlocks is the pattern of a macroblock's four luma and two chroma blocks.
const allBlocks = 0b111111

// decodeBlocks draws the blocks of an intra macroblock, or corrects a predicted one.
func (d *pictureDecoder) decodeBlocks(at image.Point, pattern int, intra bool) bool {
	for i := range 6 {
		if pattern&(0b100000>>i) == 0 {
			continue
		}
		component, corner := luma, at.Mul(16).Add(image.Pt(i%2*8, i/2*8))
		if i >= 4 {
			component, corner = blueChroma+i-4, at.Mul(8)
		}
		d.block = block{}
		if intra && !d.readMean(component) {
			return false
		}
		coded, ok := d.readCoefficients(intra)
		if !ok {
			return false
		}
		p := &d.frame.planes[component]
		d.block.draw(p.from(corner), p.width, coded, intra)
	}
	return true
}

// readMean reads an intra block's first coefficient, as a change from the last block's.
func (d *pictureDecoder) readMean(component int) bool {
	codes := chromaSizeCodes
	if component == luma {
		codes = lumaSizeCodes
	}
	size := d.bits.decode(codes)
	if size == badCode {
		return false
	}
	change := d.bits.read(size)
	if size > 0 && change < 1<<(size-1) {
		change -= 1<<size - 1
	}
	d.means[component] += int32(change)
	d.block[0] = 8 * int32(clampByte(d.means[component]))
	return true
}

// readCoefficients fills the block, and returns a bit for each place that it set.
func (d *pictureDecoder) readCoefficients(intra bool) (coded uint64, ok bool) {
	i, weights, bias := 0, &d.sequence.errorWeights, int32(1)
	if intra {
		i, weights, bias = 1, &d.sequence.intraWeights, 0
	}
	for ; ; i++ {
		next := d.bits.peek()
		c := *coefficientCodes.lookup(next)
		if i == 0 && next>>31 == 1 { // no block is empty, so the first code can be shorter
			c = code{value: runLevel(0, 1), length: 1}
		}
		d.bits.skip(int(c.length))
		var level, sign int32 // the sign is 0 or -1
		switch {
		case c.value >= 0:
			i += int(c.value >> 8)
			level = int32(c.value & 0xff)
			sign = int32(next<<(c.length&31)) >> 31
			d.bits.skip(1)
		case c.value == coefficientEscape:
			i += d.bits.read(6)
			level = d.readEscapedLevel()
			sign = level >> 31
			level = max(level, -level)
		default:
			return coded, c.value == endOfBlock
		}
		if i >= len(zigzag) {
			return coded, false
		}
		place := zigzag[i] & 63
		value := (2*level + bias) * d.scale * int32(weights[place]) >> 4
		if value > 0 {
			value = (value - 1) | 1 // odd values keep decoders from drifting apart
		}
		d.block[place] = min(max((value^sign)-sign, -2048), 2047)
		coded |= 1 << place
	}
}

func (d *pictureDecoder) readEscapedLevel() int32 {
	switch level := int8(d.bits.read(8)); level {
	case 0:
		return int32(d.bits.read(8))
	case -128:
		return int32(d.bits.read(8)) - 256
	default:
		return int32(level)
	}
}
