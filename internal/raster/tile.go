package raster

import (
	"math/bits"
	"slices"
)

// piece is the part of a command that is to be drawn in a tile.
type piece struct {
	box     Box
	command int32
}

// tiler is one worker's tools.
type tiler struct {
	pass      *Pass
	kernel    *Kernel
	occlusion Occlusion

	blendJob  blendJob
	cullJob   cullJob
	sampleJob sampleJob

	coverage coverage
	shown    []piece // by culling, from front to back
	hits     [pickBatch / 64]uint64
	picked   [pickBatch + fewPieces]piece
	spans    [maxWarpRows]span
	scratch  [scratchBytes]byte
}

func (t *tiler) drawTile(tile Box) {
	t.shown = t.shown[:0]
	behind, covered := t.pass.To, false
	if t.occlusion == OcclusionOn || t.occlusion == OcclusionAuto && t.worthCulling(tile) {
		behind, covered = t.cull(tile)
	}
	if !covered {
		t.drawUpTo(tile, behind)
	}
	slices.Reverse(t.shown)
	t.drawPieces(tile, t.shown, false)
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
	wipe, boxes, pieces := t.pass.Clear && !walled, t.pass.List.Boxes, t.picked[:0]
	for ; from < end; from += pickBatch {
		for i, hits := range t.pick(from, min(from+pickBatch, end), touching(tile)) {
			for ; hits != 0; hits &= hits - 1 {
				command := from + 64*i + bits.TrailingZeros64(hits)
				pieces = append(pieces, piece{boxes[command].Intersect(tile), int32(command)})
			}
		}
		if len(pieces) > fewPieces {
			t.drawPieces(tile, pieces, wipe)
			pieces, wipe = pieces[:0], false
		}
	}
	t.drawPieces(tile, pieces, wipe)
}

// A few large layers are drawn a strip at a time, so that all but the first
// find their pixels in the first-level cache.
const (
	fewPieces   = 32
	stripPixels = 4 << 10
)

func (t *tiler) drawPieces(tile Box, pieces []piece, wipe bool) {
	area, rows := 0, tile.height()
	if len(pieces) <= fewPieces {
		for _, p := range pieces {
			area += p.box.Area()
		}
	}
	if area > tile.Area() {
		rows = stripPixels / tile.width()
	}
	for y := int(tile.Y0); y < int(tile.Y1); y += rows {
		strip := Box{tile.X0, int16(y), tile.X1, int16(min(y+rows, int(tile.Y1)))}
		if wipe {
			t.blend(blendSolid, Ink{Color: t.pass.Backdrop}, strip, nil, 0)
		}
		for _, p := range pieces {
			if p.box.Y0, p.box.Y1 = max(p.box.Y0, strip.Y0), min(p.box.Y1, strip.Y1); p.box.Y0 < p.box.Y1 {
				t.drawPiece(p)
			}
		}
	}
}

func (t *tiler) drawPiece(p piece) {
	switch paint := &t.pass.List.Paints[p.command]; paint.Source {
	case Warped:
		t.drawWarp(&t.pass.List.Warps[p.command], paint.Ink, p.box)
	case White:
		t.blend(t.pass.blendFor(paint.Ink, opaque), paint.Ink, p.box, whiteRow, 0)
	default:
		m := t.pass.Sources[paint.Source]
		t.blend(t.pass.blendFor(paint.Ink, m.opacity), paint.Ink, p.box, m.within(p.box, paint.DX, paint.DY), 4*m.W)
	}
}

func (t *tiler) blend(b blend, ink Ink, box Box, src []byte, srcStride int) {
	j := &t.blendJob
	j.dst, j.src, j.srcStride = t.pass.Target.within(box, 0, 0), src, srcStride
	j.w, j.h, j.color = box.width(), box.height(), pixelOf(ink.Color)
	t.kernel.blenders[b](j)
}
