package raster

import (
	"iter"
	"math/bits"
)

// A turned picture is filtered into a strip of scratch rows, which is then blended
// as any picture is. The strip follows the outline and stays in the first-level cache.
const (
	maxWarpRows   = 12
	scratchPixels = 4 << 10
)

// aimAt prepares for sampling a piece of a warp.
func (t *tiler) aimAt(p *piece) {
	w := &t.pass.List.Warps[p.command]
	source, taps := t.pass.viewOf(p.command), w.taps()
	shown := &t.pass.image(w.Source).shown
	if t.pass.overwrites(p.Mode) || taps.count() > 1 {
		shown = &boundless
	}
	t.outlineJob.aimAt(w, shown)
	t.averager.taps, t.u, t.v = taps, source.u, source.v
	t.averager.edition = t.pass.image(w.Source).edition
	j := &t.sampleJob
	j.src, j.stride, j.w, j.h, j.snap = source.src, source.stride, source.w, source.h, source.snap
	j.du, j.dv = source.u.perX, source.v.perX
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
	rows := min(maxWarpRows, 4*scratchPixels/stride)
	if t.pass.overwrites(p.Mode) {
		rows = 1 // since the clear texels around the outline would count
	}
	for top, spans := range t.outline(p.Box, rows) {
		t.blendSpans(p, top, spans, stride)
	}
}

// blendSpans filters some rows of a piece into scratch, and blends them.
func (t *tiler) blendSpans(p *piece, top int, spans []span, stride int) {
	left, right := p.X1, p.X0
	for _, s := range spans {
		if s.x0 < s.x1 {
			left, right = min(left, s.x0), max(right, s.x1)
		}
	}
	if left < right {
		clear(t.scratch[:len(spans)*stride])
		t.sampleSpans(spans, top, t.scratch[:], -4*int(left), stride, false)
		strip := Box{left, int16(top), right, int16(top + len(spans))}
		t.blendBox(t.pass.blendFor(p.Ink, soft), strip, p.Color, t.scratch[:], stride)
	}
}

// copyWarp filters an opaque picture straight into the target, but for its rows
// that are shorter than a block.
func (t *tiler) copyWarp(p *piece) {
	stride := 4 * t.pass.Target.W
	for top, spans := range t.outline(p.Box, maxOutlineRows) {
		for row, s := range spans {
			if s.x1-s.x0 < blockPixels {
				t.blendSpans(p, top+row, spans[row:row+1], 4*blockPixels)
				spans[row] = span{}
			}
		}
		t.sampleSpans(spans, top, t.pass.Target.Pix[top*stride:], 0, stride, true)
	}
}

// sampleSpans filters the rows from top on into dst, where their x of 0 lies at
// origin. A row's last block is filled up with clear texels, or overlaps the one before.
func (t *tiler) sampleSpans(spans []span, top int, dst []byte, origin, stride int, overlap bool) {
	n := 0
	for row, s := range spans {
		at := origin + row*stride
		for x, end := int(s.x0), int(s.x1); x < end; {
			if n == maxBlocks {
				t.sample(n, dst)
				n = 0
			}
			count := min(int(uint(end-x+blockPixels-1)/blockPixels), maxBlocks-n)
			layBlocks(t.blocks[n:n+count], t.u.at(x, top+row), t.v.at(x, top+row), t.u.perX, t.v.perX, int32(at+4*x))
			n, x = n+count, x+count*blockPixels
			if last, excess := &t.blocks[n-1], max(x-end, 0); overlap {
				last.u, last.v, last.at = last.u-fixed(excess)*t.u.perX, last.v-fixed(excess)*t.v.perX, last.at-int32(4*excess)
			} else {
				last.lanes = 0xff >> (excess & (blockPixels - 1))
			}
		}
	}
	if n > 0 {
		t.sample(n, dst)
	}
}

// layBlocks puts whole blocks side by side. On its own, it has all in registers.
//
//go:noinline
func layBlocks(blocks []block, u, v, du, dv fixed, at int32) {
	for i := range blocks {
		b := &blocks[i]
		b.u, b.v, b.at, b.lanes = u, v, at, 0xff
		u, v, at = u+blockPixels*du, v+blockPixels*dv, at+blockBytes
	}
}

// cullWarp filters only the pixels that are still open, and keeps them for
// later. Those that come out opaque hide what is behind, whatever their shape.
func (t *tiler) cullWarp(p *piece) {
	t.aimAt(p)
	u, v, n := t.u, t.v, 0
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
