package mpeg

import (
	"bytes"
	"encoding/binary"
	"image"
)

// Frame is a decoded picture.
type Frame struct {
	// Damaged says that parts were lost, and filled in from an earlier frame.
	Damaged bool

	size   image.Point
	planes [3]plane // whole macroblocks, so they may be larger than size
}

// The planes. Those of chroma have half the width and height.
const (
	luma = iota
	blueChroma
	redChroma
)

type plane struct {
	pix           []byte
	width, height int
}

// from returns the samples from a place on.
func (p *plane) from(at image.Point) []byte { return p.pix[at.Y*p.width+at.X:] }

// macroblockSides is a macroblock's width and height in each plane.
var macroblockSides = [3]int{luma: 16, blueChroma: 8, redChroma: 8}

func newFrame(size image.Point) *Frame {
	f := &Frame{size: size}
	for i, side := range macroblockSides {
		padded := macroblocks(size).Mul(side)
		f.planes[i] = plane{make([]byte, padded.X*padded.Y), padded.X, padded.Y}
	}
	return f
}

// clear makes the frame black.
func (f *Frame) clear() {
	f.Damaged = false
	for i, black := range [3]byte{luma: 16, blueChroma: 128, redChroma: 128} {
		p := &f.planes[i]
		row := bytes.Repeat([]byte{black}, p.width)
		for y := range p.height {
			copy(p.from(image.Pt(0, y)), row)
		}
	}
}

// Draw copies the frame to the top left of an image, as far as both reach. The
// colours are BT.601 at studio range, and a chroma sample covers 2x2 pixels.
func (f *Frame) Draw(to *image.NRGBA) {
	width, height := min(f.size.X, to.Rect.Dx()), min(f.size.Y, to.Rect.Dy())
	for y := range height {
		drawRow(to.Pix[y*to.Stride:][:4*width],
			f.planes[luma].from(image.Pt(0, y)),
			f.planes[blueChroma].from(image.Pt(0, y/2)),
			f.planes[redChroma].from(image.Pt(0, y/2)))
	}
}

func drawRow(to, lumas, blues, reds []byte) {
	pairs := len(to) / 8
	blues, reds = blues[:pairs+len(to)/4%2], reds[:pairs+len(to)/4%2]
	for i := range pairs {
		t := tintOf(blues[i], reds[i])
		y := (*[2]byte)(lumas[2*i:])
		pair := (*[8]byte)(to[8*i:])
		binary.LittleEndian.PutUint32(pair[:4], t.pixel(y[0]))
		binary.LittleEndian.PutUint32(pair[4:], t.pixel(y[1]))
	}
	if len(blues) > pairs {
		last := tintOf(blues[pairs], reds[pairs]).pixel(lumas[2*pairs])
		binary.LittleEndian.PutUint32(to[8*pairs:], last)
	}
}

// tint is what a chroma sample adds to each channel, in 256ths.
type tint struct{ r, g, b int32 }

func tintOf(blue, red byte) tint {
	const base = 128 - 298*16 // rounds, and takes off the luma of black
	cb, cr := int32(blue)-128, int32(red)-128
	return tint{r: base + 409*cr, g: base - 100*cb - 208*cr, b: base + 516*cb}
}

// pixel returns opaque RGBA, with red in the low byte.
func (t tint) pixel(y byte) uint32 {
	c := 298 * int32(y)
	return uint32(clamped[(c+t.r)>>8&1023]) |
		uint32(clamped[(c+t.g)>>8&1023])<<8 |
		uint32(clamped[(c+t.b)>>8&1023])<<16 | 0xff<<24
}

// clamped limits a channel, which lies between -277 and 534, by its low 10 bits.
var clamped = func() (table [1024]byte) {
	for value := -384; value < 640; value++ {
		table[value&1023] = clampByte(int32(value))
	}
	return table
}()

func clampByte(value int32) byte { return byte(min(max(value, 0), 255)) }
