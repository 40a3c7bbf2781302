package raster

import (
	"math/bits"
	"slices"
	"unsafe"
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
func (l *List) piece(i int, within Box) (p piece) {
	p.Box, p.Paint, p.command = l.Boxes[i], l.Paints[i], int32(i)
	p.clip(within)
	return p
}

func (p *piece) clip(within Box) {
	part := p.Intersect(within)
	p.Box, p.U, p.V = part, p.U+part.X0-p.X0, p.V+part.Y0-p.Y0
}

// tiler is one worker's tools.
type tiler struct {
	// These come first, where they start on a cache line.
	plans   [maxBlocks * planBytes]byte
	scratch [scratchBytes]byte

	pass      *drawing
	kernel    *Kernel
	occlusion Occlusion
	large     bool

	blendJob  blendJob
	sampleJob sampleJob
	inverse   unwarp
	culler

	hits   [pickBatch / 64]uint64
	picked [pickBatch + fewPieces]piece
	strip  [fewPieces]piece
	single [1]piece

	blocks [maxBlocks + 1]block // see sampleJob
	sums   []lanes              // see Filter
}

func (t *tiler) drawTile(tile Box) {
	if t.pass.commands == 0 || t.occlusion == OcclusionOff || t.occlusion == OcclusionAuto && !t.worthCulling(tile) {
		t.drawUpTo(tile, depth(t.pass.commands))
		return
	}
	if behind, covered := t.cull(tile); !covered {
		t.drawUpTo(tile, behind)
	} else if t.large {
		// Memory streams whole rows into the cache far faster than it serves sprites.
		t.single[0] = piece{Box: tile, Paint: Paint{Ink: Ink{Source: backdrop}}}
		t.draw(t.single[:])
	}
	t.draw(t.shown())
}

// frontCover finds the frontmost command behind a depth that hides the whole tile.
func (t *tiler) frontCover(tile Box, behind depth) (at depth, found bool) {
	for first, batch := range t.pass.batchesBehind(behind) {
		for i, hits := range slices.Backward(t.pick(batch, covering(tile))) {
			for hits != 0 {
				bit := bits.Len64(hits) - 1
				if t.pass.isOpaque(batch.list.Paints[batch.from+64*i+bit].Ink) {
					return first + depth(64*i+bit), true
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
	n := 0
	if t.pass.Clear && !covered {
		t.picked[n] = piece{Box: tile, Paint: Paint{Ink: Ink{Color: t.pass.Backdrop, Source: backdrop}}}
		n++
	}
	for _, batch := range t.pass.batches(from, end) {
		boxes, paints := batch.list.Boxes, batch.list.Paints
		for i, hits := range t.pick(batch, touching(tile)) {
			for ; hits != 0; hits &= hits - 1 {
				command, p := batch.from+64*i+bits.TrailingZeros64(hits), &t.picked[n]
				p.Box, p.Paint, p.command = boxes[command], paints[command], int32(command)
				p.clip(tile)
				n++
			}
		}
		if n > fewPieces {
			t.draw(t.picked[:n])
			n = 0
		}
	}
	t.drawInStrips(tile, t.picked[:n])
}

// A few large layers are drawn a strip at a time, so that all but the first
// find their pixels in the first-level cache.
const (
	fewPieces   = 32
	stripPixels = 4 << 10
)

func (t *tiler) drawInStrips(tile Box, pieces []piece) {
	area := 0
	for i := range pieces {
		area += pieces[i].Area()
	}
	if area <= tile.Area() {
		t.draw(pieces)
		return
	}
	for y, rows := int(tile.Y0), stripPixels/tile.width(); y < int(tile.Y1); y += rows {
		strip, n := Box{tile.X0, int16(y), tile.X1, int16(min(y+rows, int(tile.Y1)))}, 0
		for i := range pieces {
			t.strip[n] = pieces[i]
			if t.strip[n].clip(strip); !t.strip[n].Empty() {
				n++
			}
		}
		t.draw(t.strip[:n])
	}
}

// draw hands the kernel each run of pieces that one of its loops can draw.
func (t *tiler) draw(pieces []piece) {
	for len(pieces) > 0 {
		first, n := &pieces[0], 1
		switch first.Source {
		case Warped:
			t.drawWarp(int(first.command), first.Ink, first.Box)
			pieces = pieces[1:]
			continue
		case shaded:
			t.drawTriangle(first)
			pieces = pieces[1:]
			continue
		}
		m := t.pass.image(first.Source)
		b := t.pass.blendFor(first.Ink, m.opacity)
		for ink := first.Ink; n < len(pieces); n++ {
			p := &pieces[n]
			if p.Source != ink.Source || p.Mode != ink.Mode || p.Color != ink.Color && t.pass.blendFor(p.Ink, m.opacity) != b {
				break
			}
		}
		switch first.Source {
		case White, backdrop:
			for i := range pieces[:n] {
				pieces[i].U = 0
			}
			t.blend(b, pieces[:n], whiteRow, 0)
		case sampled:
			t.blend(b, pieces[:n], t.samples, blockBytes)
		default:
			t.blend(b, pieces[:n], m.Pix, 4*m.W)
		}
		pieces = pieces[n:]
	}
}

// blendBox blends texels that a worker has just made, from their first on.
func (t *tiler) blendBox(box Box, ink Ink, texels []byte, stride int) {
	t.single[0] = piece{Box: box, Paint: Paint{Ink: ink}}
	t.blend(t.pass.blendFor(ink, soft), t.single[:], texels, stride)
}

func (t *tiler) blend(b blend, pieces []piece, src []byte, srcStride int) {
	j := &t.blendJob
	j.pieces, j.src, j.srcStride = pieces, src, srcStride
	t.kernel.blenders[b](j)
}
