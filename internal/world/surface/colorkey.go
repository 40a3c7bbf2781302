package surface

import (
	"bytes"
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

// keyCell is how many texels of a row are judged together. Most cells lie wholly within or outside the key.
const keyCell = 16

// bakeColorkey fills a clear image from another of its size, but for the texels of the key's colour. Each
// of those stays clear, and takes the mean colour of its unkeyed neighbours, so that filtering never shows the key.
func bakeColorkey(to, from *image.NRGBA, key components.Colorkey) {
	w, h := from.Rect.Dx(), from.Rect.Dy()
	_, r, g, b := components.ARGB(key).Unpack()
	keyed := uint32(r) | uint32(g)<<8 | uint32(b)<<16
	outside := bytes.Repeat([]byte{r, g, b, 0}, w)
	row := func(y int) []byte {
		if y < 0 || y >= h {
			return outside
		}
		return from.Pix[y*from.Stride:][:4*w]
	}
	for y := range h {
		above, here, below, baked := row(y-1), row(y), row(y+1), to.Pix[y*to.Stride:][:4*w]
		for x := 0; x < w; x += keyCell {
			end := min(x+keyCell, w)
			left, right := 4*max(x-1, 0), 4*min(end+1, w)
			switch some, all := findKey(here[left:right], keyed); {
			case !some:
				copy(baked[4*x:4*end], here[4*x:])
			case !all || !isAllKey(above[left:right], keyed) || !isAllKey(below[left:right], keyed):
				bakeCell(baked, above, here, below, x, end, keyed)
			}
		}
	}
}

// findKey reports whether some texels have the key's colour, and whether all do. It takes two at a time.
func findKey(texels []byte, keyed uint32) (some, all bool) {
	const colours, carries = 0x00ffffff_00ffffff, 0x01000000_01000000
	both := uint64(keyed) | uint64(keyed)<<32
	last := uint64(binary.LittleEndian.Uint32(texels[len(texels)-4:]))
	anyDiffers := ((last | last<<32) ^ both) & colours
	allDiffer := anyDiffers + colours
	for ; len(texels) >= 8; texels = texels[8:] {
		difference := (binary.LittleEndian.Uint64(texels) ^ both) & colours
		anyDiffers, allDiffer = anyDiffers|difference, allDiffer&(difference+colours)
	}
	return allDiffer&carries != carries, anyDiffers == 0
}

func isAllKey(texels []byte, keyed uint32) bool {
	_, all := findKey(texels, keyed)
	return all
}

// bakeCell does the texels of a row from one column up to another.
func bakeCell(baked, above, here, below []byte, from, to int, keyed uint32) {
	var columns [keyCell + 2]tally // from the one left of the cell
	for x := max(from-1, 0); x < min(to+1, len(here)/4); x++ {
		columns[x-from+1] = tallyOf(above[4*x:], keyed) + tallyOf(here[4*x:], keyed) + tallyOf(below[4*x:], keyed)
	}
	for i := range to - from {
		texel := binary.LittleEndian.Uint32(here[4*(from+i):])
		keep := uint32(-int32(texel&0xffffff^keyed) >> 31)
		mean := (columns[i] + columns[i+1] + columns[i+2]).mean()
		binary.LittleEndian.PutUint32(baked[4*(from+i):], texel&keep|mean&^keep)
	}
}

// tallyOf counts a texel by itself, unless it is keyed.
func tallyOf(texel []byte, keyed uint32) tally {
	rgb := binary.LittleEndian.Uint32(texel) & 0xffffff
	keep := tally(-int64(rgb^keyed) >> 63)
	return keep & (tally(rgb&0xff) | tally(rgb&0xff00)<<8 | tally(rgb&0xff0000)<<16 | 1<<48)
}
