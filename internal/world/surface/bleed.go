package surface

import (
	"encoding/binary"
	"image"
)

// bleed gives each blank texel beside visible ones their mean colour. Filtering mixes colours whatever
// their alpha, so the black that most editors leave in clear texels would show as a dark rim.
func bleed(m *image.NRGBA, blank uint32) {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	row := func(y int) []byte { return m.Pix[y*m.Stride:][:4*w] }
	for y := range h {
		here, top, bottom := row(y), max(y-1, 0), min(y+2, h)
		for x := 0; x < w; x += keyCell {
			end := min(x+keyCell, w)
			if some, _ := findClear(here[4*x : 4*end]); !some {
				continue
			}
			left, right := max(x-1, 0), min(end+1, w)
			var columns [keyCell + 2]tally // from the one left of the cell
			for near := top; near < bottom; near++ {
				if _, all := findClear(row(near)[4*left : 4*right]); !all {
					addVisible(columns[left-x+1:], row(near)[4*left:4*right])
				}
			}
			for i := range end - x {
				if sum := columns[i] + columns[i+1] + columns[i+2]; sum != 0 && binary.LittleEndian.Uint32(here[4*(x+i):]) == blank {
					binary.LittleEndian.PutUint32(here[4*(x+i):], sum.mean())
				}
			}
		}
	}
}

func addVisible(columns []tally, texels []byte) {
	const noKey = 1 << 24 // which is no colour
	for i := range len(texels) / 4 {
		if texels[4*i+3] != 0 {
			columns[i] += tallyOf(texels[4*i:], noKey)
		}
	}
}

// findClear reports whether some texels are clear, and whether all are. It takes two at a time.
func findClear(texels []byte) (some, all bool) {
	const alphas, carries = 0x000000ff_000000ff, 0x00000100_00000100
	if len(texels) == 0 {
		return false, true
	}
	anyShows := uint64(texels[len(texels)-1]) * (1<<32 + 1)
	allShow := anyShows + alphas
	for ; len(texels) >= 8; texels = texels[8:] {
		both := binary.LittleEndian.Uint64(texels) >> 24 & alphas
		anyShows, allShow = anyShows|both, allShow&(both+alphas)
	}
	return allShow&carries != carries, anyShows == 0
}

// firstClearRow returns the first row that may need bleeding, or else the picture's height.
func (p Preparer) firstClearRow(m *image.NRGBA) int {
	for y := 0; p.Bleeds && y < m.Rect.Dy(); y++ {
		if some, _ := findClear(m.Pix[y*m.Stride:][:4*m.Rect.Dx()]); some {
			return y
		}
	}
	return m.Rect.Dy()
}

// blankOf returns the clear texel that nobody has given a colour: the one that all clear texels are, or else black.
func (p Preparer) blankOf(m *image.NRGBA) (blank uint32, hasClear bool) {
	for y := p.firstClearRow(m); y < m.Rect.Dy(); y++ {
		for row := m.Pix[y*m.Stride:][:4*m.Rect.Dx()]; len(row) >= 4; row = row[4:] {
			switch texel := binary.LittleEndian.Uint32(row); {
			case row[3] != 0:
			case !hasClear:
				blank, hasClear = texel, true
			case texel != blank:
				return 0, true
			}
		}
	}
	return blank, hasClear
}
