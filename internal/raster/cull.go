package raster

import (
	"math/bits"

	"example.com/maid/components"
)

// coverage has a bit for each pixel of a tile that nothing opaque hides yet. It
// is laid out as a stencil is, with a spare column on each side.
type coverage struct {
	open   []uint32
	stride int
	closed int // so many words from the start are known to be 0
}

func coverageWords(w, h int) int { return ((w+31)/32 + 2) * (h + stencilSlack) }

func (c *coverage) reset(w, h int) {
	c.stride, c.closed = h+stencilSlack, 0
	c.open = c.open[:coverageWords(w, h)]
	clear(c.open)
	for x := 0; x < w; x += 32 {
		column := c.open[(1+x/32)*c.stride:][:h]
		copy(column, allOnes)
		if w-x < 32 {
			for y := range column {
				column[y] = 1<<(w-x) - 1
			}
		}
	}
}

func (c *coverage) full() bool {
	for c.closed < len(c.open) && c.open[c.closed] == 0 {
		c.closed++
	}
	return c.closed == len(c.open)
}

// cullJob lays a rectangle of a stencil over a coverage.
type cullJob struct {
	open, shows, hides        []uint32 // from the rectangle's first row of column 0 on
	openStride, stencilStride int
	x0, x1                    int // the stencil's texels
	shift                     int // from a texel to its bit in a row of the coverage
	rows                      int
	hiding                    uint32 // all ones if opaque texels do hide
}

// rowRange is the first of some rows in its low half, and the complement of the
// last in its high half. A minimum of halves thus joins two ranges.
type rowRange uint32

const noRows rowRange = 0xffffffff

func (r rowRange) first() int16 { return int16(r) }
func (r rowRange) end() int16   { return ^int16(r>>16) + 1 }

// cullGo returns the rows in which a texel shows through, and closes the pixels
// that the opaque texels hide.
func cullGo(j *cullJob) rowRange {
	first, last := j.rows, -1
	for x := j.x0 &^ 31; x < j.x1; x += 32 {
		within := ^uint32(0) << max(j.x0-x, 0) & (^uint32(0) >> max(x+32-j.x1, 0))
		shows, hides := j.shows[x/32*j.stencilStride:][:j.rows], j.hides[x/32*j.stencilStride:][:j.rows]
		column, bit := (x+j.shift)/32, (x+j.shift)&31
		left, right := j.open[column*j.openStride:][:j.rows], j.open[(column+1)*j.openStride:][:j.rows]
		for y := range shows {
			open := uint64(left[y]) | uint64(right[y])<<32
			if uint32(open>>bit)&shows[y]&within != 0 {
				first, last = min(first, y), max(last, y)
				open &^= uint64(hides[y]&within&j.hiding) << bit
				left[y], right[y] = uint32(open), uint32(open>>32)
			}
		}
	}
	if last < 0 {
		return noRows
	}
	return rowRange(first) | rowRange(^last)<<16
}

// maxShown bounds the pieces that a tile remembers. What lies behind them is
// drawn without culling.
const maxShown = 1 << 15

// cull walks the commands from front to back, and lists the rows of each that
// show. It returns the command at which it stopped, and whether that was
// because nothing behind it can be seen.
func (t *tiler) cull(tile Box) (stop int, covered bool) {
	t.coverage.reset(tile.width(), tile.height())
	t.cullJob.openStride = t.coverage.stride
	for stop = t.pass.To; stop > t.pass.From && len(t.shown)+pickBatch <= maxShown; {
		from := max(t.pass.From, stop-pickBatch)
		hits := t.pick(from, stop, touching(tile))
		for i := len(hits) - 1; i >= 0; i-- {
			t.cullEach(tile, from+64*i, hits[i])
		}
		if stop = from; t.coverage.full() {
			return stop, true
		}
	}
	return stop, false
}

func (t *tiler) cullEach(tile Box, first int, hits uint64) {
	j, list := &t.cullJob, t.pass.List
	shown, n := t.shown[:cap(t.shown)], len(t.shown)
	for hits != 0 {
		bit := bits.Len64(hits) - 1
		hits &^= 1 << (bit & 63)
		box, paint := list.Boxes[first+bit].Intersect(tile), &list.Paints[first+bit]
		stencil := &t.pass.image(paint.Source).stencil
		row, dx := int(box.Y0)+int(paint.DY), int(paint.DX)
		j.open, j.shows, j.hides = t.coverage.open[box.Y0-tile.Y0:], stencil.shows[row:], stencil.hides[row:]
		j.stencilStride, j.rows, j.hiding = stencil.stride, box.height(), 0
		j.x0, j.x1, j.shift = int(box.X0)+dx, int(box.X1)+dx, 32-dx-int(tile.X0)
		if paint.hides() {
			j.hiding = ^uint32(0)
		}
		rows := t.kernel.cull(j)
		// Whether a command shows is a coin toss, so it is kept without a branch.
		shown[n] = piece{Box{box.X0, box.Y0 + rows.first(), box.X1, box.Y0 + rows.end()}, int32(first + bit)}
		n += int(^uint16(rows) >> 15)
	}
	t.shown = shown[:n]
}

// hides reports whether an opaque texel in this ink hides what is behind it.
func (ink Ink) hides() bool {
	return ink.Color.Alpha() == 255 && ink.Mode != components.ModeAdd && ink.Mode != components.ModeSubtract
}

// worthCulling estimates, from a few runs of commands, how many opaque layers
// deep a tile is. Culling draws about four layers whatever the depth, and for
// a small sprite it costs nearly what drawing does.
func (t *tiler) worthCulling(tile Box) bool {
	const runs, perRun = 8, 4
	from, to := t.pass.From, t.pass.To
	step := max((to-from)/runs, 64)
	var commands, solid float64
	for ; from < to; from += step {
		n := min(64, to-from)
		hits := t.pick(from, from+n, touching(tile))[0]
		found := bits.OnesCount64(hits)
		for range min(found, perRun) {
			i := from + bits.TrailingZeros64(hits)
			hits &= hits - 1
			standsFor := float64(found*min(step, to-from)) / float64(min(found, perRun)*n)
			commands += standsFor
			if paint := t.pass.List.Paints[i]; paint.hides() {
				solid += standsFor * float64(t.pass.List.Boxes[i].Intersect(tile).Area()) * t.pass.image(paint.Source).stencil.solid
			}
		}
	}
	return solid > 0 && solid/float64(tile.Area()) > 3.5+450*commands/solid
}
