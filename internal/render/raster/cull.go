package raster

import (
	"image"
	"math/bits"
	"slices"

	"example.com/maid/components"
)

// cullJob lays some commands that touch a tile over its coverage, from front to
// back. The rows of each that show go in front of the pieces so far. It stops
// at the first command that is no cell: a warp, or more than 32 rows or more
// than one column of a stencil.
type cullJob struct {
	boxes  []Box
	paints []Paint
	hits   uint64 // a bit for each of them that is left to do

	coverage
	tile   Box
	images *Sources
	white  *Image
	room   []piece // that is left; pieces are taken from its end
}

func cullGo(j *cullJob) {
	for j.hits != 0 {
		i := bits.Len64(j.hits) - 1
		p := piece{Box: j.boxes[i], Paint: j.paints[i]}
		if p.Source == Warped || int(p.U&31)+p.width() > cellSide || p.height() > cellSide {
			return
		}
		j.hits &^= 1 << i
		if rows := j.lay(&p); rows != 0 {
			p.clip(Box{j.tile.X0, p.Y0 + int16(bits.TrailingZeros32(rows)), j.tile.X1, p.Y0 + int16(bits.Len32(rows))})
			j.room[len(j.room)-1], j.room = p, j.room[:len(j.room)-1]
		}
	}
}

// lay returns a bit for each row of a cell in which a texel shows through, and
// closes the pixels that its opaque texels hide.
func (j *cullJob) lay(p *piece) (rows uint32) {
	s := &j.white.stencil
	if p.Source != White {
		s = &j.images[p.Source].stencil
	}
	first, skip, within := int(p.U>>5)*s.stride+int(p.V), p.U&31, uint32(1<<p.width()-1)
	word, bit := j.find(int(p.X0), int(p.Y0))
	shows, hides := s.shows[first:][:p.height()], s.hides[first:][:p.height()]
	left, right, hiding := j.open[word:][:len(shows)], j.open[word+j.stride:][:len(shows)], p.hides()
	for y := range shows {
		open := uint64(left[y]) | uint64(right[y])<<32
		if uint32(open>>bit)&(shows[y]>>skip)&within == 0 {
			continue
		}
		if rows |= 1 << y; hiding {
			open &^= uint64(hides[y]>>skip&within) << bit
			left[y], right[y] = uint32(open), uint32(open>>32)
		}
	}
	return rows
}

// hides reports whether an opaque texel in this ink hides what is behind it.
func (ink Ink) hides() bool {
	const addsOrSubtracts = components.ModeAdd & components.ModeSubtract
	return ink.Color.Alpha() == 255 && ink.Mode&addsOrSubtracts == 0
}

// maxShown bounds the pieces that a tile remembers. What lies behind them is
// drawn without culling.
const maxShown = 1<<15 - 1

// culler is the part of a worker's tools that finds what is hidden.
type culler struct {
	cullJob
	pieces   []piece
	samples  []byte // a row of blockBytes for each sampled piece
	rowsUsed int

	cellBoxes  [64]Box
	cellPaints [64]Paint
}

func (t *tiler) prepareCulling(tile image.Point) {
	room := min(t.pass.commands+tile.X*tile.Y+64, maxShown)
	t.pieces, t.open = slices.Grow(t.pieces[:0], room)[:room], slices.Grow(t.open[:0], coverageWords(tile.X, tile.Y))
	if t.pass.List != nil && t.pass.List.Warps != nil {
		t.samples = slices.Grow(t.samples[:0], room*blockBytes)[:room*blockBytes]
	}
}

// shown returns the pieces that culling has found, from back to front.
func (c *culler) shown() []piece { return c.pieces[len(c.room):] }

// cull walks the commands from front to back, and lists the parts of each that
// show. It returns the depth at which it stopped, and whether that was because
// nothing behind it can be seen.
func (t *tiler) cull(tile Box) (stop depth, covered bool) {
	t.reset(tile)
	t.tile, t.images, t.white = tile, t.pass.Sources, t.pass.image(White)
	t.room, t.rowsUsed = t.pieces, 0
	for first, batch := range t.pass.batchesBehind(depth(t.pass.commands)) {
		// Waiting for each scattered paint in turn doubled the time of a 4K crowd.
		if ahead := batch.from - pickBatch; ahead >= 0 && t.large && t.kernel.fetch != nil {
			t.kernel.fetch(batch.list.Paints[ahead:], t.pick(run{batch.list, ahead, batch.from}, touching(tile)))
		}
		for i, hits := range slices.Backward(t.pick(batch, touching(tile))) {
			if left := t.cullEach(batch.list, batch.from+64*i, hits); left != 0 {
				return first + depth(64*i+bits.Len64(left)), false
			}
		}
		if t.full() {
			return first, true
		}
	}
	return 0, false
}

