package baseline

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// XImage draws lists with x/image, from premultiplied pictures. It is for one goroutine.
type XImage struct {
	pictures map[*image.NRGBA]premultiplied
	tinted   image.RGBA
}

type premultiplied struct {
	*image.RGBA
	op draw.Op
}

// Draw draws the part of a list that lies in the canvas's rectangle.
func (x *XImage) Draw(canvas *image.RGBA, sprites []Sprite) {
	for _, s := range sprites {
		if !s.Box.Overlaps(canvas.Rect) {
			continue
		}
		if s.Picture == nil {
			draw.Draw(canvas, s.Box, image.NewUniform(s.Color), image.Point{}, draw.Over)
			continue
		}
		p := x.premultiply(s.Picture)
		if s.Color != Plain {
			p = premultiplied{x.tint(p.RGBA, s.Color), draw.Over}
		}
		if w := s.Warp; w != nil {
			draw.ApproxBiLinear.Transform(canvas, f64.Aff3{w.UX, w.VX, w.X, w.UY, w.VY, w.Y}, p.RGBA, p.Rect, draw.Over, nil)
		} else {
			draw.Draw(canvas, s.Box, p.RGBA, s.From, p.op)
		}
	}
}

func (x *XImage) premultiply(m *image.NRGBA) premultiplied {
	p, known := x.pictures[m]
	if known {
		return p
	}
	p = premultiplied{image.NewRGBA(m.Rect), draw.Over}
	if draw.Draw(p.RGBA, m.Rect, m, image.Point{}, draw.Src); m.Opaque() {
		p.op = draw.Src
	}
	if x.pictures == nil {
		x.pictures = map[*image.NRGBA]premultiplied{}
	}
	x.pictures[m] = p
	return p
}

// tint does what x/image has no operator for.
func (x *XImage) tint(m *image.RGBA, c color.NRGBA) *image.RGBA {
	r, g, b, a := c.RGBA()
	x.tinted = image.RGBA{Pix: append(x.tinted.Pix[:0], m.Pix...), Stride: m.Stride, Rect: m.Rect}
	for p := x.tinted.Pix; len(p) >= 4; p = p[4:] {
		p[0], p[1], p[2], p[3] = byte(uint32(p[0])*r>>16), byte(uint32(p[1])*g>>16), byte(uint32(p[2])*b>>16), byte(uint32(p[3])*a>>16)
	}
	return &x.tinted
}
