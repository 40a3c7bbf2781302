// Package naive is the slow, obvious reference that tests hold maid against: a
// compositor written from the pixel equations, and a model of the graphics
// opcodes. It shares no code with the engine.
package naive

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// RGBA is a straight colour with each channel from 0 to 255.
type RGBA [4]int

var white = RGBA{255, 255, 255, 255}

// Pixel is a colour, and by how much a right answer may differ from it. That is
// 0 unless the filter has met a tie, which may fall either way.
type Pixel struct {
	RGBA
	Slack int
}

// Picture is a surface or the canvas.
type Picture struct {
	Size   image.Point
	Pixels []Pixel
	Opaque bool // its alpha stays 255
	// Premultiplied gives it the alpha of a transparent canvas.
	Premultiplied bool
}

// NewPicture returns a cleared picture.
func NewPicture(size image.Point, opaque bool) *Picture {
	p := &Picture{Size: size, Pixels: make([]Pixel, size.X*size.Y), Opaque: opaque}
	p.Fill(p.Bounds(), RGBA{})
	return p
}

// Noise returns a picture with runs of alphas from a list, or of any if that is empty.
func Noise(random *rand.Rand, size image.Point, alphas ...int) *Picture {
	p, alpha, run := NewPicture(size, false), 0, 1+random.IntN(24)
	for i := range p.Pixels {
		if len(alphas) == 0 {
			alpha = random.IntN(256)
		} else if i == 0 || random.IntN(run) == 0 {
			alpha = alphas[random.IntN(len(alphas))]
		}
		p.Pixels[i].RGBA = RGBA{random.IntN(256), random.IntN(256), random.IntN(256), alpha}
	}
	return p
}

// Bounds returns the rectangle of all pixels.
func (p *Picture) Bounds() image.Rectangle { return image.Rectangle{Max: p.Size} }

// Clone returns a copy.
func (p *Picture) Clone() *Picture {
	clone := *p
	clone.Pixels = slices.Clone(p.Pixels)
	return &clone
}

// Bled returns a copy whose clear pixels have the mean colour of their visible neighbours.
func (p *Picture) Bled() *Picture {
	bled := p.Clone()
	for i, v := range p.Pixels {
		var r, g, b, count int
		for n := range 9 {
			at := image.Pt(i%p.Size.X+n%3-1, i/p.Size.X+n/3-1)
			if near := p.At(at.X, at.Y).RGBA; at.In(p.Bounds()) && near[3] > 0 {
				r, g, b, count = r+near[0], g+near[1], b+near[2], count+1
			}
		}
		if v.RGBA[3] == 0 && count > 0 {
			bled.Pixels[i].RGBA = RGBA{r / count, g / count, b / count, 0}
		}
	}
	return bled
}

// At returns the pixel that is nearest to a place.
func (p *Picture) At(x, y int) Pixel {
	return p.Pixels[min(max(y, 0), p.Size.Y-1)*p.Size.X+min(max(x, 0), p.Size.X-1)]
}

// Set stores a pixel, if there is such a place.
func (p *Picture) Set(x, y int, value Pixel) {
	if p.Opaque {
		value.RGBA[3] = 255
	}
	if image.Pt(x, y).In(p.Bounds()) {
		p.Pixels[y*p.Size.X+x] = value
	}
}

// Fill overwrites a rectangle.
func (p *Picture) Fill(r image.Rectangle, c RGBA) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p.Set(x, y, Pixel{RGBA: c})
		}
	}
}

// NRGBA returns the picture as an image.
func (p *Picture) NRGBA() *image.NRGBA {
	m := image.NewNRGBA(p.Bounds())
	for i := range m.Pix {
		m.Pix[i] = byte(p.Pixels[i/4].RGBA[i%4])
	}
	return m
}

// Check returns an error that names the first pixel of pix that is wrong.
func (p *Picture) Check(pix []byte) error {
	for i, got := range pix {
		if want := p.Pixels[i/4]; max(int(got)-want.RGBA[i%4], want.RGBA[i%4]-int(got)) > want.Slack {
			x, y := i/4%p.Size.X, i/4/p.Size.X
			return fmt.Errorf("pixel (%d, %d) is %v, not %v within %d", x, y, pix[i&^3:][:4], want.RGBA, want.Slack)
		}
	}
	return nil
}