// cullEach culls some of the 64 commands from one on, and returns those that
// it leaves to be drawn whole.
func (t *tiler) cullEach(list *List, first int, hits uint64) (left uint64) {
	if list.Paints[first].Source == shaded {
		return t.keepWhole(list, first, hits)
	}
	for hits != 0 && len(t.room) > 64 {
		t.boxes, t.paints, t.cullJob.hits = list.Boxes[first:], list.Paints[first:], hits
		if t.kernel.cull(&t.cullJob); t.cullJob.hits == 0 {
			return 0
		}
		hits = t.cullJob.hits
		bit := bits.Len64(hits) - 1
		switch p := list.piece(first+bit, t.tile); {
		case p.Source == Warped && len(t.room) > (p.width()/blockPixels+1)*p.height():
			t.cullWarp(first+bit, p.Ink, p.Box)
		case p.Source == Warped || len(t.room) <= (p.width()/cellSide+2)*(p.height()/cellSide+1):
			return hits
		case p.Box == t.tile && t.pass.isOpaque(p.Ink):
			return hits // whole rows are copied faster than the cells that show
		default:
			t.cullInCells(p)
		}
		hits &^= 1 << bit
	}
	return hits
}

// keepWhole is cullEach for commands that are always drawn, and hide nothing.
func (t *tiler) keepWhole(list *List, first int, hits uint64) (left uint64) {
	for hits != 0 && len(t.room) > 0 {
		bit := bits.Len64(hits) - 1
		t.room[len(t.room)-1] = list.piece(first+bit, t.tile)
		t.room = t.room[:len(t.room)-1]
		hits &^= 1 << bit
	}
	return hits
}

func (t *tiler) cullInCells(p piece) {
	n := 0
	flush := func() {
		t.boxes, t.paints, t.cullJob.hits, n = t.cellBoxes[:], t.cellPaints[:], 1<<n-1, 0
		t.kernel.cull(&t.cullJob)
	}
	for y := p.Y0; y < p.Y1; y += cellSide {
		for x := p.X0 - p.U&31; x < p.X1; x += cellSide {
			cell := p
			cell.clip(Box{x, y, x + cellSide, y + cellSide})
			t.cellBoxes[n], t.cellPaints[n] = cell.Box, cell.Paint
			if n++; n == len(t.cellBoxes) {
				flush()
			}
		}
	}
	flush()
}

// worthCulling estimates, from a few runs of commands, how many opaque layers
// deep a tile is, and what its pixels and commands would cost to draw.
func (t *tiler) worthCulling(tile Box) bool {
	const runs, perRun = 8, 4
	step := max(t.pass.commands/runs, 64)
	var solid, warped float64
	for at := 0; at < t.pass.commands; at += step {
		r := t.pass.from(depth(at))
		list, n := r.list, min(64, r.to-r.from)
		hits := t.pick(run{list, r.from, r.from + n}, touching(tile))[0]
		found := bits.OnesCount64(hits)
		for range min(found, perRun) {
			i := r.from + bits.TrailingZeros64(hits)
			hits &= hits - 1
			standsFor := float64(found*min(step, r.to-r.from)) / float64(min(found, perRun)*n)
			layers := standsFor * float64(list.Boxes[i].Intersect(tile).Area()) / float64(tile.Area())
			switch paint := list.Paints[i]; {
			case !paint.hides():
			case paint.Source == Warped:
				warped += layers * list.Warps[i].share(list.Boxes[i]) * t.pass.image(list.Warps[i].Source).stencil.solid
			default:
				solid += layers * t.pass.image(paint.Source).stencil.solid
			}
		}
	}
	// Culling draws about four layers of small sprites whatever the depth. Of
	// warps, which cost far more a pixel, it filters little more than one.
	return solid > 5 || warped > 1.25
}
