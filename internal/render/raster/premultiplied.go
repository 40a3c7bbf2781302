package raster

import "example.com/maid/components"

// A premultiplied target gets the same colours as one without alpha, so it looks
// over black as that does. Only its alpha has equations of its own.

// premultipliedBlend is Pass.blendFor for such a target.
func premultipliedBlend(ink Ink, texels opacity) blend {
	switch {
	case ink.Mode == components.ModeAdd:
		return blendGlow
	case ink.Mode == components.ModeSubtract:
		return blendShade
	case ink.Color == components.White && texels == opaque:
		return blendCopy
	}
	return blendOver
}

// overRow gives alpha the equation of a white channel, so that white stays white.
func overRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range dst {
		t, d := src[i].get(), dst[i].get()
		even, odd := q.divide(c.evens(t)), q.divide(c.odds(t))
		a := alphasOf(odd)
		dst[i].set(q.join(a.mix(even, evenOf(d)), a.mix(odd|oddOf(bothAlphas), oddOf(d))))
	}
}

// glowRow adds as much alpha as its brightest channel needs, so black adds none.
func glowRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range dst {
		var light pair
		light.set(q.light(c, src[i].get()))
		light[3], light[7] = max(light[0], light[1], light[2]), max(light[4], light[5], light[6])
		dst[i].set(addBytes(dst[i].get(), light.get()))
	}
}

// shadeRow leaves alpha as it is.
func shadeRow(j *blendJob, dst, src []pair, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range dst {
		dst[i].set(subtractBytes(dst[i].get(), q.light(c, src[i].get())&^bothAlphas))
	}
}
