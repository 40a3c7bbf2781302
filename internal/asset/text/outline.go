package text

import (
	"cmp"
	"image"
	"slices"
)

const (
	// unit is one pixel in an outline's coordinates.
	unit = 256
	// scanlines is the number of samples down a pixel. Across it, coverage is exact.
	scanlines = 16
	// solid is the coverage of a pixel that is wholly inside a glyph.
	solid = 16
)

// edge is a straight piece of an outline.
type edge struct{ from, to image.Point }

// outline is a set of closed paths, filled by the nonzero rule.
type outline []edge

// flatten scales a glyph by size/em and replaces its curves with edges.
func flatten(segments path, size, em int) (o outline) {
	scale := func(v int) int {
		// A damaged font must not ask for a huge mask.
		return min(max(v, -2*em), 2*em) * size * unit / em
	}
	var start, pen image.Point
	lineTo := func(p image.Point) {
		if p != pen {
			o = append(o, edge{pen, p})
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
func frame(r image.Rectangle, thickness int) (o outline) {
	inner := r.Inset(thickness)
	for _, corners := range [][4]image.Point{
		{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}},
		{inner.Min, {inner.Min.X, inner.Max.Y}, inner.Max, {inner.Max.X, inner.Min.Y}},
	} {
		for i, from := range corners {
			o = append(o, edge{from, corners[(i+1)%4]})
		}
	}
	return o
}

func (o outline) transform(f func(image.Point) image.Point) {
	for i, e := range o {
		o[i] = edge{f(e.from), f(e.to)}
	}
}

func (o outline) move(by image.Point) { o.transform(by.Add) }

func (o outline) bounds() (r image.Rectangle) {
	for i, e := range o {
		if i == 0 {
			r = image.Rectangle{Min: e.from, Max: e.from}
		}
		r.Min = image.Pt(min(r.Min.X, e.to.X), min(r.Min.Y, e.to.Y))
		r.Max = image.Pt(max(r.Max.X, e.to.X), max(r.Max.Y, e.to.Y))
	}
	return r
}

// crossing is where an edge meets a scanline.
type crossing struct{ x, winding int }

// crossings appends those at the height y, from left to right.
func (o outline) crossings(list []crossing, y int) []crossing {
	for _, e := range o {
		top, bottom := e.from, e.to
		winding := 1
		if top.Y > bottom.Y {
			top, bottom = bottom, top
			winding = -1
		}
		if top.Y <= y && y < bottom.Y {
			x := top.X + (bottom.X-top.X)*(y-top.Y)/(bottom.Y-top.Y)
			list = append(list, crossing{x, winding})
		}
	}
	slices.SortFunc(list, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	return list
}

// rasterize returns each pixel's coverage, from 0 to solid. Every stroke grows
// to the right by smear pixels, which is how a glyph becomes bold.
func (o outline) rasterize(smear int) *image.Alpha {
	if len(o) == 0 {
		return &image.Alpha{}
	}
	b := o.bounds()
	mask := image.NewAlpha(image.Rectangle{
		Min: image.Pt(floorPixel(b.Min.X), floorPixel(b.Min.Y)),
		Max: image.Pt(ceilPixel(b.Max.X)+smear, ceilPixel(b.Max.Y)),
	})
	left := mask.Rect.Min.X * unit
	area := make([]int, mask.Rect.Dx())
	var list []crossing
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		clear(area)
		for line := range scanlines {
			list = o.crossings(list[:0], y*unit+(2*line+1)*unit/(2*scanlines))
			winding, done := 0, 0
			for i, c := range list {
				winding += c.winding
				if winding != 0 {
					to := list[i+1].x - left + smear*unit
					cover(area, max(c.x-left, done), to)
					done = to
				}
			}
		}
		const whole = scanlines * unit
		for x, a := range area {
			mask.Pix[mask.PixOffset(mask.Rect.Min.X+x, y)] = uint8((a*solid + whole/2) / whole)
		}
	}
	return mask
}

// cover adds a span of one scanline to the pixels that it passes.
func cover(area []int, from, to int) {
	for from < to {
		next := min(to, (from/unit+1)*unit)
		area[from/unit] += next - from
		from = next
	}
}

func floorPixel(v int) int { return (v &^ (unit - 1)) / unit }
func ceilPixel(v int) int  { return floorPixel(v + unit - 1) }
