package raster

import (
	"math/bits"
	"slices"
	"unsafe"

	"example.com/maid/components"
)

// piece is a part of a command that lies within a tile.
type piece struct {
	Box
	Paint
	command int32 // which only a warp or a triangle needs
}

// The assembly steps through arrays of these by their sizes.
var _, _ = [1]int{}[unsafe.Sizeof(piece{})-24], [1]int{}[unsafe.Sizeof(Paint{})-12]

// piece returns the part of command i in a box that it touches.
func (l *List) piece(i int, within Box) piece {
	p := piece{l.Boxes[i], l.Paints[i], int32(i)}
	p.clip(within)
	return p
}

func (p *piece) clip(within Box) {
	part := p.Intersect(within)
	p.U += part.X0 - p.X0
	p.V += part.Y0 - p.Y0
	p.Box = part
}

// axes is [Warp.axes] for a piece that is not warped.
func (p *piece) axes() (u, v axis) {
	const texel = 1 << fixedBits
	u = axis{start: (fixed(p.U) - fixed(p.X0)) * texel, perX: texel}
	v = axis{start: (fixed(p.V) - fixed(p.Y0)) * texel, perY: texel}
	return u, v
}

// tiler is one worker's tools.
type tiler struct {
	// These come first, where they start on a cache line. A kernel may read a
	// little past the end of scratch.
	scratch [4 * scratchPixels]byte
	plans   [maxBlocks * planBytes]byte
	tints   tints
	stamps  stamps

	pass      *drawing
	kernel    *Kernel
	occlusion Occlusion
	large     bool

	blendJob, tintJob blendJob
	outlineJob        outlineJob
	sampleJob         sampleJob
	stretchJob        stretchJob
	stampJob          stampJob
	dissolveJob       dissolveJob
	culler
	averager averager
	u, v     axis // of the warp that is being sampled

	hits         [pickBatch / 64]uint64
	picked       [2 * pickBatch]piece
	stampings    [64]stamping
	reached      [MaxSide]int16
	stripPieces  [fewPieces]stripPiece
	part, single [1]piece // for drawCells, and for whoever calls a kernel
	columns      columns
	stretchRows  [max(maxStretchRows, maxStampSide)]stretchRow
	blocks       [maxBlocks + 1]block // see sampleJob
}

func (t *tiler) drawTile(tile Box) {
	t.blendJob.tileRight = int(tile.X1)
	if !t.shouldCull(tile) {
		t.drawUpTo(tile, depth(t.pass.commands))
		return
	}
	if behind, covered := t.cull(tile); !covered {
		t.drawUpTo(tile, behind)
	} else if t.large {
		// Memory streams whole rows into the cache far faster than it serves sprites.
		t.blendBox(blendSolid, tile, 0, whiteRow, 0)
	}
	t.draw(t.shown())
}

func (t *tiler) shouldCull(tile Box) bool {
	switch {
	case t.pass.commands == 0 || t.occlusion == OcclusionOff:
		return false
	case t.pass.overwrites(components.ModeCopy):
		return false // culling takes it that clear texels change nothing
	}
	return t.occlusion == OcclusionOn || t.worthCulling(tile)
}

// frontCover finds the frontmost command behind a depth that hides the whole tile.
func (t *tiler) frontCover(tile Box, behind depth) (at depth, found bool) {
	for behind > 0 {
		batch := t.pass.batchBehind(behind)
		behind = batch.start
		for i, hits := range slices.Backward(t.pick(batch, covering(tile))) {
			for hits != 0 {
				bit := bits.Len64(hits) - 1
				if t.pass.covers(batch.list, batch.from+64*i+bit, tile) {
					return batch.start + depth(64*i+bit), true
				}
				hits &^= 1 << bit
			}
		}
	}
	return 0, false
}

// drawUpTo draws all commands behind a depth, from the backdrop or a cover on.
func (t *tiler) drawUpTo(tile Box, end depth) {
	from, covered := t.frontCover(tile, end)
	picked := t.picked[:0]
	if t.pass.Clear && !covered {
		picked = append(picked, piece{Box: tile, Paint: Paint{Ink: Ink{Color: t.pass.Backdrop, Source: backdrop}}})
	}
	for from < end {
		batch := t.pass.batchFrom(from, end)
		from = batch.end()
		picked = t.gather(picked, batch, tile)
		if len(picked) > pickBatch {
			t.drawPicked(tile, picked)
			picked = picked[:0]
		}
	}
	t.drawPicked(tile, picked)
}

