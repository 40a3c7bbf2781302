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

// mixColumns mixes a texel with the next, and keeps all 16 bits of each channel.
func mixColumns(texels []stored, at int, wx lanes) lanes {
	right, left := texels[at+1].get().lanes(), texels[at].get().lanes()
	return left<<8 + (right-left)*wx
}

// mixRows needs 24 bits for each channel, and so does two at a time.
func mixRows(top, bottom, wy lanes) pixel {
	const two, half = 0x0000ffff_0000ffff, 0x00008000_00008000
	even := top&two*(256-wy) + bottom&two*wy + half
	odd := top>>16&two*(256-wy) + bottom>>16&two*wy + half
	return ((even>>16&two | odd&^two) & lowBytes).pixel()
}

func sampleGo(j *sampleJob) {
	texels := pixelsOf(j.src[:cap(j.src)])
	for n := range j.blocks {
		b := &j.blocks[n]
		dst := (*[blockPixels]stored)(pixelsOf(j.dst[b.at:]))
		*dst = [blockPixels]stored{}
		var hides uint32
		for wanted := b.lanes; wanted != 0; wanted &= wanted - 1 {
			lane := bits.TrailingZeros8(wanted) & 7
			i, wx := (b.u + fixed(lane)*j.du).texel(j.w, j.snap)
			k, wy := (b.v + fixed(lane)*j.dv).texel(j.h, j.snap)
			at := k*int(j.stride) + i
			texel := mixRows(mixColumns(texels, at, wx), mixColumns(texels, at+int(j.stride), wx), wy)
			dst[lane].set(texel)
			hides |= (texel.alpha() + 1) >> 8 << lane
		}
		b.hides = uint8(hides)
	}
}
