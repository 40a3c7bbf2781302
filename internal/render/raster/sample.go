package raster

import "math/bits"

// block is eight pixels of a row that are filtered together.
type block struct {
	u, v  fixed // of the first
	at    int32 // where the texels go, in bytes
	x, y  int16
	lanes uint8 // a bit for each pixel that is wanted; the others come out clear
	hides uint8 // the kernel's answer: a bit for each texel that is opaque
}

const (
	blockPixels = 8
	blockBytes  = 4 * blockPixels
	planBytes   = 4 * blockBytes
	maxBlocks   = 64 // whose plans fit the first-level cache with room to spare
)

// sampleJob filters some blocks out of a warped picture.
type sampleJob struct {
	blocks []block // a kernel may take them in pairs, so the last is repeated past the end
	plans  []byte  // scratch, of planBytes for each block
	dst    []byte
	du, dv fixed

	// These are the view's.
	src          []byte
	stride, w, h int32
	snap         snap
}

// quad is four texels around a point, with the weights of the right and the lower ones.
type quad struct {
	above, below uint64
	wx, wy       lanes
}

// quadAt takes places in 256ths of a texel.
func quadAt(texels []byte, stride int, u, v int32) quad {
	at := int(v>>8)*stride + int(u>>8)*4
	return quad{
		above: (*pair)(texels[at : at+8]).get(), below: (*pair)(texels[at+stride : at+stride+8]).get(),
		wx: lanes(u & 255), wy: lanes(v & 255),
	}
}

// mixQuads makes a texel of each. It is apart from finding them, so that either
// loop has registers enough.
func mixQuads(dst []stored, quads []quad) {
	dst = dst[:len(quads)]
	for i := range quads {
		q := &quads[i]
		const half = 128 * eachLane // which rounds the result
		even := evenOf(q.above)*(256-q.wy) + evenOf(q.below)*q.wy + half
		odd := oddOf(q.above)*(256-q.wy) + oddOf(q.below)*q.wy + half
		// One product mixes a channel of both columns, into its second highest byte.
		const columns = 0xffff * twice
		across := (256-q.wx)<<32 | q.wx
		dst[i][0] = byte(even & columns * across >> 48)
		dst[i][1] = byte(odd & columns * across >> 48)
		dst[i][2] = byte(even >> 16 & columns * across >> 48)
		dst[i][3] = byte(odd >> 16 & columns * across >> 48)
	}
}

func sampleGo(j *sampleJob) {
	var quads [blockPixels]quad
	for n := range j.blocks {
		b := &j.blocks[n]
		j.findQuads(&quads, b.u, b.v)
		dst := pixelsOf(j.dst[b.at:][:blockBytes])
		mixQuads(dst, quads[:bits.Len8(b.lanes)])
		for unwanted := ^b.lanes; unwanted != 0; unwanted &= unwanted - 1 {
			dst[bits.TrailingZeros8(unwanted)] = stored{}
		}
		b.hides = opaqueOfEight((*[blockBytes]byte)(j.dst[b.at:]))
	}
}

func (j *sampleJob) findQuads(quads *[blockPixels]quad, u, v fixed) {
	src, stride := j.src[:cap(j.src)], 4*int(j.stride)
	inside := func(c, step fixed, side int32) bool {
		last := c + 7*min(max(step, -1<<48), 1<<48) // which cannot wrap
		return min(c, last) >= 0 && max(c, last) < fixed(side-1)<<fixedBits
	}
	if j.snap == anywhere && inside(u, j.du, j.w) && inside(v, j.dv, j.h) {
		for lane := range quads {
			quads[lane] = quadAt(src, stride, int32(u>>(fixedBits-8)), int32(v>>(fixedBits-8)))
			u, v = u+j.du, v+j.dv
		}
		return
	}
	for lane := range quads {
		quads[lane] = quadAt(src, stride, u.place(j.w, j.snap), v.place(j.h, j.snap))
		u, v = u+j.du, v+j.dv
	}
}

// opaqueOfEight returns a bit for each texel that is opaque.
func opaqueOfEight(texels *[blockBytes]byte) uint8 {
	var alphas uint64
	for i, two := range pairsOf(texels[:]) {
		alphas |= (two.get()>>24&(0xff*twice) + twice) >> 8 & twice << (2 * i)
	}
	return uint8(alphas | alphas>>31)
}