// gather appends a piece for each command of a batch that touches a tile. It
// writes each field once, since reading one back would stall.
func (t *tiler) gather(picked []piece, batch run, tile Box) []piece {
	boxes, paints := batch.list.Boxes, batch.list.Paints
	n, canStamp := len(picked), t.canStamp()
	for i, hits := range t.pick(batch, touching(tile)) {
		for ; hits != 0; hits &= hits - 1 {
			command := batch.from + 64*i + bits.TrailingZeros64(hits)
			box, paint := &boxes[command], &paints[command]
			if paint.isWorthTinting() && !t.pass.Premultiplied && (!paint.hides() || !canStamp || !t.pass.mayStamp(&paint.Ink)) {
				paint = t.pretint(box, paint)
			}
			p := &t.picked[n]
			x, y := max(box.X0, tile.X0), max(box.Y0, tile.Y0)
			p.X0, p.Y0, p.X1, p.Y1 = x, y, min(box.X1, tile.X1), min(box.Y1, tile.Y1)
			p.U, p.V = paint.U+x-box.X0, paint.V+y-box.Y0
			p.Ink, p.command = paint.Ink, int32(command)
			n++
		}
	}
	return picked[:n]
}

func (t *tiler) drawPicked(tile Box, pieces []piece) {
	if len(pieces) > 1 && pieces[0].Source == backdrop && t.paves(tile, pieces[1:]) {
		pieces = pieces[1:]
	}
	large := countLarge(tile, pieces)
	if large > 0 {
		t.drawInStrips(tile, pieces[:large])
	}
	if t.canStamp() {
		t.drawSprites(pieces[large:])
	} else {
		t.draw(pieces[large:])
	}
}

// paves reports whether the first pieces are opaque and fill a tile from left to
// right, as the ground of a tile map does.
func (t *tiler) paves(tile Box, pieces []piece) bool {
	reached := t.reached[:tile.height()] // the X up to which each row is filled
	for y := range reached {
		reached[y] = tile.X0
	}
	isOpaque := func(p *piece) bool {
		if p.Source == Warped {
			return t.pass.covers(t.pass.List, int(p.command), p.Box)
		}
		return p.hides() && t.pass.image(p.Source).opacity == opaque
	}
	for i := 0; i < len(pieces) && isOpaque(&pieces[i]); {
		row := pieces[i].Box
		for i++; i < len(pieces) && row.isLeftOf(pieces[i].Box) && isOpaque(&pieces[i]); i++ {
			row.X1 = pieces[i].X1
		}
		for y := row.Y0 - tile.Y0; y < row.Y1-tile.Y0; y++ {
			if reached[y] >= row.X0 {
				reached[y] = max(reached[y], row.X1)
			}
		}
	}
	return slices.Min(reached) == tile.X1
}

// opacityOf returns what is known of the texels that a piece shows.
func (t *tiler) opacityOf(p *piece) opacity {
	if p.Source == Warped {
		return t.pass.image(t.pass.List.Warps[p.command].Source).opacity
	}
	return t.pass.image(p.Source).opacity
}

// draw hands the kernel each run of pieces that one of its loops can draw.
func (t *tiler) draw(pieces []piece) {
	for len(pieces) > 0 {
		ink, texels, n := pieces[0].Ink, t.opacityOf(&pieces[0]), 1
		loop := t.pass.blendFor(ink, texels)
		for ; n < len(pieces) && ink.Source != Warped && ink.Source != shaded; n++ {
			p := &pieces[n]
			if p.Source != ink.Source || p.Mode != ink.Mode {
				break
			}
			if p.Color != ink.Color && t.pass.blendFor(p.Ink, texels) != loop {
				break
			}
		}
		t.drawAlike(pieces[:n], texels)
		pieces = pieces[n:]
	}
}

// drawAlike draws one warp or triangle, or some pieces that share a source and a loop.
func (t *tiler) drawAlike(pieces []piece, texels opacity) {
	first := &pieces[0]
	loop := t.pass.blendFor(first.Ink, texels)
	switch first.Source {
	case Warped:
		if t.pass.List.Warps[first.command].stretches() {
			t.drawStretched(first, texels)
		} else {
			t.drawWarp(first, texels)
		}
	case shaded:
		t.drawTriangle(first)
	case White, backdrop:
		for i := range pieces {
			pieces[i].U = 0
		}
		t.blend(loop, pieces, whiteRow, 0)
	case sampled:
		t.blend(loop, pieces, t.samples, blockBytes)
	case pretinted:
		t.blend(loop, pieces, t.tints.texels[:], tintStride)
	default:
		m := t.pass.Sources[first.Source]
		t.blend(loop, pieces, m.Pix, 4*m.W)
	}
}

// blendBox blends texels that a worker has just made, from their first on.
func (t *tiler) blendBox(loop blend, box Box, color components.ARGB, texels []byte, stride int) {
	t.single[0] = piece{Box: box, Paint: Paint{Ink: Ink{Color: color}}}
	t.blend(loop, t.single[:], texels, stride)
}

func (t *tiler) blend(loop blend, pieces []piece, src []byte, srcStride int) {
	j := &t.blendJob
	j.pieces, j.src, j.srcStride = pieces, src, srcStride
	t.kernel.blenders[loop](j)
}
