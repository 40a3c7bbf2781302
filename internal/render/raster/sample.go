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

// bilinear mixes the four texels around a place, which is in 256ths of a texel.
func bilinear(texels []byte, stride int, u, v int32) pixel {
	const half = 128 * eachLane // which rounds the result
	at, wx, wy := int(v>>8)*stride+int(u>>8)*4, lanes(u&255), lanes(v&255)
	above, below := (*pair)(texels[at:at+8]).get(), (*pair)(texels[at+stride:at+stride+8]).get()
	even := evenOf(above)*(256-wy) + evenOf(below)*wy + half
	odd := oddOf(above)*(256-wy) + oddOf(below)*wy + half
	// One product mixes a channel of both columns, into its second highest byte.
	const columns = 0xffff * twice
	across := (256-wx)<<32 | wx
	channel := func(l lanes) pixel { return pixel(l & columns * across >> 48) }
	return channel(even) | channel(odd)<<8 | channel(even>>16)<<16 | channel(odd>>16)<<24
}

func sampleGo(j *sampleJob) {
	for n := range j.blocks {
		b := &j.blocks[n]
		dst := (*[blockPixels]stored)(pixelsOf(j.dst[b.at:]))
		*dst, b.hides = [blockPixels]stored{}, 0
		for wanted := b.lanes; wanted != 0; wanted &= wanted - 1 {
			lane := bits.TrailingZeros8(wanted) & 7
			u, v := b.u+fixed(lane)*j.du, b.v+fixed(lane)*j.dv
			texel := bilinear(j.src, 4*int(j.stride), u.place(j.w, j.snap), v.place(j.h, j.snap))
			dst[lane].set(texel)
			b.hides |= uint8((texel.alpha() + 1) >> 8 << lane)
		}
	}
}
