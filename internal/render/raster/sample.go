package raster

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
	blocks   []block // a kernel may take them in pairs, so the last is repeated past the end
	plans    []byte  // scratch, of planBytes for each block
	dst, src []byte
	w, h     int32 // the source's size
	du, dv   fixed
}

// texel splits a coordinate into a texel, which is clamped to a side of the
// picture, and the weight of the next one, out of 256.
func (c fixed) texel(side int32) (at int, weight lanes) {
	clamped := min(max(int32(c>>16), 0), (side-1)<<8)
	return int(clamped >> 8), lanes(clamped & 255)
}

// filter mixes the four texels around a point of a w by h picture.
func filter(src []byte, w, h int32, u, v fixed) pixel {
	i, wx := u.texel(w)
	k, wy := v.texel(h)
	src, stride := src[:cap(src)], 4*int(w)
	above, below := src[k*stride+4*i:][:8], src[(k+1)*stride+4*i:][:8]
	top := load(above).lanes()*(256-wx) + load(above[4:]).lanes()*wx
	bottom := load(below).lanes()*(256-wx) + load(below[4:]).lanes()*wx
	return mixRows(top, bottom, wy).pixel()
}

func sampleGo(j *sampleJob) {
	for n := range j.blocks {
		b := &j.blocks[n]
		dst := j.dst[b.at:][:blockBytes]
		for lane := range blockPixels {
			var texel pixel
			if b.lanes>>lane&1 != 0 {
				texel = filter(j.src, j.w, j.h, b.u+fixed(lane)*j.du, b.v+fixed(lane)*j.dv)
			}
			store(dst[4*lane:], texel)
		}
		_, hides := alphaBits(dst)
		b.hides = uint8(hides)
	}
}

// mixRows needs 24 bits for each channel, and so does two at a time.
func mixRows(top, bottom, wy lanes) lanes {
	const pair, half = 0x0000ffff_0000ffff, 0x00008000_00008000
	even := top&pair*(256-wy) + bottom&pair*wy + half
	odd := top>>16&pair*(256-wy) + bottom>>16&pair*wy + half
	return (even>>16&pair | odd&^pair) & lowBytes
}
