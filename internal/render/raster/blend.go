package raster

// blend names one of a kernel's loops over rectangles.
type blend uint8

const (
	blendCopy       blend = iota // opaque texels
	blendKeyed                   // opaque or clear texels
	blendAlpha                   // any texels
	blendTinted                  // any texels times a colour
	blendFaded                   // the same, if the colour is white and the target opaque
	blendSolid                   // the colour, overwriting
	blendFill                    // a translucent colour
	blendAdd                     // as blendTinted, in ModeAdd
	blendSubtract                // as blendTinted, in ModeSubtract
	blendReplace                 // as blendTinted, in ModeCopy
	blendOverwrite               // as blendReplace, and clear texels too
	blendMultiply                // as blendTinted, in ModeMultiply
	blendProduct                 // the same, if the texels are opaque and the colour white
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

	oddDst, oddSrc [1]pair // scratch for the loops in Go
}

// rows returns where a piece's first row lies in the target and the source.
func (j *blendJob) rows(p *piece) (dst, src int) {
	return int(p.Y0)*j.dstStride + 4*int(p.X0), int(p.V)*j.srcStride + 4*int(p.U)
}

func copyGo(j *blendJob) {
	for i := range j.pieces {
		p := &j.pieces[i]
		dst, src := j.rows(p)
		for y := range p.height() {
			copy(j.dst[dst+y*j.dstStride:][:4*p.width()], j.src[src+y*j.srcStride:])
		}
	}
}

func solidGo(j *blendJob) {
	for i := range j.pieces {
		p := &j.pieces[i]
		dst, _ := j.rows(p)
		first := j.dst[dst:][:4*p.width()]
		store(first, pixelOf(p.Color)|j.sealed)
		for done := 4; done < len(first); done *= 2 {
			copy(first[done:], first[:done])
		}
		for y := 1; y < p.height(); y++ {
			copy(j.dst[dst+y*j.dstStride:], first)
		}
	}
}

// byPairs makes a kernel's loop out of one over the pairs of a row.
func byPairs(blendRow func(j *blendJob, dst, src []pair, color pixel)) func(*blendJob) {
	return func(j *blendJob) {
		for i := range j.pieces {
			p := &j.pieces[i]
			dst, src := j.rows(p)
			size, color := 4*p.width(), pixelOf(p.Color)
			for range p.height() {
				target, source := j.dst[dst:dst+size], j.src[src:src+size]
				blendRow(j, pairsOf(target), pairsOf(source), color)
				last := size - 4
				if size%8 != 0 {
					j.oddDst[0].set(uint64(load(target[last:])))
					j.oddSrc[0].set(uint64(load(source[last:])))
					blendRow(j, j.oddDst[:], j.oddSrc[:], color)
					store(target[last:], pixel(j.oddDst[0].get()))
				}
				dst += j.dstStride
				src += j.srcStride
			}
		}
	}
}

func keyedRow(_ *blendJob, dst, src []pair, _ pixel) {
	src = src[:len(dst)]
	for i := range dst {
		s, d := src[i].get(), dst[i].get()
		opaque := s >> 31 & twice * 0xffff_ffff
		dst[i].set(d ^ (d^s)&opaque)
	}
}

func alphaRow(j *blendJob, dst, src []pair, _ pixel) {
	q, sealed := j.rounding.divider(), uint64(j.sealed)*twice
	src = src[:len(dst)]
	for i := range dst {
		switch s := src[i].get(); s & bothAlphas {
		case 0:
		case bothAlphas:
			dst[i] = src[i]
		default:
			a, d := alphasOf(oddOf(s)), dst[i].get()
			dst[i].set(q.join(a.mix(evenOf(s), evenOf(d)), a.mix(oddOf(s), oddOf(d))) | sealed)
		}
	}
}

func tintedRow(j *blendJob, dst, src []pair, color pixel) {
	q, c, sealed := j.rounding.divider(), tintOf(color), uint64(j.sealed)*twice
	src = src[:len(dst)]
	for i := range dst {
		if t := src[i].get(); t&bothAlphas != 0 {
			even, odd := q.divide(c.evens(t)), q.divide(c.odds(t))
			a, d := alphasOf(odd), dst[i].get()
			dst[i].set(q.join(a.mix(even, evenOf(d)), a.mix(odd, oddOf(d))) | sealed)
		}
	}
}

func fillRow(j *blendJob, dst, _ []pair, color pixel) {
	q, sealed := j.rounding.divider(), uint64(j.sealed)*twice
	a, s := lanes(color.alpha()), uint64(color)*twice
	even, odd := evenOf(s)*a, oddOf(s)*a
	for i := range dst {
		d := dst[i].get()
		dst[i].set(q.join(even+evenOf(d)*(255-a), odd+oddOf(d)*(255-a)) | sealed)
	}
}

// light returns what two texels add or subtract.
func (q divider) light(c tint, texels uint64) uint64 {
	even, odd := q.divide(c.evens(texels)), q.divide(c.odds(texels))
	a := alphasOf(odd)
	return q.join(a.times(even), a.times(odd))
}

func addRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range dst {
		if t := src[i].get(); t&bothAlphas != 0 {
			dst[i].set(addBytes(dst[i].get(), q.light(c, t)))
		}
	}
}

func subtractRow(j *blendJob, dst, src []pair, color pixel) {
	q, c, sealed := j.rounding.divider(), tintOf(color), uint64(j.sealed)*twice
	for i := range dst {
		if t := src[i].get(); t&bothAlphas != 0 {
			dst[i].set(subtractBytes(dst[i].get(), q.light(c, t)) | sealed)
		}
	}
}

func replaceRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range dst {
		t, d := src[i].get(), dst[i].get()
		s := q.join(c.evens(t), c.odds(t))
		shows := (s>>24&(0xff*twice) + 0xff*twice) >> 8 & twice * 0xffff_ffff
		dst[i].set(d ^ (d^s)&shows)
	}
}

func overwriteRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range dst {
		t := src[i].get()
		dst[i].set(q.join(c.evens(t), c.odds(t)))
	}
}

func sumRow(_ *blendJob, dst, src []pair, _ pixel) {
	src = src[:len(dst)]
	for i := range dst {
		dst[i].set(addBytes(dst[i].get(), src[i].get()))
	}
}

func differenceRow(j *blendJob, dst, src []pair, _ pixel) {
	sealed := uint64(j.sealed) * twice
	src = src[:len(dst)]
	for i := range dst {
		dst[i].set(subtractBytes(dst[i].get(), src[i].get()) | sealed)
	}
}
