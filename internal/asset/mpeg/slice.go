package mpeg

import "image"

// The directions of prediction.
const (
	forward = iota
	backward
)

// pictureDecoder turns the slices of a picture into a frame. A slice is a run of
// macroblocks, row by row, that can be decoded without the other slices.
type pictureDecoder struct {
	picture    *picture
	sequence   *sequence
	frame      *Frame
	references [2]*Frame // by direction
	grid       image.Point
	finished   int // the macroblocks before this one have their pixels

	// What a macroblock inherits from the one before it in its slice.
	scale    int32          // of the coefficients
	means    [3]int32       // of the last intra block in each plane
	vectors  [2]image.Point // by direction
	lastType int

	bits  bitReader
	block block
}

// decode writes every pixel of frame. Only a B picture has a later reference.
func (d *pictureDecoder) decode(frame *Frame, p *picture, s *sequence, earlier, later *Frame) {
	d.picture, d.sequence = p, s
	d.frame = frame
	d.references = [2]*Frame{forward: earlier, backward: later}
	d.grid = macroblocks(frame.size)
	d.finished = 0
	frame.Damaged = p.kind != intraPicture && earlier.Damaged || later != nil && later.Damaged
	for rest := p.slices; len(rest) > 0; {
		end := findStartCode(rest, startCodeSize)
		if code := rest[3]; firstSliceCode <= code && code <= lastSliceCode {
			d.bits.reset(rest[startCodeSize:end])
			if !d.decodeSlice(int(code - firstSliceCode)) {
				frame.Damaged = true
			}
		}
		rest = rest[end:]
	}
	d.concealUpTo(d.grid.X * d.grid.Y)
}

// concealUpTo fills macroblocks that no slice has given from the earlier reference.
func (d *pictureDecoder) concealUpTo(address int) {
	for ; d.finished < address; d.finished++ {
		d.frame.Damaged = true
		d.frame.predict(d.place(d.finished), d.references[forward], image.Point{}, replace)
	}
}

// place returns the column and row of a macroblock.
func (d *pictureDecoder) place(address int) image.Point {
	return image.Pt(address%d.grid.X, address/d.grid.X)
}

// decodeSlice reports whether the slice was sound. If not, it stops at the fault.
func (d *pictureDecoder) decodeSlice(row int) bool {
	d.scale = int32(d.bits.read(5))
	for d.bits.flag() {
		d.bits.skip(8) // reserved
	}
	d.resetMeans()
	d.vectors = [2]image.Point{}
	address := row*d.grid.X - 1
	for first := true; first || d.bits.peek()>>9 != 0; first = false { // 23 zeros end it
		step := d.readStep()
		if step == badCode || address+step >= d.grid.X*d.grid.Y {
			return false
		}
		for skipped := 1; !first && skipped < step; skipped++ {
			if !d.skipMacroblock(d.place(address + skipped)) {
				return false
			}
			d.finished = max(d.finished, address+skipped+1)
		}
		address += step
		d.concealUpTo(address)
		if !d.decodeMacroblock(d.place(address)) || d.bits.overrun() {
			return false
		}
		d.finished = max(d.finished, address+1)
	}
	return true
}

func (d *pictureDecoder) resetMeans() { d.means = [3]int32{128, 128, 128} }

func (d *pictureDecoder) readStep() int {
	for escaped := 0; ; {
		switch step := d.bits.decode(stepCodes); step {
		case badCode:
			return badCode
		case stepStuffing:
		case stepEscape:
			escaped += 33
		default:
			return escaped + step
		}
	}
}

// skipMacroblock draws a macroblock that is not coded. In a P picture it stands
// still, and in a B picture it moves like the one before.
func (d *pictureDecoder) skipMacroblock(at image.Point) bool {
	d.resetMeans()
	if d.picture.kind == predictedPicture {
		d.vectors[forward] = image.Point{}
		return d.predict(at, hasForward)
	}
	return d.lastType&isIntra == 0 && d.predict(at, d.lastType)
}

func (d *pictureDecoder) decodeMacroblock(at image.Point) bool {
	kind := d.bits.decode(macroblockTypes[d.picture.kind])
	if kind == badCode {
		return false
	}
	d.lastType = kind
	if kind&hasScale != 0 {
		d.scale = int32(d.bits.read(5))
	}
	if kind&isIntra != 0 {
		d.vectors = [2]image.Point{}
		return d.decodeBlocks(at, allBlocks, true)
	}
	d.resetMeans()
	if !d.readVectors(kind) {
		return false
	}
	if d.picture.kind == predictedPicture && kind&hasForward == 0 {
		d.vectors[forward] = image.Point{}
		kind |= hasForward
	}
	if !d.predict(at, kind) {
		return false
	}
	if kind&hasPattern == 0 {
		return true
	}
	pattern := d.bits.decode(patternCodes)
	return pattern != badCode && d.decodeBlocks(at, pattern, false)
}
