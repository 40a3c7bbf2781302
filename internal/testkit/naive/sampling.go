package naive

import (
	"image"
	"math"
)

// Sampling is how a pixel's texel is found.
type Sampling int

// The ways, as scripts number them.
const (
	Smooth Sampling = iota
	Nearest
	Clamped
	Averaged
)

// of returns the texel for each point (u, v) of a part of a source.
func (s Sampling) of(source *Picture, part image.Rectangle, at Affine) func(u, v float64) Pixel {
	if s == Smooth {
		return func(u, v float64) Pixel { return source.filter(float64(part.Min.X)+u, float64(part.Min.Y)+v) }
	}
	cut := NewPicture(part.Size(), false)
	for i := range cut.Pixels {
		cut.Pixels[i] = source.At(part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx())
	}
	switch s {
	case Nearest:
		return cut.nearest
	case Averaged:
		return func(u, v float64) Pixel { return cut.average(u, v, at) }
	}
	return cut.filter
}

// nearest gives a point within 1/512 of the next texel to that one.
func (p *Picture) nearest(u, v float64) Pixel {
	u, v = u+1.0/512, v+1.0/512
	texel := p.At(int(u), int(v))
	if min(math.Abs(u-math.Round(u)), math.Abs(v-math.Round(v))) < 1e-4 {
		texel.Slack = 255
	}
	return texel
}

// average filters a grid of points in a pixel, at most about a texel apart, and
// weighs their colours by their alphas.
func (p *Picture) average(u, v float64, at Affine) (texel Pixel) {
	det := at.UX*at.VY - at.UY*at.VX
	points := func(texels float64) int { return min(max(int(math.Ceil(texels/math.Abs(det)-1.0/64)), 1), 64) }
	across, down := points(math.Hypot(at.VY, at.UY)), points(math.Hypot(at.VX, at.UX))
	count := across * down
	if count == 1 {
		return p.filter(u, v)
	}
	var sum RGBA
	slack := 0
	for i := range count {
		dx, dy := (float64(i%across)+0.5)/float64(across)-0.5, (float64(i/across)+0.5)/float64(down)-0.5
		t := p.filter(u+(dx*at.VY-dy*at.VX)/det, v+(dy*at.UX-dx*at.UY)/det)
		a := t.RGBA[3]
		sum = RGBA{sum[0] + t.RGBA[0]*a, sum[1] + t.RGBA[1]*a, sum[2] + t.RGBA[2]*a, sum[3] + a}
		slack += t.Slack
	}
	alphas := max(sum[3], 1)
	for c := range 3 {
		texel.RGBA[c] = (sum[c] + alphas/2) / alphas
	}
	texel.RGBA[3] = (sum[3] + count/2) / count
	if slack > 0 { // a level of one point's colour or alpha moves the mean by at most so much
		texel.Slack = min(1+2*255*slack/alphas, 255)
	}
	return texel
}

func (p *Picture) filter(u, v float64) (texel Pixel) {
	split := func(c float64) (index, weight int) {
		index = int(math.Floor(c - 0.5))
		exact := (c - 0.5 - float64(index)) * 256
		if math.Abs(exact-math.Round(exact)) > 0.4 {
			texel.Slack++
		}
		return index, int(math.Round(exact))
	}
	i, wx := split(u)
	j, wy := split(v)
	sum, slack := RGBA{}, 0
	for corner, weight := range [...]int{(256 - wx) * (256 - wy), wx * (256 - wy), (256 - wx) * wy, wx * wy} {
		t := p.At(i+corner%2, j+corner/2)
		for c := range sum {
			sum[c] += t.RGBA[c] * weight
		}
		if weight > 0 {
			slack = max(slack, t.Slack)
		}
	}
	for c := range sum {
		texel.RGBA[c] = (sum[c] + 32768) >> 16
	}
	texel.Slack += slack
	return texel
}
