package shape

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/outline"
)

// Painter has the room that painting needs. The zero value is ready.
type Painter struct {
	tracer   tracer
	scanner  outline.Scanner
	softener softener
}

// Paint replaces all of a picture with a view of a shape, in white. Clear texels are white
// too, so that filtering shows no fringe. No texel depends on the picture's rectangle.
func (p *Painter) Paint(m *image.NRGBA, s *components.Shape, view View) {
	f := figureOf(s)
	p.scanner.Scan(p.tracer.trace(&f, view), m.Rect, 0, func(r outline.Run) {
		alpha := uint8((r.Coverage*255 + outline.Whole/2) / outline.Whole)
		texels := m.Pix[m.PixOffset(r.From, r.Y):][:4*(r.To-r.From)]
		*(*[4]byte)(texels) = [4]byte{255, 255, 255, alpha}
		for done := 4; done < len(texels); done *= 2 {
			copy(texels[done:], texels[:done])
		}
	})
	if f.soft > 0 {
		p.softener.soften(m, &f, view)
	}
}

// Shows reports whether a texel of a view of a shape is not clear.
func (p *Painter) Shows(s *components.Shape, view View, at image.Point) bool {
	texel := image.NewNRGBA(image.Rectangle{at, at.Add(image.Pt(1, 1))})
	p.Paint(texel, s, view)
	return texel.Pix[3] > 0
}
