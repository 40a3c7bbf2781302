package text

import (
	"image"
	"math"

	"example.com/maid/components"
)

// Effect is what a pen adds to a glyph.
type Effect int32

// The effects. Any other value is Plain.
const (
	Plain    Effect = iota
	Shadowed        // one copy behind, at the offset
	Doubled         // the glyph again, at a quarter of its coverage
	Outlined        // copies behind, on an ellipse whose radii are the offset
)

// MaxOffset bounds each part of a pen's offset, in both directions.
const MaxOffset = 16

// RGB is a colour as 0xRRGGBB.
type RGB uint32

// Pen says how glyphs are painted.
type Pen struct {
	Color       RGB         `stored:"color"`
	EffectColor RGB         `stored:"effectColor"`
	Effect      Effect      `stored:"effect"`
	Offset      image.Point `stored:"offset"`
	// Dim maps coverage to alpha over 17 steps, not 16, as AGE does from SYS4433 on.
	Dim bool `stored:"dim"`
}

// maxCopies is more than any effect makes.
const maxCopies = 4 * (2*MaxOffset + 1)

// copies appends the offsets of the effect's copies of a glyph.
func (p Pen) copies(points []image.Point) []image.Point {
	radii := image.Pt(max(p.Offset.X, -p.Offset.X), max(p.Offset.Y, -p.Offset.Y))
	switch {
	case p.Effect == Shadowed:
		return append(points, p.Offset)
	case p.Effect != Outlined:
		return points
	case radii == image.Pt(1, 1):
		// AGE's sampling of this circle misses two of the diagonals.
		return append(points, []image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}...)
	}
	for y := -radii.Y; y <= radii.Y; y++ {
		for x := -radii.X; x <= radii.X; x++ {
			endsRow := max(x, -x) == halfChord(radii.X, radii.Y, y)
			endsColumn := max(y, -y) == halfChord(radii.Y, radii.X, x)
			if endsRow || endsColumn {
				points = append(points, image.Pt(x, y))
			}
		}
	}
	return points
}

// halfChord returns how far an ellipse reaches along one axis, at a distance
// along the other, to the nearest pixel.
func halfChord(along, across, distance int) int {
	if across == 0 {
		return along
	}
	// The whole part of a small integer's root is exact everywhere.
	twice := int(math.Sqrt(float64(4 * along * along * (across*across - distance*distance))))
	return (twice + across) / (2 * across)
}

// Passes returns how many times Paint goes over each glyph.
func (p Pen) Passes() int { return len(p.copies(make([]image.Point, 0, maxCopies))) + 1 }

// Reach returns how far the effect can pass a glyph's side.
func (p Pen) Reach() int {
	if p.Effect == Shadowed || p.Effect == Outlined {
		return max(p.Offset.X, -p.Offset.X)
	}
	return 0
}

// Ink returns a rectangle that holds all that Paint would touch.
func (t *Typesetter) Ink(p Pen, clusters ...Cluster) (all image.Rectangle) {
	for i := range clusters {
		all = all.Union(p.ink(t.mask(&clusters[i])))
	}
	return all
}

func (p Pen) ink(m placedMask) image.Rectangle {
	ink := m.coverage.Rect.Add(m.at)
	switch p.Effect {
	case Shadowed:
		return ink.Union(ink.Add(p.Offset))
	case Outlined:
		return ink.Add(p.Offset).Union(ink.Sub(p.Offset))
	}
	return ink
}

// Paint paints clusters, clipped to dst.
func (t *Typesetter) Paint(dst *image.NRGBA, p Pen, clusters ...Cluster) {
	t.masks = t.masks[:0]
	for i := range clusters {
		t.masks = append(t.masks, t.mask(&clusters[i]))
	}
	p.paint(dst, t.masks...)
	clear(t.masks)
}

// placedMask is a cluster's coverage, with the top left corner of its cell.
type placedMask struct {
	coverage *image.Alpha
	at       image.Point
	color    components.ARGB // 0 for the pen's
}

func (t *Typesetter) mask(c *Cluster) placedMask {
	return placedMask{t.image(c).coverage(), image.Pt(c.At.X+c.Indent, c.At.Y), c.Style.Color}
}

// paint paints all of the effect first, so that no outline covers a neighbour.
func (p Pen) paint(dst *image.NRGBA, masks ...placedMask) {
	steps := solid
	if p.Dim {
		steps++
	}
	var full, quarter [solid + 1]uint8
	for coverage := range full {
		full[coverage] = uint8(coverage * 255 / steps)
		quarter[coverage] = uint8(coverage / 4 * 255 / steps)
	}
	for _, offset := range p.copies(make([]image.Point, 0, maxCopies)) {
		for _, m := range masks {
			stamp(dst, m.coverage, m.at.Add(offset), p.EffectColor, &full)
		}
	}
	for _, m := range masks {
		color := p.Color
		if m.color != 0 {
			color = RGB(m.color.RGB())
		}
		stamp(dst, m.coverage, m.at, color, &full)
		if p.Effect == Doubled {
			stamp(dst, m.coverage, m.at, color, &quarter)
		}
	}
}

// stamp paints one colour through a mask by AGE's rule: the colour is mixed by
// the new alpha alone, and a pixel keeps the larger alpha.
func stamp(dst *image.NRGBA, mask *image.Alpha, at image.Point, c RGB, alphas *[solid + 1]uint8) {
	area := mask.Rect.Add(at).Intersect(dst.Rect)
	r, g, b := uint8(c>>16), uint8(c>>8), uint8(c)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for x, coverage := range mask.Pix[mask.PixOffset(area.Min.X-at.X, y-at.Y):][:area.Dx()] {
			a := alphas[coverage]
			if a == 0 {
				continue
			}
			px := row[4*x : 4*x+4 : 4*x+4]
			if a == 255 || px[3] == 0 {
				px[0], px[1], px[2], px[3] = r, g, b, a
			} else {
				px[0], px[1], px[2] = mix(px[0], r, a), mix(px[1], g, a), mix(px[2], b, a)
				px[3] = max(px[3], a)
			}
		}
	}
}

func mix(under, over, a uint8) uint8 {
	return uint8((uint32(over)*uint32(a) + uint32(under)*uint32(255-a)) / 255)
}
