package raster

import "math/bits"

// A warp is filtered into a strip of scratch rows, which is then blended as any
// picture is. The strip follows the outline and stays in the first-level cache.
const (
	maxWarpRows  = 12
	scratchBytes = 16 << 10
)

func (t *tiler) aimAt(command int, ink Ink) *unwarp {
	w, inverse, j := &t.pass.List.Warps[command], &t.inverse, &t.sampleJob
	source := t.pass.image(w.Source)
	shown := &source.stencil.shown
	if t.pass.overwrites(ink.Mode) {
		shown = &boundless
	}
	inverse.invert(w, t.pass.List.Boxes[command], shown)
	j.src, j.w, j.h, j.du, j.dv = source.Pix, int32(source.W), int32(source.H), inverse.u.perX, inverse.v.perX
	return inverse
}

// sample filters the first n blocks.
func (t *tiler) sample(n int, dst []byte) {
	t.blocks[n] = t.blocks[n-1]
	t.sampleJob.blocks, t.sampleJob.plans, t.sampleJob.dst = t.blocks[:n], t.plans[:], dst
	t.kernel.sample(&t.sampleJob)
}

func (t *tiler) drawWarp(command int, ink Ink, box Box) {
	inverse, stride := t.aimAt(command, ink), 4*(box.width()+blockPixels)
	rows := min(maxWarpRows, scratchBytes/stride)
	if t.pass.overwrites(ink.Mode) {
		rows = 1 // since the clear texels around the outline would count
	}
	for top := int(box.Y0); top < int(box.Y1); top += rows {
		bottom, left, right, n := min(top+rows, int(box.Y1)), int(box.X1), int(box.X0), 0
		clear(t.scratch[:(bottom-top)*stride])
		for y := top; y < bottom; y++ {
			x, end := inverse.span(y)
			if x, end = max(x, int(box.X0)), min(end, int(box.X1)); x >= end {
				continue
			}
			left, right = min(left, x), max(right, end)
			for ; x < end; x, n = x+blockPixels, n+1 {
				if n == maxBlocks {
					t.sample(n, t.scratch[:])
					n = 0
				}
				b := &t.blocks[n]
				b.u, b.v, b.at, b.lanes = inverse.u.at(x, y), inverse.v.at(x, y), int32((y-top)*stride+4*(x-int(box.X0))), 0xff
			}
			t.blocks[n-1].lanes >>= x - end
		}
		if n == 0 {
			continue
		}
		t.sample(n, t.scratch[:])
		t.blendBox(Box{int16(left), int16(top), int16(right), int16(bottom)}, ink, t.scratch[4*(left-int(box.X0)):], stride)
	}
}

// cullWarp filters only the pixels that are still open, and keeps them for
// later. Those that come out opaque hide what is behind, whatever their shape.
func (t *tiler) cullWarp(command int, ink Ink, box Box) {
	inverse, n := t.aimAt(command, ink), 0
	for y := int(box.Y0); y < int(box.Y1); y++ {
		first, end := inverse.span(y)
		end = min(end, int(box.X1))
		for from := max(first, int(box.X0)); from < end; from += 64 {
			open := t.from(from, y) & (^uint64(0) >> (max(from+64-end, 0) & 63))
			if open == 0 {
				continue
			}
			if n > maxBlocks-64/blockPixels {
				t.keepBlocks(n, ink)
				n = 0
			}
			for u, v := inverse.u.at(0, y), inverse.v.at(0, y); open != 0; n++ {
				skip := bits.TrailingZeros64(open) & 63
				b, x := &t.blocks[n], from+skip
				b.u, b.v, b.at = u+fixed(x)*t.sampleJob.du, v+fixed(x)*t.sampleJob.dv, int32(n*blockBytes)
				b.x, b.y, b.lanes = int16(x), int16(y), uint8(open>>skip)
				open &^= 0xff << skip
			}
		}
	}
	if n > 0 {
		t.keepBlocks(n, ink)
	}
}

func (t *tiler) keepBlocks(n int, ink Ink) {
	t.sample(n, t.samples[t.rowsUsed*blockBytes:][:n*blockBytes])
	listBlocks(t.room[len(t.room)-n:], t.blocks[:n], &Paint{V: int16(t.rowsUsed), Ink: Ink{ink.Color, sampled, ink.Mode}}, t.tile.X1)
	if t.room, t.rowsUsed = t.room[:len(t.room)-n], t.rowsUsed+n; ink.hides() {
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
