package raster

import (
	"image"
	"math/bits"
	"slices"
)

// maxShown bounds the pieces that a tile remembers. What lies behind them is
// drawn without culling.
const maxShown = 1<<15 - 1

// triedPerShown is from how many commands for each piece on a tile is mostly hidden.
const triedPerShown = 2

// culler is the part of a worker's tools that finds what is hidden.
type culler struct {
	cullJob
	pieces   []piece
	samples  []byte // a row of blockBytes for each sampled piece
	rowsUsed int

	// Commands that stand in for those that the kernel cannot cull as they are.
	plainBoxes  [64]Box
	plainPaints [64]Paint
}

func (t *tiler) prepareCulling(tile image.Point) {
	room := min(t.pass.commands+tile.X*tile.Y+2*maxCulledPieces, maxShown)
	t.pieces = resized(t.pieces, room)
	t.open = resized(t.open, coverageWords(tile.X, tile.Y))
	if t.pass.List != nil && t.pass.List.Warps != nil {
		t.samples = resized(t.samples, room*blockBytes)
	}
}

// shown returns the pieces that culling has found, from back to front.
func (c *culler) shown() []piece { return c.pieces[len(c.room):] }

// cull walks the commands from front to back, and lists the parts of each that
// show. It returns the depth at which it stopped, and whether that was because
// nothing behind it can be seen.
func (t *tiler) cull(tile Box) (stop depth, covered bool) {
	t.reset(tile)
	t.tile, t.images, t.white = tile, t.pass.Sources, whiteImage
	t.room, t.rowsUsed, t.mostlyHidden = t.pieces, 0, false
	for stop = depth(t.pass.commands); stop > 0; {
		batch := t.pass.batchBehind(stop)
		stop = batch.start
		// Waiting for each scattered paint in turn doubled the time of a 4K crowd.
		if ahead := batch.from - pickBatch; ahead >= 0 && t.large && t.kernel.fetch != nil {
			next := run{list: batch.list, from: ahead, to: batch.from}
			t.kernel.fetch(batch.list.Paints[ahead:], t.pick(next, touching(tile)))
		}
		room, tried := len(t.room), 0
		for i, hits := range slices.Backward(t.pick(batch, touching(tile))) {
			tried += bits.OnesCount64(hits)
			if left := t.cullEach(batch.list, batch.from+64*i, hits); left != 0 {
				return stop + depth(64*i+bits.Len64(left)), false
			}
		}
		if t.full() {
			return stop, true
		}
		t.mostlyHidden = (room-len(t.room))*triedPerShown < tried
	}
	return 0, false
}

// cullEach culls some of the 64 commands from one on, and returns those that
// it leaves to be drawn whole.
func (t *tiler) cullEach(list *List, first int, hits uint64) (left uint64) {
	for hits != 0 && len(t.room) > maxCulledPieces {
		bit := bits.Len64(hits) - 1
		if list.Paints[first+bit].Source <= White {
			if left := t.cullBy(onTexels, list.Boxes[first:], list.Paints[first:], hits); left != hits {
				hits = left
				continue
			}
		} else if left := t.cullShifted(list, first, hits); left != hits {
			hits = left
			continue
		}
		if !t.cullOther(list, list.piece(first+bit, t.tile)) {
			break
		}
		hits &^= 1 << bit
	}
	return hits
}

// cullBy runs the kernel, and returns the commands at which it stopped.
func (t *tiler) cullBy(g grid, boxes []Box, paints []Paint, hits uint64) (left uint64) {
	j := &t.cullJob
	j.grid, j.boxes, j.paints, j.hits = g, boxes, paints, hits
	t.kernel.cull(j)
	return j.hits
}

