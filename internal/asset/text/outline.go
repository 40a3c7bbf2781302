package text

import (
	"image"

	"example.com/maid/internal/asset/outline"
)

const (
	unit = outline.Unit
	// solid is the coverage of a pixel that is wholly inside a glyph.
	solid = 16
)

// flatten scales a glyph by size/em and replaces its curves with edges.
func flatten(segments path, size, em int) (o outline.Outline) {
	scale := func(v int) int {
		// A damaged font must not ask for a huge mask.
		return min(max(v, -2*em), 2*em) * size * unit / em
	}
	var start, pen image.Point
	lineTo := func(p image.Point) {
		if p != pen {
			o = append(o, outline.Edge{From: pen, To: p})
			pen = p
		}
	}
	pieces := min(4+size/8, 16)
	for _, s := range segments {
		curve := [4]image.Point{pen}
		for i, p := range s.points {
			curve[i+1] = image.Pt(scale(p.X), scale(p.Y))
		}
		switch s.degree {
		case 0:
			lineTo(start)
			start, pen = curve[1], curve[1]
		case 1:
			lineTo(curve[1])
		default:
			for step := 1; step <= pieces; step++ {
				lineTo(bezier(curve, s.degree, step, pieces))
			}
		}
	}
	lineTo(start)
	return o
}

// bezier returns the curve's point at step/steps, by de Casteljau's rule.
func bezier(p [4]image.Point, degree, step, steps int) image.Point {
	divisor := 1
	for n := degree; n > 0; n-- {
		for i := range n {
			p[i] = p[i].Mul(steps - step).Add(p[i+1].Mul(step))
		}
		divisor *= steps
	}
	return p[0].Div(divisor)
}

// frame returns the outline of a rectangle's border.
func frame(r image.Rectangle, thickness int) (o outline.Outline) {
	inner := r.Inset(thickness)
	for _, corners := range [][4]image.Point{
		{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}},
		{inner.Min, {inner.Min.X, inner.Max.Y}, inner.Max, {inner.Max.X, inner.Min.Y}},
	} {
		for i, from := range corners {
			o = append(o, outline.Edge{From: from, To: corners[(i+1)%4]})
		}
	}
	return o
}

// rasterize returns each pixel's coverage, from 0 to solid. Every stroke grows to the right by smear pixels.
func rasterize(o outline.Outline, smear int) *image.Alpha {
	if len(o) == 0 {
		return &image.Alpha{}
	}
	b := o.Bounds()
	mask := image.NewAlpha(image.Rectangle{
		Min: image.Pt(floorPixel(b.Min.X), floorPixel(b.Min.Y)),
		Max: image.Pt(ceilPixel(b.Max.X)+smear, ceilPixel(b.Max.Y)),
	})
	new(outline.Scanner).Scan(o, mask.Rect, smear, func(r outline.Run) {
		for x := r.From; x < r.To; x++ {
			mask.Pix[mask.PixOffset(x, r.Y)] = uint8((r.Coverage*solid + outline.Whole/2) / outline.Whole)
		}
	})
	return mask
}

func floorPixel(v int) int { return (v &^ (unit - 1)) / unit }
func ceilPixel(v int) int  { return floorPixel(v + unit - 1) }
