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
	command int32 // which only a warp needs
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

	pass      *Pass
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
}

func (t *tiler) drawTile(tile Box) {
	if t.pass.To <= t.pass.From || t.occlusion == OcclusionOff || t.occlusion == OcclusionAuto && !t.worthCulling(tile) {
		t.drawUpTo(tile, t.pass.To)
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

// frontWall returns the last command before another that hides the whole tile.
func (t *tiler) frontWall(tile Box, before int) (command int, found bool) {
	for before > t.pass.From {
		from := max(t.pass.From, before-pickBatch)
		for i, hits := range slices.Backward(t.pick(from, before, covering(tile))) {
			for hits != 0 {
				bit := bits.Len64(hits) - 1
				if command = from + 64*i + bit; t.pass.isWall(command) {
					return command, true
				}
				hits &^= 1 << bit
			}
		}
		before = from
	}
	return t.pass.From, false
}

// drawUpTo draws all commands before one, from the backdrop or a wall on.
func (t *tiler) drawUpTo(tile Box, end int) {
	from, walled := t.frontWall(tile, end)
	list, n := t.pass.List, 0
	if t.pass.Clear && !walled {
		t.picked[0], n = piece{Box: tile, Paint: Paint{Ink: Ink{Color: t.pass.Backdrop, Source: backdrop}}}, 1
	}
	for ; from < end; from += pickBatch {
		for i, hits := range t.pick(from, min(from+pickBatch, end), touching(tile)) {
			for ; hits != 0; hits, n = hits&(hits-1), n+1 {
				command, p := from+64*i+bits.TrailingZeros64(hits), &t.picked[n]
				p.Box, p.Paint, p.command = list.Boxes[command], list.Paints[command], int32(command)
				p.clip(tile)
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
		if first.Source == Warped {
			t.drawWarp(int(first.command), first.Ink, first.Box)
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

func (t *tiler) blend(b blend, pieces []piece, src []byte, srcStride int) {
	j := &t.blendJob
	j.pieces, j.src, j.srcStride = pieces, src, srcStride
	t.kernel.blenders[b](j)
}
