package raster

import (
	"iter"
	"math/bits"
)

// A turned picture is filtered into a strip of scratch rows, which is then blended
// as any picture is. The strip follows the outline and stays in the first-level cache.
const (
	maxWarpRows   = 12
	narrowWarp    = 32 // up to which width a taller strip wastes less than it saves
	scratchPixels = 4 << 10
)

// aimAt prepares for sampling a piece of a warp.
func (t *tiler) aimAt(p *piece) (u, v axis) {
	w := &t.pass.List.Warps[p.command]
	source, taps := t.pass.viewOf(p.command), w.taps()
	shown := &t.pass.image(w.Source).shown
	if t.pass.overwrites(p.Mode) || taps.count() > 1 {
		shown = &boundless
	}
	t.outlineJob.aimAt(w, shown)
	t.averager.taps, t.averager.u, t.averager.v = taps, source.u, source.v
	t.averager.edition = t.pass.image(w.Source).edition
	j := &t.sampleJob
	j.src, j.stride, j.w, j.h, j.snap = source.src, source.stride, source.w, source.h, source.snap
	j.du, j.dv = source.u.perX, source.v.perX
	return source.u, source.v
}

// outline yields the spans of so many rows of a box at a time, with the first row's y.
func (t *tiler) outline(box Box, rows int) iter.Seq2[int, []span] {
	return func(yield func(int, []span) bool) {
		j := &t.outlineJob
		for top := box.Y0; top < box.Y1; top += int16(rows) {
			j.box = Box{box.X0, top, box.X1, min(top+int16(rows), box.Y1)}
			t.kernel.outline(j)
			if !yield(int(top), j.spans[:j.box.height()]) {
				return
			}
		}
	}
}

// sample filters the first n blocks.
func (t *tiler) sample(n int, dst []byte) {
	if t.averager.taps.count() > 1 {
		t.average(t.blocks[:n], dst)
	} else {
		t.sampleOnce(t.blocks[:n], dst)
	}
}

func (t *tiler) sampleOnce(blocks []block, dst []byte) {
	n := len(blocks)
	blocks[:n+1][n] = blocks[n-1]
	j := &t.sampleJob
	j.blocks, j.plans, j.dst = blocks, t.plans[:], dst
	t.kernel.sample(j)
}

func (t *tiler) drawWarp(p *piece, texels opacity) {
	t.aimAt(p)
	if texels == opaque && t.pass.blendFor(p.Ink, opaque) == blendCopy {
		t.copyWarp(p)
		return
	}
	stride := 4 * (p.width() + blockPixels)
	rows := min(maxOutlineRows, 4*scratchPixels/stride)
	if p.width() > narrowWarp {
		rows = min(rows, maxWarpRows)
	}
	if t.pass.overwrites(p.Mode) {
		rows = 1 // since the clear texels around the outline would count
	}
	for top, spans := range t.outline(p.Box, rows) {
		t.blendSpans(p, top, spans, stride)
	}
}

// blendSpans filters some rows of a piece into scratch, and blends them.
func (t *tiler) blendSpans(p *piece, top int, spans []span, stride int) {
	strip := Box{p.X1, p.Y1, p.X0, 0}
	clear(t.scratch[:len(spans)*stride])
	for row, s := range spans {
		if y := int16(top + row); s.x0 < s.x1 {
			strip = Box{min(strip.X0, s.x0), min(strip.Y0, y), max(strip.X1, s.x1), y + 1}
			width := int(s.x1 - s.x0)
			t.queue(int(s.x0), top+row, divideUp(width, blockPixels), row*stride+4*int(s.x0-p.X0), t.scratch[:])
			t.blocks[t.queued-1].lanes = 0xff >> (-width & (blockPixels - 1))
		}
	}
	if t.flush(t.scratch[:]); !strip.Empty() {
		first := (int(strip.Y0)-top)*stride + 4*int(strip.X0-p.X0)
		t.blendBox(t.pass.blendFor(p.Ink, soft), strip, p.Color, t.scratch[first:], stride)
	}
}

