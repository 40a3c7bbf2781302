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
func overRow(j *blendJob, dst, src []stored, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range src[:len(dst)] {
		s := q.divide(c.times(src[i].get()))
		dst[i].set(q.mix(s|255<<48, dst[i].get().lanes(), s.alpha()).pixel())
	}
}

// glowRow adds as much alpha as its brightest channel needs, so black adds none.
func glowRow(j *blendJob, dst, src []stored, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range src[:len(dst)] {
		light := q.light(c.times(src[i].get())) &^ uint64(opaqueBlack)
		light |= max(light&0xff, light>>8&0xff, light>>16) << 24
		dst[i].set(pixel(addBytes(uint64(dst[i].get()), light)))
	}
}

// shadeRow leaves alpha as it is.
func shadeRow(j *blendJob, dst, src []stored, color pixel) {
	q, c := j.rounding.divider(), tintOf(color)
	for i := range src[:len(dst)] {
		light := q.light(c.times(src[i].get())) &^ uint64(opaqueBlack)
		dst[i].set(pixel(subtractBytes(uint64(dst[i].get()), light)))
	}
}
