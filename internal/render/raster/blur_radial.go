package raster

import (
	"cmp"
	"encoding/binary"
	"math"
)

// RadialBlur smears each pixel along the line through a centre, and the more so
// the farther out it is.
type RadialBlur struct {
	Source *Image
	Length int32 // to either side, at the distance of (0, 0) from the centre
	X, Y   int32 // the centre
}

const (
	// A radial blur reads so many texels on either side, and the pixel's own three times.
	radialReach = 16
	radialTaps  = 2*radialReach + 3
	// radialBlock is how many pixels of a row are summed together.
	radialBlock = 8
)

// scales returns how much farther from the centre each tap is than its pixel.
func (f RadialBlur) scales() (scales [radialTaps]float64) {
	cx, cy := float64(f.X), float64(f.Y)
	distance := max(math.Sqrt(float64(cx*cx)+float64(cy*cy)), 1)
	for k := -radialReach; k <= radialReach; k++ {
		scales[k+radialReach] = 1 + float64(float64(k)*float64(f.Length))/float64(radialReach*distance)
	}
	scales[radialTaps-2], scales[radialTaps-1] = 1, 1
	return scales
}

func (f RadialBlur) prepare(r *Rasterizer, target *Image) {
	b := &r.filtering.blur
	b.source = cmp.Or(f.Source, noTexels)
	count := divideUp(target.W, radialBlock) * radialTaps
	b.columns, b.windows = resized(b.columns, count), resized(b.windows, count)
	cx, last := float64(f.X), fixed(b.source.W-1)
	for tap, scale := range f.scales() {
		at, perX := toFixed(cx-float64(cx*scale)+0.5), toFixed(min(max(scale, -MaxSide), MaxSide))
		for i := tap; i < count; i += radialTaps {
			columns := &b.columns[i]
			for x := range columns {
				columns[x] = int32(min(max(at>>fixedBits, 0), last))
				at += perX
			}
			b.windows[i].find(columns, int32(b.source.W))
		}
	}
}

// window says how a vector kernel finds a block's texels for one tap without
// gathering: each half of the block picks from a run of eight.
type window struct {
	left, right int32             // where the runs start; left is negative if the texels lie too far apart
	picks       [radialBlock]int8 // from 0 to 3 in a run's first half, and from -4 to -1 in its second
}

func (w *window) find(columns *[radialBlock]int32, width int32) {
	const run = 8
	// The columns either rise or fall.
	w.left, w.right = min(columns[0], columns[3], width-run), min(columns[4], columns[7], width-run)
	var all int32
	for x := range radialBlock / 2 {
		left, right := columns[x]-w.left, columns[x+4]-w.right
		w.picks[x], w.picks[x+4] = int8(left<<5)>>5, int8(right<<5)>>5
		all |= left | right
	}
	if all >= run {
		w.left = -1
	}
}

func (f RadialBlur) filterRows(b rowRange) {
	w, cy, scales := &b.blur.workers[b.worker], float64(f.Y), f.scales()
	j := &w.radial
	j.source, j.averaging = b.blur.source.Pix, averagingOf(radialTaps, b.sealed)
	blocks := b.target.W / radialBlock
	for y := b.from; y < b.to; y++ {
		for tap, scale := range scales {
			j.rows[tap] = b.blur.source.nearestRow(cy + float64((float64(y)-cy)*scale))
		}
		row := b.target.row(y)
		j.dst, j.columns, j.windows = row[:4*radialBlock*blocks], b.blur.columns, b.blur.windows
		if blocks > 0 {
			b.kernel.radialBlur(j)
		}
		if rest := row[len(j.dst):]; len(rest) > 0 {
			j.dst = w.tail[:4*radialBlock]
			j.columns, j.windows = j.columns[blocks*radialTaps:], j.windows[blocks*radialTaps:]
			b.kernel.radialBlur(j)
			copy(rest, j.dst)
		}
	}
	j.dst, j.source = nil, nil
}

// radialJob fills dst, which is one or more whole blocks, with the means of their taps.
type radialJob struct {
	dst, source []byte
	rows        [radialTaps]int32 // in bytes
	columns     [][radialBlock]int32
	windows     []window
	averaging   averaging
}

func radialBlurGo(j *radialJob) {
	for block := range len(j.dst) / (4 * radialBlock) {
		columns := (*[radialTaps][radialBlock]int32)(j.columns[block*radialTaps:])
		for half := range 2 {
			left, right := sumTaps(pixelsOf(j.source), &j.rows, columns, half)
			dst := j.dst[4*radialBlock*block+16*half:]
			binary.LittleEndian.PutUint64(dst, j.averaging.means(left))
			binary.LittleEndian.PutUint64(dst[8:], j.averaging.means(right))
		}
	}
}

// sumTaps adds up the taps of one half of a block.
func sumTaps(
	source []stored, rows *[radialTaps]int32, columns *[radialTaps][radialBlock]int32, half int,
) (left, right pairSum) {
	x := half & 1 * 4
	for tap := range rows {
		row, c := rows[tap]>>2, &columns[tap]
		left = left.plus(uint64(source[row+c[x]].get()) | uint64(source[row+c[x+1]].get())<<32)
		right = right.plus(uint64(source[row+c[x+2]].get()) | uint64(source[row+c[x+3]].get())<<32)
	}
	return left, right
}
