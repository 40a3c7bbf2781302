package place

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

// Lens scales a rectangle of a scene to the whole of a target.
type Lens struct {
	x, y, scaleX, scaleY float64
}

// LensOn returns the lens from an area to a target of some size.
func LensOn(area components.Rect, target image.Point) Lens {
	return Lens{float64(area.X), float64(area.Y), float64(target.X) / float64(area.W), float64(target.Y) / float64(area.H)}
}

func (l Lens) point(x, y float64) (_, _ float64) {
	return float64((x - l.x) * l.scaleX), float64((y - l.y) * l.scaleY)
}

// Move takes a sprite to the target.
func (l Lens) Move(s *Sprite) {
	at := &s.At
	at.X, at.Y = l.point(at.X, at.Y)
	at.UX, at.UY, at.VX, at.VY = at.UX*l.scaleX, at.UY*l.scaleY, at.VX*l.scaleX, at.VY*l.scaleY
	if s.Clip != AllPixels {
		var clip Area
		clip.X0, clip.Y0 = l.point(float64(s.Clip.Min.X), float64(s.Clip.Min.Y))
		clip.X1, clip.Y1 = l.point(float64(s.Clip.Max.X), float64(s.Clip.Max.Y))
		s.Clip = clip.pixels()
	}
}

// Polygon returns a copy of one on the target.
func (l Lens) Polygon(p raster.Polygon) raster.Polygon {
	p.Vertices = slices.Clone(p.Vertices)
	for i := range p.Vertices {
		v := &p.Vertices[i]
		x, y := l.point(float64(v.X), float64(v.Y))
		v.X, v.Y = float32(x), float32(y)
	}
	return p
}

// Stack is the objects of a span from back to front, with their columns.
type Stack struct {
	batches []Columns
	objects []stackedRow
}

type stackedRow struct {
	Stacked
	batch, row int32
}

// Each yields them. The world must not change meanwhile.
func (s *Stack) Each(v *Scene, span world.Span, yield func(c *Columns, i int)) {
	s.batches, s.objects = s.batches[:0], s.objects[:0]
	var last Family
	for _, b := range v.world.Batches() {
		if !slices.ContainsFunc(b.Handles(), span.Contains) {
			continue
		}
		s.batches = append(s.batches, Columns{})
		batch := len(s.batches) - 1
		c := &s.batches[batch]
		v.Read(b, c)
		for i, h := range c.Handles {
			if span.Contains(h) {
				s.objects = append(s.objects, stackedRow{Stacked{h, v.OrderOf(c, i, &last)}, int32(batch), int32(i)})
			}
		}
	}
	slices.SortFunc(s.objects, func(a, b stackedRow) int { return a.Compare(b.Stacked) })
	for _, o := range s.objects {
		yield(&s.batches[o.batch], int(o.row))
	}
}
