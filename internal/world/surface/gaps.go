package surface

import (
	"encoding/binary"
	"image"
)

// Filtering mixes the colours of texels whatever their alpha. So a gap, which is a texel that shows nothing,
// takes the mean colour of its visible neighbours. Otherwise a colorkey, or whatever an editor or
// a codec has left in the clear texels, would show as a rim.

// gaps says which texels show nothing: those that have a value in the three bytes of colour, or in the one of alpha.
type gaps struct {
	shift       uint8
	mask, value uint32
}

// keyedGaps are the texels of a colour.
func keyedGaps(r, g, b uint8) gaps {
	return gaps{mask: 0xffffff, value: uint32(r) | uint32(g)<<8 | uint32(b)<<16}
}

var clearGaps = gaps{shift: 24, mask: 0xff}

// cellWidth is how many texels of a row are judged together. Most cells have only gaps, or none.
const cellWidth = 16

// fill copies a picture and colours its gaps. The target is either the picture itself, or all zeros.
func (g gaps) fill(to, from *image.NRGBA) {
	w, h := from.Rect.Dx(), from.Rect.Dy()
	row := func(y int) []byte { return from.Pix[y*from.Stride:][:4*w] }
	for y := range h {
		here, filled := row(y), to.Pix[y*to.Stride:][:4*w]
		for x := 0; x < w; x += cellWidth {
			end := min(x+cellWidth, w)
			left, right := max(x-1, 0), min(end+1, w)
			some, all := g.find(here[4*left : 4*right])
			if !some {
				copy(filled[4*x:4*end], here[4*x:])
				continue
			}
			top, bottom := max(y-1, 0), min(y+1, h-1)
			if all && g.areAll(row(top)[4*left:4*right]) && g.areAll(row(bottom)[4*left:4*right]) {
				continue
			}
			var columns [cellWidth + 2]tally // from the one left of the cell
			for near := top; near <= bottom; near++ {
				g.addVisible(columns[left-x+1:], row(near)[4*left:4*right])
			}
			g.fillCell(filled[4*x:4*end], here[4*x:], &columns)
		}
	}
}

// find reports whether some texels are gaps, and whether all are. It takes two at a time.
func (g gaps) find(texels []byte) (some, all bool) {
	const twice, below, carries = 1<<32 + 1, 0x00ffffff_00ffffff, 0x01000000_01000000
	shift, masks, values := g.shift&63, uint64(g.mask)*twice, uint64(g.value)*twice
	last := uint64(binary.LittleEndian.Uint32(texels[len(texels)-4:])) * twice
	anyShows := last>>shift&masks ^ values
	allShow := anyShows + below
	for ; len(texels) >= 8; texels = texels[8:] {
		shows := binary.LittleEndian.Uint64(texels)>>shift&masks ^ values
		anyShows, allShow = anyShows|shows, allShow&(shows+below)
	}
	return allShow&carries != carries, anyShows == 0
}

func (g gaps) areAll(texels []byte) bool {
	_, all := g.find(texels)
	return all
}

// shows returns all ones for a visible texel, and 0 for a gap. A noisy picture would mispredict a branch.
func (g gaps) shows(texel uint32) uint64 {
	return uint64(-int64(texel>>(g.shift&31)&g.mask^g.value) >> 63)
}

func (g gaps) addVisible(columns []tally, texels []byte) {
	for i := range len(texels) / 4 {
		texel := binary.LittleEndian.Uint32(texels[4*i:])
		columns[i] += tallyOf(texel) & tally(g.shows(texel))
	}
}

func (g gaps) fillCell(to, from []byte, columns *[cellWidth + 2]tally) {
	for i := range len(to) / 4 {
		texel, sum := binary.LittleEndian.Uint32(from[4*i:]), columns[i]+columns[i+1]+columns[i+2]
		if keep := uint32(g.shows(texel)); sum != 0 {
			binary.LittleEndian.PutUint32(to[4*i:], texel&keep|sum.mean()&^keep)
		}
	}
}

// tally is the sums of red, green and blue over some texels, and their number, in 16 bits each.
type tally uint64

func tallyOf(texel uint32) tally {
	return tally(texel&0xff) | tally(texel&0xff00)<<8 | tally(texel&0xff0000)<<16 | 1<<48
}

// reciprocals divide any sum of up to nine texels exactly, in 16 bits of fraction.
var reciprocals = [16]uint32{0, 65536, 32768, 21846, 16384, 13108, 10923, 9363, 8192, 7282}

// mean returns a clear texel.
func (t tally) mean() uint32 {
	by := reciprocals[t>>48&15]
	r, g, b := uint32(uint16(t))*by>>16, uint32(uint16(t>>16))*by>>16, uint32(uint16(t>>32))*by>>16
	return r | g<<8 | b<<16
}

// occurIn reports whether a picture has any gap.
func (g gaps) occurIn(m *image.NRGBA) bool {
	for y := 0; y < m.Rect.Dy() && !m.Rect.Empty(); y++ {
		if some, _ := g.find(m.Pix[y*m.Stride:][:4*m.Rect.Dx()]); some {
			return true
		}
	}
	return false
}
