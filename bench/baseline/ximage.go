package baseline

import (
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"example.com/maid/components"
)

// XImage draws lists with x/image, from premultiplied pictures. It cannot add, and
// is for one goroutine.
type XImage struct {
	pictures map[*image.NRGBA]premultiplied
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
			draw.Draw(canvas, s.Box, image.NewUniform(s.Fill), image.Point{}, draw.Over)
			continue
		}
		p := x.premultiply(s.Picture)
		if w := s.Warp; w != nil {
			place := f64.Aff3{w.UX, w.VX, w.X, w.UY, w.VY, w.Y}
			filter := draw.ApproxBiLinear
			if s.Warp.Sampling == components.SamplingNearest {
				filter = draw.NearestNeighbor
			}
			filter.Transform(canvas, place, p.RGBA, p.Rect, draw.Over, nil)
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
	draw.Draw(p.RGBA, m.Rect, m, image.Point{}, draw.Src)
	if m.Opaque() {
		p.op = draw.Src
	}
	if x.pictures == nil {
		x.pictures = map[*image.NRGBA]premultiplied{}
	}
	x.pictures[m] = p
	return p
}
