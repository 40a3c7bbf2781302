package raster

// blend names one of a kernel's loops over rectangles.
type blend uint8

const (
	blendCopy       blend = iota // opaque texels
	blendKeyed                   // opaque or clear texels
	blendAlpha                   // any texels
	blendTinted                  // any texels times a colour
	blendSolid                   // the colour, overwriting
	blendFill                    // a translucent colour
	blendAdd                     // as blendTinted, in ModeAdd
	blendSubtract                // as blendTinted, in ModeSubtract
	blendReplace                 // as blendTinted, in ModeCopy
	blendOverwrite               // as blendReplace, and clear texels too
	blendSum                     // adds texels as they are
	blendDifference              // subtracts them
	blendOver                    // as blendTinted, on a premultiplied target
	blendGlow                    // as blendAdd, on one
	blendShade                   // as blendSubtract, on one
	blendCount
)

// blendJob is some pieces that show one source, none of them empty. The
// equations treat alpha as they do the colours, so the same loops serve targets
// with and without it.
//
// A kernel may read eight texels of a narrower row. It may also store pixels as
// they were, beside a piece but never beyond the tile.
type blendJob struct {
	pieces               []piece
	dst, src             []byte
	dstStride, srcStride int   // in bytes
	tileRight            int   // the tile's X1
	sealed               pixel // set in each result: opaqueBlack, or 0 for a target with alpha
	rounding             Rounding
}

// byRows makes a kernel's loop out of one over a row.
func byRows(blendRow func(j *blendJob, dst, src []stored, color pixel)) func(*blendJob) {
	return func(j *blendJob) {
		target, source := pixelsOf(j.dst), pixelsOf(j.src)
		dstStride, srcStride := j.dstStride/4, j.srcStride/4
		for i := range j.pieces {
			p := &j.pieces[i]
			dst, src := int(p.Y0)*dstStride+int(p.X0), int(p.V)*srcStride+int(p.U)
			width, color := p.width(), pixelOf(p.Color)
			for range p.height() {
				blendRow(j, target[dst:dst+width], source[src:src+width], color)
				dst += dstStride
				src += srcStride
			}
		}
	}
}

func copyRow(_ *blendJob, dst, src []stored, _ pixel) { copy(dst, src) }

func keyedRow(_ *blendJob, dst, src []stored, _ pixel) {
	keyed := func(s, d uint64) uint64 {
		opaque := s >> 31 & 0x1_0000_0001
		return d ^ (d^s)&(opaque<<32-opaque)
	}
	targets, sources := pairsOf(dst), pairsOf(src)
	for i := range min(len(targets), len(sources)) {
		targets[i].set(keyed(sources[i].get(), targets[i].get()))
	}
	if last := len(dst) - 1; src[last].get().alpha() != 0 {
		dst[last] = src[last]
	}
}

func alphaRow(j *blendJob, dst, src []stored, _ pixel) {
	q, sealed := j.rounding.divider(), j.sealed
	for i := range src[:len(dst)] {
		switch s := src[i].get(); s.alpha() {
		case 0:
		case 255:
			dst[i].set(s)
		default:
			dst[i].set(q.over(s.lanes(), dst[i].get().lanes()).pixel() | sealed)
		}
	}
}

func tintedRow(j *blendJob, dst, src []stored, color pixel) {
	q, c, sealed := j.rounding.divider(), tintOf(color), j.sealed
	for i := range src[:len(dst)] {
		if t := src[i].get(); t.alpha() != 0 {
			dst[i].set(q.over(q.divide(c.times(t)), dst[i].get().lanes()).pixel() | sealed)
		}
	}
}

func solidRow(j *blendJob, dst, _ []stored, color pixel) {
	dst[0].set(color | j.sealed)
	for done := 1; done < len(dst); done *= 2 {
		copy(dst[done:], dst[:done])
	}
}

// fillRow takes two pixels at a time: their even bytes, and then the odd ones.
func fillRow(j *blendJob, dst, _ []stored, color pixel) {
	const twice = 0x1_0000_0001
	a, both, sealed := lanes(color.alpha()), lanes(color)*twice, uint64(j.sealed)*twice
	q := lanes(j.rounding.divider())
	even, odd, rest := divider(both&lowBytes*a+q), divider(both>>8&lowBytes*a+q), 255-a
	fill := func(d uint64) uint64 {
		return uint64(even.divide(lanes(d)&lowBytes*rest)|odd.divide(lanes(d)>>8&lowBytes*rest)<<8) | sealed
	}
	targets := pairsOf(dst)
	for i := range targets {
		targets[i].set(fill(targets[i].get()))
	}
	if last := len(dst) - 1; last%2 == 0 {
		dst[last].set(pixel(fill(uint64(dst[last].get()))))
	}
}

// light returns what a texel adds or subtracts, from its products with the tint.
func (q divider) light(products lanes) uint64 {
	s := q.divide(products)
	return uint64(q.divide(s * s.alpha()).pixel())
}

func addRow(j *blendJob, dst, src []stored, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range src[:len(dst)] {
		if t := src[i].get(); t.alpha() != 0 {
			dst[i].set(pixel(addBytes(uint64(dst[i].get()), q.light(c.times(t)))))
		}
	}
}

func subtractRow(j *blendJob, dst, src []stored, color pixel) {
	q, c, sealed := j.rounding.divider(), tintOf(color), j.sealed
	for i := range src[:len(dst)] {
		if t := src[i].get(); t.alpha() != 0 {
			dst[i].set(pixel(subtractBytes(uint64(dst[i].get()), q.light(c.times(t)))) | sealed)
		}
	}
}

func replaceRow(j *blendJob, dst, src []stored, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range src[:len(dst)] {
		if s := q.divide(c.times(src[i].get())); s.alpha() != 0 {
			dst[i].set(s.pixel())
		}
	}
}

func overwriteRow(j *blendJob, dst, src []stored, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range src[:len(dst)] {
		dst[i].set(q.divide(c.times(src[i].get())).pixel())
	}
}

func sumRow(_ *blendJob, dst, src []stored, _ pixel) {
	targets, sources := pairsOf(dst), pairsOf(src)
	for i := range min(len(targets), len(sources)) {
		targets[i].set(addBytes(targets[i].get(), sources[i].get()))
	}
	if last := len(dst) - 1; last%2 == 0 {
		dst[last].set(pixel(addBytes(uint64(dst[last].get()), uint64(src[last].get()))))
	}
}

func differenceRow(j *blendJob, dst, src []stored, _ pixel) {
	sealed := j.sealed
	for i := range src[:len(dst)] {
		dst[i].set(pixel(subtractBytes(uint64(dst[i].get()), uint64(src[i].get()))) | sealed)
	}
}
