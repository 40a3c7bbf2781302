package raster

import (
	"math"

	"example.com/maid/components"
)

// view is the texels that a warp reads, and where each pixel lies among them.
// Coordinates are clamped to it, so it is either a whole image or, for a warp that
// must take nothing from around it, only the source rectangle.
type view struct {
	src    []byte // from its first texel on
	stride int32  // in texels
	w, h   int32
	snap   snap
	u, v   axis
}

// snap is a mask for a place in 256ths of a texel.
type snap int32

const (
	anywhere   snap = ^0
	toTheTexel snap = ^255
)

// place returns a coordinate in 256ths of a texel, clamped to a side of the picture.
func (c fixed) place(side int32, s snap) int32 {
	return min(max(int32(c>>(fixedBits-8)), 0), (side-1)<<8) & int32(s)
}

// texel splits a place into a texel and the weight of the next one, out of 256.
func (c fixed) texel(side int32, s snap) (at int, weight lanes) {
	place := c.place(side, s)
	return int(place >> 8), lanes(place & 255)
}

func (p *Pass) viewOf(command int32) view {
	w := &p.List.Warps[command]
	m := p.image(w.Source)
	v := view{src: m.Pix, stride: int32(m.W), w: int32(m.W), h: int32(m.H), snap: anywhere}
	v.u, v.v = w.axes(p.List.Boxes[command])
	if w.Source == White || w.Sampling == components.SamplingSmooth || w.Sampling > components.SamplingAveraged {
		return v
	}
	v.src, v.w, v.h = m.Pix[4*(int(w.V)*m.W+int(w.U)):], w.W, w.H
	v.u.start -= fixed(w.U) << fixedBits
	v.v.start -= fixed(w.V) << fixedBits
	if w.Sampling == components.SamplingNearest {
		const half = 1 << (fixedBits - 1)
		v.snap = toTheTexel
		v.u.start += half
		v.v.start += half
	}
	return v
}

// taps is how many points across and down a pixel its texel is the mean of.
type taps struct{ across, down int }

func (n taps) count() int { return n.across * n.down }

// maxTaps bounds either number. A picture that shrinks by more has texels that no pixel reads.
const maxTaps = 64

// taps returns enough to be at most about a texel apart, if the warp is averaged.
func (w *Warp) taps() taps {
	if w.Sampling != components.SamplingAveraged || w.Source == White {
		return taps{1, 1}
	}
	along := func(du, dv float64) int {
		const tolerance = 1.0 / 64 // so that a picture that is only turned gets one
		texels := math.Sqrt(float64(du*du) + float64(dv*dv))
		if !(texels < maxTaps) {
			return maxTaps
		}
		return max(int(math.Ceil(texels-tolerance)), 1)
	}
	n := w.inverse()
	return taps{along(n.uPerX, n.vPerX), along(n.uPerY, n.vPerY)}
}
