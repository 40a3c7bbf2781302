package raster

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
)

// LineBlur gives each pixel the mean of 2*Length + 1 texels on a line through it.
type LineBlur struct {
	Source   *Image
	Length   int32   // to either side
	Cos, Sin float64 // of the line's angle
}

const (
	// maxLineReach bounds a pixel's cost. A longer line gets so many texels on
	// either side, evenly spaced.
	maxLineReach = 64
	maxLineTaps  = 2*maxLineReach + 1
	// lineBlock is how many pixels of a row are summed together.
	lineBlock = 32
)

// distances returns the number of taps on either side, and how far apart they are.
func (f LineBlur) distances() (reach int, spacing float64) {
	reach = int(min(max(math.Abs(float64(f.Length)), 1), maxLineReach))
	return reach, float64(f.Length) / float64(reach)
}

func (f LineBlur) prepare(r *Rasterizer, _ *Image) {
	b := &r.filtering.blur
	b.source = cmp.Or(f.Source, noTexels)
	// An odd number of cache lines in a row spreads a column over all of the cache's sets.
	const cacheLine = 16
	b.padded.reshape(image.Pt((divideUp(b.source.W+2*lineBlock, cacheLine)|1)*cacheLine, b.source.H))
	b.padding.source = b.source
	r.runFilter(&b.padding, &b.padded, 0)
	b.padding.source = nil

	reach, spacing := f.distances()
	b.shifts = resized(b.shifts, maxLineTaps)[:2*reach+1]
	for i := range b.shifts {
		shift := toFixed(float64(float64(float64(i-reach)*spacing)*f.Cos)+0.5) >> fixedBits
		b.shifts[i] = int32(min(max(shift, -MaxSide), MaxSide))
	}
}

// padding copies a source with a block of its edge's texel on either side, so that
// a block of taps is clamped as a whole.
type padding struct{ source *Image }

func (f *padding) filterRows(b rowRange) { b.eachRow(f.filterRow) }

func (f *padding) filterRow(row []byte, y int) {
	texels, padded := pixelsOf(f.source.row(y)), pixelsOf(row)
	copy(padded[lineBlock:], texels)
	for x := range lineBlock {
		padded[x], padded[lineBlock+len(texels)+x] = texels[0], texels[len(texels)-1]
	}
}

// filterRows goes down each column of blocks, whose rows share most of their texels.
func (f LineBlur) filterRows(b rowRange) {
	w, shifts := &b.blur.workers[b.worker], b.blur.shifts
	reach, spacing := f.distances()
	for y := b.from; y < b.to; y++ {
		for i := range shifts {
			down := float64(float64(float64(i-reach)*spacing) * f.Sin)
			w.rows[y-b.from][i] = b.blur.padded.nearestRow(float64(y) + down)
		}
	}
	j := &w.line
	*j = lineJob{source: b.blur.padded.Pix, columns: w.columns[:len(shifts)]}
	j.averaging = averagingOf(len(shifts), b.sealed)
	for x := 0; x < b.target.W; x += lineBlock {
		for i, shift := range shifts {
			j.columns[i] = int32(4 * (lineBlock + min(max(x+int(shift), -lineBlock), b.blur.source.W)))
		}
		for y := b.from; y < b.to; y++ {
			rest := b.target.row(y)[4*x:]
			j.dst, j.rows = rest, w.rows[y-b.from][:len(shifts)]
			if len(rest) >= len(w.tail) {
				b.kernel.lineBlur(j)
				continue
			}
			j.dst = w.tail[:]
			b.kernel.lineBlur(j)
			copy(rest, j.dst)
		}
	}
	j.dst = nil
}

// lineJob writes one block of pixels: the means of as many blocks of the source as there are taps.
type lineJob struct {
	dst, source   []byte
	rows, columns []int32 // each tap's block starts at their sum
	averaging     averaging
}

func lineBlurGo(j *lineJob) {
	var starts [maxLineTaps]uint32
	for i, row := range j.rows {
		starts[i] = uint32(row + j.columns[i])
	}
	for at := 0; at < 4*lineBlock; at += 16 {
		left, right := sumRuns(j.source[at:], starts[:len(j.rows)])
		binary.LittleEndian.PutUint64(j.dst[at:], j.averaging.means(left))
		binary.LittleEndian.PutUint64(j.dst[at+8:], j.averaging.means(right))
	}
}

// sumRuns adds up runs of four texels. Alone in a function, its sums stay in registers.
//
//go:noinline
func sumRuns(source []byte, starts []uint32) (left, right pairSum) {
	for _, start := range starts {
		at := int(start)
		run := source[at : at+16 : at+16]
		left, right = left.plus(binary.LittleEndian.Uint64(run)), right.plus(binary.LittleEndian.Uint64(run[8:]))
	}
	return left, right
}
