package raster

// sampleJob filters some spans of a warped picture into rows of clear pixels.
type sampleJob struct {
	dst       []byte // each row has room for sampleSlack more pixels
	dstStride int
	left      int32 // the x of each row's first pixel
	w, h      int32 // the source's size
	src       []byte
	spans     []span // one for each row
	du, dv    fixed
}

// sampleSlack is how many clear pixels a vector may write past a span's end.
const sampleSlack = 8

// texel splits a coordinate into a texel, which is clamped to a side of the
// picture, and the weight of the next one, out of 256.
func (c fixed) texel(side int32) (at int, weight lanes) {
	clamped := min(max(int32(c>>16), 0), (side-1)<<8)
	return int(clamped >> 8), lanes(clamped & 255)
}

func sampleGo(j *sampleJob) {
	src, stride := j.src[:cap(j.src)], 4*int(j.w)
	for row, s := range j.spans {
		for x := s.x0; x < s.x1; x, s.u, s.v = x+1, s.u+j.du, s.v+j.dv {
			i, wx := s.u.texel(j.w)
			k, wy := s.v.texel(j.h)
			above, below := src[k*stride+4*i:][:8], src[(k+1)*stride+4*i:][:8]
			top := load(above).lanes()*(256-wx) + load(above[4:]).lanes()*wx
			bottom := load(below).lanes()*(256-wx) + load(below[4:]).lanes()*wx
			store(j.dst[row*j.dstStride+4*int(x-j.left):], mixRows(top, bottom, wy).pixel())
		}
	}
}

// mixRows needs 24 bits for each channel, and so does two at a time.
func mixRows(top, bottom, wy lanes) lanes {
	const pair, half = 0x0000ffff_0000ffff, 0x00008000_00008000
	even := top&pair*(256-wy) + bottom&pair*wy + half
	odd := top>>16&pair*(256-wy) + bottom>>16&pair*wy + half
	return (even>>16&pair | odd&^pair) & lowBytes
}

// A warp is filtered into a strip of scratch rows, which is then blended as any
// picture is. The strip follows the outline and stays in the first-level cache.
const (
	maxWarpRows  = 12
	scratchBytes = 4 * (maxTileWidth + sampleSlack) * 2
)

func (t *tiler) drawWarp(w *Warp, ink Ink, box Box) {
	source, inverse, j := t.pass.image(w.Source), w.inverse(), &t.sampleJob
	j.src, j.w, j.h, j.du, j.dv = source.Pix, int32(source.W), int32(source.H), inverse.du, inverse.dv
	rows := min(maxWarpRows, scratchBytes/4/(box.width()+sampleSlack))
	for y := int(box.Y0); y < int(box.Y1); y += rows {
		j.spans = t.spans[:min(rows, int(box.Y1)-y)]
		left, right := inverse.spans(j.spans, y, box)
		if left >= right {
			continue
		}
		j.left, j.dstStride = left, 4*int(right-left+sampleSlack)
		j.dst = t.scratch[:j.dstStride*len(j.spans)]
		clear(j.dst)
		t.kernel.sample(j)
		t.blend(t.pass.blendFor(ink, soft), ink, Box{int16(left), int16(y), int16(right), int16(y + len(j.spans))}, j.dst, j.dstStride)
	}
}