// copyWarp filters an opaque picture straight into the target. The last block of
// a row may overlap the one before.
func (t *tiler) copyWarp(p *piece) {
	stride := 4 * t.pass.Target.W
	for top, spans := range t.outline(p.Box, maxOutlineRows) {
		dst := t.pass.Target.Pix[top*stride:]
		for row, s := range spans {
			x, last := int(s.x0), int(s.x1)-blockPixels
			if x <= last {
				t.queue(x, top+row, divideUp(last-x, blockPixels), row*stride+4*x, dst)
				t.queue(last, top+row, 1, row*stride+4*last, dst)
			} else if s.x0 < s.x1 {
				t.flush(dst)
				t.blendSpans(p, top+row, spans[row:row+1], 4*(p.width()+blockPixels))
			}
		}
		t.flush(dst)
	}
}

// queue adds so many whole blocks of a row, from a pixel on, which go to dst from
// a byte on. It filters the earlier ones when it needs their room.
func (t *tiler) queue(x, y, count, at int, dst []byte) {
	a := &t.averager
	u, v, du, dv := a.u.at(x, y), a.v.at(x, y), blockPixels*a.u.perX, blockPixels*a.v.perX
	for count > 0 {
		if t.queued == maxBlocks {
			t.flush(dst)
		}
		blocks := t.blocks[t.queued:min(t.queued+count, maxBlocks)]
		for i := range blocks {
			b := &blocks[i]
			b.u, b.v, b.at, b.lanes = u, v, int32(at), 0xff
			u, v, at = u+du, v+dv, at+blockBytes
		}
		t.queued, count = t.queued+len(blocks), count-len(blocks)
	}
}

func (t *tiler) flush(dst []byte) {
	if t.queued > 0 {
		t.sample(t.queued, dst)
		t.queued = 0
	}
}

// cullWarp filters only the pixels that are still open, and keeps them for
// later. Those that come out opaque hide what is behind, whatever their shape.
func (t *tiler) cullWarp(p *piece) {
	u, v := t.aimAt(p)
	n := 0
	for top, spans := range t.outline(p.Box, maxOutlineRows) {
		for row, s := range spans {
			y, end := top+row, int(s.x1)
			for from := int(s.x0); from < end; from += 64 {
				open := t.from(from, y) & (^uint64(0) >> (max(from+64-end, 0) & 63))
				if open == 0 {
					continue
				}
				if n > maxBlocks-64/blockPixels {
					t.keepBlocks(n, p.Ink)
					n = 0
				}
				for u0, v0 := u.at(0, y), v.at(0, y); open != 0; n++ {
					skip := bits.TrailingZeros64(open) & 63
					b, x := &t.blocks[n], from+skip
					b.u, b.v = u0+fixed(x)*u.perX, v0+fixed(x)*v.perX
					b.x, b.y = int16(x), int16(y)
					b.at, b.lanes = int32(n*blockBytes), uint8(open>>skip)
					open &^= 0xff << skip
				}
			}
		}
	}
	if n > 0 {
		t.keepBlocks(n, p.Ink)
	}
}

func (t *tiler) keepBlocks(n int, ink Ink) {
	t.sample(n, t.samples[t.rowsUsed*blockBytes:][:n*blockBytes])
	first := Paint{V: int16(t.rowsUsed), Ink: Ink{ink.Color, sampled, ink.Mode}}
	listBlocks(t.room[len(t.room)-n:], t.blocks[:n], &first, t.tile.X1)
	t.room = t.room[:len(t.room)-n]
	t.rowsUsed += n
	if ink.hides() {
		t.close(t.blocks[:n])
	}
}

// listBlocks makes a piece of each block. Their texels are the rows from the paint's on.
func listBlocks(pieces []piece, blocks []block, first *Paint, right int16) {
	pieces = pieces[:len(blocks)]
	for i := range blocks {
		b, p := &blocks[i], &pieces[i]
		p.X0, p.Y0, p.X1, p.Y1 = b.x, b.y, min(b.x+blockPixels, right), b.y+1
		first.CopyTo(&p.Paint)
		p.V = first.V + int16(i)
	}
}
