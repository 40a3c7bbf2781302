package mpeg

import (
	"encoding/binary"
	"image"
)

// vectorFormat says how a picture codes the vectors of one direction.
type vectorFormat struct {
	wholePixels bool // else they count half pixels
	fineBits    int  // 0 to 6; each doubles the range
}

// hasDirection is the bit of a macroblock's type for each direction.
var hasDirection = [2]int{forward: hasForward, backward: hasBackward}

func (d *pictureDecoder) readVectors(kind int) bool {
	for direction, has := range hasDirection {
		if kind&has == 0 {
			continue
		}
		vector, fineBits := &d.vectors[direction], d.picture.vectors[direction].fineBits
		if !d.readMotion(&vector.X, fineBits) || !d.readMotion(&vector.Y, fineBits) {
			return false
		}
	}
	return true
}

// readMotion changes one part of a vector, which wraps around at the ends of its range.
func (d *pictureDecoder) readMotion(part *int, fineBits int) bool {
	coarse := d.bits.decode(motionCodes)
	if coarse == 0 || coarse == badCode {
		return coarse == 0
	}
	negative := d.bits.flag()
	change := (coarse-1)<<fineBits + d.bits.read(fineBits) + 1
	if negative {
		change = -change
	}
	limit := 16 << fineBits
	*part = (*part+change+limit)&(2*limit-1) - limit
	return true
}

// predict draws a macroblock from one reference, or from the mean of both.
func (d *pictureDecoder) predict(at image.Point, kind int) bool {
	mode := replace
	for direction, has := range hasDirection {
		if kind&has == 0 {
			continue
		}
		vector := d.vectors[direction]
		if d.picture.vectors[direction].wholePixels {
			vector = vector.Mul(2)
		}
		if !d.frame.predict(at, d.references[direction], vector, mode) {
			return false
		}
		mode = average
	}
	return true
}

// predictMode says what happens to the samples that a prediction lands on.
type predictMode bool

const (
	replace predictMode = false
	average predictMode = true
)

// predict takes a macroblock from a reference, at a distance in half pixels. It
// reports whether all of that lies within the reference, as it must.
func (f *Frame) predict(at image.Point, reference *Frame, vector image.Point, mode predictMode) bool {
	for i, side := range macroblockSides {
		if i == blueChroma {
			vector = vector.Div(2) // for both chroma planes
		}
		p, corner := &reference.planes[i], at.Mul(side)
		source := corner.Add(image.Pt(vector.X>>1, vector.Y>>1))
		half := image.Pt(vector.X&1, vector.Y&1)
		end := source.Add(half).Add(image.Pt(side, side))
		if source.X < 0 || source.Y < 0 || end.X > p.width || end.Y > p.height {
			return false
		}
		to, from := f.planes[i].from(corner), p.from(source)
		for x := 0; x < side; x += 8 {
			predictColumn(to[x:], from[x:], p.width, side, half, mode)
		}
	}
	return true
}

// predictColumn does rows of eight samples, each row in one word. Halfway between
// samples it takes the mean of the two or four around.
func predictColumn(to, from []byte, stride, rows int, half image.Point, mode predictMode) {
	right, below := half.X, half.Y*stride
	for at := 0; at < rows*stride; at += stride {
		row := load(from, at)
		switch {
		case right != 0 && below != 0:
			row = meanOfFour(row, load(from, at+1), load(from, at+below), load(from, at+below+1))
		case right+below != 0:
			row = meanOfTwo(row, load(from, at+right+below))
		}
		if mode == average {
			row = meanOfTwo(row, load(to, at))
		}
		binary.LittleEndian.PutUint64(to[at:at+8:at+8], row)
	}
}

func load(samples []byte, at int) uint64 {
	return binary.LittleEndian.Uint64(samples[at : at+8 : at+8])
}

const eachByte = 0x0101010101010101

// meanOfTwo gives (a + b + 1) / 2 in each byte.
func meanOfTwo(a, b uint64) uint64 { return (a | b) - (a^b)&(0xfe*eachByte)>>1 }

// meanOfFour gives (a + b + c + d + 2) / 4 in each byte. It sums the two low bits
// apart from the six high ones, so that no byte carries into the next.
func meanOfFour(a, b, c, d uint64) uint64 {
	const low = 3 * eachByte
	lows := a&low + b&low + c&low + d&low + 2*eachByte
	return a&^low>>2 + b&^low>>2 + c&^low>>2 + d&^low>>2 + lows>>2&low
}