// cullShifted is cullEach for as long as the commands are small pictures that
// lie between pixels. They are culled by their stencils, and filtered later.
func (t *tiler) cullShifted(list *List, first int, hits uint64) (left uint64) {
	for left = hits; left != 0; {
		bit := bits.Len64(left) - 1
		i := first + bit
		if list.Paints[i].Source != Warped || !list.Warps[i].onlyShifts() || !list.Boxes[i].isCullable() {
			break
		}
		w, box := &list.Warps[i], list.Boxes[i]
		u, v := w.axes(box)
		corner := func(a axis) int16 { return int16(a.at(int(box.X0), int(box.Y0))>>fixedBits) + 1 }
		paint := Paint{Ink: Ink{list.Paints[i].Color, w.Source, list.Paints[i].Mode}}
		if w.Source != White {
			paint.U, paint.V = corner(u), corner(v)
		}
		t.plainBoxes[bit], t.plainPaints[bit] = box, paint
		left &^= 1 << bit
	}
	if left != hits {
		before := len(t.room)
		t.cullBy(betweenTexels, t.plainBoxes[:], t.plainPaints[:], hits&^left)
		for i := len(t.room); i < before; i++ {
			t.pieces[i].Source = Warped
			t.pieces[i].command += int32(first)
		}
	}
	return left
}

// cullOther culls a piece that the kernel does not take, or reports that
// culling should stop at it.
func (t *tiler) cullOther(list *List, p piece) (culled bool) {
	switch {
	case p.Box == t.tile && t.pass.covers(list, int(p.command), t.tile):
		return false // whole rows are drawn faster than the cells that show
	case p.Source == shaded:
		t.keep(&p)
	case p.Source == Warped && len(t.room) > divideUp(p.width(), blockPixels)*p.height():
		t.cullWarp(&p)
	case p.Source != Warped && len(t.room) > divideUp(p.width(), cellSide)*divideUp(p.height(), maxCulledHeight):
		t.cullLarge(&p)
	default:
		return false // for lack of room
	}
	return true
}

func (t *tiler) cullLarge(p *piece) {
	for y := p.Y0; y < p.Y1; y += maxCulledHeight {
		n := 0
		for x := p.X0; x < p.X1; x += maxCulledWidth {
			part := *p
			part.clip(Box{x, y, x + maxCulledWidth, y + maxCulledHeight})
			t.plainBoxes[n], t.plainPaints[n] = part.Box, part.Paint
			n++
		}
		t.cullBy(onTexels, t.plainBoxes[:], t.plainPaints[:], 1<<n-1)
	}
}

// From how many opaque layers on culling pays. It draws about four layers of
// small sprites whatever the depth, and of turned ones, which cost far more a
// pixel, it filters little more than one.
const (
	plainLayers   = 5
	shiftedLayers = 3
	scaledLayers  = 8
	turnedLayers  = 1.25
)

// worthCulling estimates, from a few runs of commands, how deep a tile is.
func (t *tiler) worthCulling(tile Box) bool {
	const looks, perLook = 8, 4
	step := max(t.pass.commands/looks, 64)
	worth := 0.0
	for at := 0; at < t.pass.commands; at += step {
		whole := t.pass.runAt(depth(at)).between(depth(at), depth(at+step))
		r, standsFor := whole.between(whole.start, whole.start+64), whole.to-whole.from
		hits := t.pick(r, touching(tile))[0]
		found := bits.OnesCount64(hits)
		for range min(found, perLook) {
			i := r.from + bits.TrailingZeros64(hits)
			alike := float64(found*standsFor) / float64(min(found, perLook)*(r.to-r.from))
			if 2*r.list.Boxes[i].Intersect(tile).Area() > tile.Area() {
				alike = 1 // a background says nothing of its neighbours in the list
			}
			worth += alike * t.cullingWorth(r.list, i, tile)
			hits &= hits - 1
		}
	}
	return worth > 1
}

// cullingWorth is the share that a command has in making a tile deep enough.
func (t *tiler) cullingWorth(list *List, i int, tile Box) float64 {
	if !list.Paints[i].hides() {
		return 0
	}
	box := list.Boxes[i]
	layers := t.pass.image(list.source(i)).solid * float64(box.Intersect(tile).Area()) / float64(tile.Area())
	switch {
	case list.Paints[i].Source != Warped:
		return layers / plainLayers
	case list.Warps[i].onlyShifts():
		return layers / shiftedLayers
	case list.Warps[i].stretches():
		return layers / scaledLayers
	case box.Intersect(tile) == tile && t.pass.covers(list, i, tile):
		return 0 // since culling would stop at it
	}
	return layers * list.Warps[i].share(box) / turnedLayers
}
