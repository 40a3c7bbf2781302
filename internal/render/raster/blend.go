package raster

import (
	"encoding/binary"
	"math/bits"

	"example.com/maid/components"
)

// Rounding is how each pixel equation divides by 255. Its value is the k of
// ((n + k) * 257) >> 16, which equals that division for any n up to 255*255.
type Rounding uint16

// The two roundings.
const (
	RoundDown    Rounding = 1
	RoundNearest Rounding = 128
)

// blend names one of a kernel's loops over rectangles.
type blend uint8

const (
	blendCopy      blend = iota // opaque texels
	blendKeyed                  // opaque or clear texels
	blendAlpha                  // any texels
	blendTinted                 // any texels times a colour
	blendSolid                  // the colour, overwriting
	blendFill                   // a translucent colour
	blendAdd                    // as blendTinted, in ModeAdd
	blendSubtract               // as blendTinted, in ModeSubtract
	blendReplace                // as blendTinted, in ModeCopy
	blendOverwrite              // as blendReplace, and clear texels too
	blendCount
)

// pixel is the four bytes of an image's pixel: red lowest, alpha highest.
type pixel uint32

const opaqueBlack pixel = 0xff000000

func pixelOf(c components.ARGB) pixel {
	return pixel(bits.RotateLeft32(bits.ReverseBytes32(uint32(c)), -8))
}

func (p pixel) argb() components.ARGB {
	return components.ARGB(bits.RotateLeft32(bits.ReverseBytes32(uint32(p)), -8))
}

func (p pixel) alpha() uint32 { return uint32(p >> 24) }

func load(b []byte) pixel     { return pixel(binary.LittleEndian.Uint32(b)) }
func store(b []byte, p pixel) { binary.LittleEndian.PutUint32(b, uint32(p)) }

// blendJob is some pieces that show one source, none of them empty. The
// equations treat alpha as they do the colours, so the same loops serve targets
// with and without it.
type blendJob struct {
	pieces               []piece
	dst, src             []byte
	dstStride, srcStride int   // in bytes
	sealed               pixel // set in each result: opaqueBlack, or 0 for a target with alpha
	rounding             Rounding
}

// byRows makes a kernel's loop out of one over a row.
func byRows(blendRow func(j *blendJob, dst, src []byte, color pixel)) func(*blendJob) {
	return func(j *blendJob) {
		for i := range j.pieces {
			p := &j.pieces[i]
			dst, src, size := int(p.Y0)*j.dstStride+4*int(p.X0), int(p.V)*j.srcStride+4*int(p.U), 4*p.width()
			for range p.height() {
				blendRow(j, j.dst[dst:][:size], j.src[src:][:size], pixelOf(p.Color))
				dst, src = dst+j.dstStride, src+j.srcStride
			}
		}
	}
}

// lanes is a pixel with 16 bits for each channel, to work on all four at once.
type lanes uint64

const (
	eachLane lanes = 0x0001_0001_0001_0001
	lowBytes lanes = 0xff * eachLane
)

func (p pixel) lanes() lanes { return (lanes(p) | lanes(p)<<24) & lowBytes }
func (l lanes) pixel() pixel { return pixel(l | l>>24) }

func (r Rounding) divide(n lanes) lanes {
	n += lanes(r) * eachLane
	return (n + n>>8&lowBytes) >> 8 & lowBytes
}

// tint multiplies a texel by a colour.
func (r Rounding) tint(t, c pixel) lanes {
	l := t.lanes()
	return r.divide(l&0xff*lanes(c&0xff) | l&(0xff<<16)*lanes(c>>16&0xff) | l&(0xff<<32)*lanes(c>>8&0xff) | l&(0xff<<48)*lanes(c>>24))
}

func (r Rounding) over(s lanes, d pixel) pixel {
	a := s >> 48
	return r.divide(s*a + d.lanes()*(255-a)).pixel()
}

// overflow is 0xff in each lane that has bit 8 set.
func (l lanes) overflow() lanes { return l >> 8 & eachLane * 0xff }

func copyRow(_ *blendJob, dst, src []byte, _ pixel) { copy(dst, src) }

func keyedRow(_ *blendJob, dst, src []byte, _ pixel) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		s, d := load(src), load(dst)
		if s.alpha() != 0 {
			d = s
		}
		store(dst, d)
	}
}

func alphaRow(j *blendJob, dst, src []byte, _ pixel) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		if s := load(src); s.alpha() == 255 {
			store(dst, s)
		} else if s.alpha() != 0 {
			store(dst, j.rounding.over(s.lanes(), load(dst))|j.sealed)
		}
	}
}

func tintedRow(j *blendJob, dst, src []byte, color pixel) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		if t := load(src); t.alpha() != 0 {
			store(dst, j.rounding.over(j.rounding.tint(t, color), load(dst))|j.sealed)
		}
	}
}

func overwriteRow(j *blendJob, dst, src []byte, color pixel) {
	for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
		store(dst, j.rounding.tint(load(src), color).pixel())
	}
}

func solidRow(j *blendJob, dst, _ []byte, color pixel) {
	store(dst, color|j.sealed)
	for done := 4; done < len(dst); done *= 2 {
		copy(dst[done:], dst[:done])
	}
}

func fillRow(j *blendJob, dst, _ []byte, color pixel) {
	for s := color.lanes(); len(dst) >= 4; dst = dst[4:] {
		store(dst, j.rounding.over(s, load(dst))|j.sealed)
	}
}

// byTexels makes a kernel's loop for one of the rarer modes, out of what it
// does with a tinted texel that shows.
func byTexels(mode func(r Rounding, s, d lanes) lanes) func(*blendJob) {
	return byRows(func(j *blendJob, dst, src []byte, color pixel) {
		for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
			if s := j.rounding.tint(load(src), color); s>>48 != 0 {
				store(dst, mode(j.rounding, s, load(dst).lanes()).pixel()|j.sealed)
			}
		}
	})
}

func (r Rounding) add(s, d lanes) lanes {
	sum := d + r.divide(s*(s>>48))
	return (sum | sum.overflow()) & lowBytes
}

func (r Rounding) subtract(s, d lanes) lanes {
	rest := d + 256*eachLane - r.divide(s*(s>>48))
	return rest & rest.overflow()
}

func (Rounding) replace(s, _ lanes) lanes { return s }
