package surface

import (
	"encoding/binary"
	"image"

	"example.com/maid/components"
)

// tally is the sums of red, green and blue over some texels, and their number, in
// 16 bits each. Adding these needs no branch, which a noisy picture would mispredict.
type tally uint64

// reciprocals divide any sum of up to nine texels exactly, in 16 bits of fraction.
var reciprocals = [16]uint32{0, 65536, 32768, 21846, 16384, 13108, 10923, 9363, 8192, 7282}

// mean returns a clear texel, which is black if there were none.
func (t tally) mean() uint32 {
	by := reciprocals[t>>48&15]
	r, g, b := uint32(uint16(t))*by>>16, uint32(uint16(t>>16))*by>>16, uint32(uint16(t>>32))*by>>16
	return r | g<<8 | b<<16
}

// bakeColorkey clears the texels of the key's colour. Each takes the mean colour
// of its unkeyed neighbours, so that filtering never shows the key.
func bakeColorkey(m *image.NRGBA, key components.Colorkey) {
	if key < 0 {
		return
	}
	w, h := m.Rect.Dx(), m.Rect.Dy()
	_, r, g, b := components.ARGB(key).Unpack()
	keyed := uint32(r) | uint32(g)<<8 | uint32(b)<<16

	// The unkeyed texels of three rows, with an empty tally on each side.
	above, here, below := make([]tally, w+2), make([]tally, w+2), make([]tally, w+2)
	tallyRow(below[1:], m.Pix[:4*w], keyed)
	for y := range h {
		above, here, below = here, below, above
		if y+1 < h {
			tallyRow(below[1:], m.Pix[m.PixOffset(0, y+1):][:4*w], keyed)
		} else {
			clear(below)
		}
		row := m.Pix[m.PixOffset(0, y):][:4*w]
		left, middle := tally(0), above[1]+here[1]+below[1]
		for x := range w {
			right := above[x+2] + here[x+2] + below[x+2]
			keep := -uint32(here[x+1] >> 48)
			texel := binary.LittleEndian.Uint32(row[4*x:])
			binary.LittleEndian.PutUint32(row[4*x:], texel&keep|(left+middle+right).mean()&^keep)
			left, middle = middle, right
		}
	}
}

// tallyRow counts each texel of a row by itself, unless it is keyed.
func tallyRow(tallies []tally, row []byte, keyed uint32) {
	for x := range len(row) / 4 {
		rgb := binary.LittleEndian.Uint32(row[4*x:]) & 0xffffff
		keep := tally(-int64(rgb^keyed) >> 63)
		tallies[x] = keep & (tally(rgb&0xff) | tally(rgb&0xff00)<<8 | tally(rgb&0xff0000)<<16 | 1<<48)
	}
}