// Ink is how an object meets its target.
type Ink struct {
	Color     RGBA
	Mode      int  // 1 adds, 2 copies, 3 subtracts and 4 multiplies
	Nearest   bool // divisions round to nearest, not down
	CopyClear bool // mode 2 stores texels of alpha 0 too
	Sampling  Sampling
}

func (ink Ink) q(n int) int {
	if ink.Nearest {
		n += 127
	}
	return n / 255
}

// Blend returns what a texel makes of a pixel.
func (ink Ink) Blend(texel, under Pixel, targetHasAlpha bool) Pixel {
	a, result := ink.q(texel.RGBA[3]*ink.Color[3]), under
	copies := ink.Mode == 2 && targetHasAlpha
	for c, d := range under.RGBA {
		switch s := ink.q(texel.RGBA[c] * ink.Color[c]); {
		case a == 0 && (!copies || !ink.CopyClear):
		case copies:
			result.RGBA[c] = s
		case ink.Mode == 1:
			result.RGBA[c] = min(255, d+ink.q(s*a))
		case ink.Mode == 3:
			result.RGBA[c] = max(0, d-ink.q(s*a))
		case ink.Mode == 4:
			if c < 3 { // alpha stays
				result.RGBA[c] = ink.q(d * (255 - ink.q((255-s)*a)))
			}
		default:
			result.RGBA[c] = ink.q(s*a + d*(255-a))
		}
	}
	switch {
	case texel.Slack > 0 && copies && a <= texel.Slack:
		result.Slack = 255
	case texel.Slack > 0:
		result.Slack = min(under.Slack+2*texel.Slack+1, 255)
	case a == 255 && ink.Mode != 1 && ink.Mode != 3 && ink.Mode != 4:
		result.Slack = 0
	}
	return result
}

// blend puts a texel on a pixel of the picture.
func (p *Picture) blend(x, y int, texel Pixel, ink Ink) {
	under := p.At(x, y)
	result := ink.Blend(texel, under, !p.Opaque && !p.Premultiplied)
	if p.Premultiplied {
		a, below := ink.q(texel.RGBA[3]*ink.Color[3]), under.RGBA[3]
		light := ink.Blend(texel, Pixel{}, false).RGBA
		switch ink.Mode {
		case 1:
			result.RGBA[3] = min(255, below+max(light[0], light[1], light[2]))
		case 3, 4:
			result.RGBA[3] = below
		default:
			result.RGBA[3] = ink.q(255*a + below*(255-a))
		}
	}
	p.Set(x, y, result)
}

// Affine takes the point (u, v) to (X + u*UX + v*VX, Y + u*UY + v*VY).
type Affine struct{ X, Y, UX, UY, VX, VY float64 }

// Draw draws a rectangle of a source, which lies within it, on the picture.
func (p *Picture) Draw(source *Picture, part image.Rectangle, at Affine, ink Ink) {
	det := at.UX*at.VY - at.UY*at.VX
	if det == 0 {
		return
	}
	const tie = 1.0 / 256 // pixels from an edge
	tieU, tieV := tie*math.Hypot(at.VX, at.VY)/math.Abs(det), tie*math.Hypot(at.UX, at.UY)/math.Abs(det)
	texelAt := ink.Sampling.of(source, part, at)
	for i := range p.Pixels {
		x, y := i%p.Size.X, i/p.Size.X
		dx, dy := float64(x)+0.5-at.X, float64(y)+0.5-at.Y
		u, v := (dx*at.VY-dy*at.VX)/det, (dy*at.UX-dx*at.UY)/det
		insideU, insideV := min(u, float64(part.Dx())-u), min(v, float64(part.Dy())-v)
		switch {
		case insideU > tieU && insideV > tieV:
			p.blend(x, y, texelAt(u, v), ink)
		case insideU > -tieU && insideV > -tieV:
			p.Pixels[i].Slack = 255
		}
	}
}
