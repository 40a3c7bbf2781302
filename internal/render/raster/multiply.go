package raster

import "example.com/maid/components"

// ModeMultiply turns each channel d of a pixel into Q(d*f). The factor f is
// 255 - Q((255-s)*a), which goes from 255 at alpha 0 to s at full alpha. The
// pixel's alpha stays as it is, so the same loops serve every kind of target.

// multiplyingBlend is Pass.blendFor for that mode.
func multiplyingBlend(ink Ink, texels opacity) blend {
	if ink.Source == pretinted || ink.Color == components.White && texels == opaque {
		return blendProduct
	}
	return blendMultiply
}

func multiplyRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	src = src[:len(dst)]
	for i := range dst {
		if t := src[i].get(); t&bothAlphas != 0 {
			even, odd := q.divide(c.evens(t)), q.divide(c.odds(t))
			a, d := alphasOf(odd), dst[i].get()
			f := ^q.join(a.times(even^lowBytes), a.times(odd^lowBytes))
			dst[i].set(q.join(evenProducts(f, d), greenProducts(f, d)) | d&bothAlphas)
		}
	}
}

func productRow(j *blendJob, dst, src []pair, _ pixel) {
	q := j.rounding.divider()
	src = src[:len(dst)]
	for i := range dst {
		f, d := src[i].get(), dst[i].get()
		dst[i].set(q.join(evenProducts(f, d), greenProducts(f, d)) | d&bothAlphas)
	}
}

// evenProducts multiplies the red and blue of two pixels by those of two others.
func evenProducts(f, d uint64) lanes {
	return lanes(f&0xff*(d&0xff) + f>>16&0xff*(d&(0xff<<16)) + f>>32&0xff*(d&(0xff<<32)) + f>>48&0xff*(d&(0xff<<48)))
}

// greenProducts does so for green, and leaves 0 in the lanes of alpha.
func greenProducts(f, d uint64) lanes {
	return lanes(f>>8&0xff*(d>>8&0xff) + f>>40&0xff*(d>>8&(0xff<<32)))
}
