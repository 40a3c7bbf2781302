package text

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// segment is a piece of a path, which starts where the last one has ended.
type segment struct {
	degree int            // 0 starts a contour, 1 is a line, and 2 and 3 are curves
	points [3]image.Point // any controls, and then the end
}

// path is a glyph's contours in its font's units.
type path []segment

func (p path) transform(f func(image.Point) image.Point) {
	for i := range p {
		for j := range max(p[i].degree, 1) {
			p[i].points[j] = f(p[i].points[j])
		}
	}
}

// bounds returns the rectangle of the path's points, controls included.
func (p path) bounds() (r image.Rectangle) {
	for i, s := range p {
		if i == 0 {
			r = image.Rectangle{Min: s.points[0], Max: s.points[0]}
		}
		for _, at := range s.points[:max(s.degree, 1)] {
			r.Min = image.Pt(min(r.Min.X, at.X), min(r.Min.Y, at.Y))
			r.Max = image.Pt(max(r.Max.X, at.X), max(r.Max.Y, at.Y))
		}
	}
	return r
}

var degrees = [...]int{opentype.SegmentOpLineTo: 1, opentype.SegmentOpQuadTo: 2, opentype.SegmentOpCubeTo: 3}

// rounded returns the path of one of the library's outlines.
func rounded(segments []opentype.Segment) (p path) {
	round := func(v float32) int { return int(math.Round(float64(min(max(v, math.MinInt16), math.MaxInt16)))) }
	for _, s := range segments {
		whole := segment{degree: degrees[s.Op]}
		for i, at := range s.Args {
			whole.points[i] = image.Pt(round(at.X), round(at.Y))
		}
		p = append(p, whole)
	}
	return p
}

// trueType is a font's TrueType glyphs, which are parsed one at a time. The library's own outlines
// would have them all parsed at once, and scale their parts with floats that some processors fuse.
type trueType struct {
	data    []byte
	offsets []uint32
}

// maxParts bounds the parts of a glyph, which in a damaged font may be made of itself.
const maxParts = 256

// path returns a glyph's, unless it has too many parts or joins them by their points, as few do.
func (t trueType) path(index uint16) (_ path, isSimple bool) {
	parts := maxParts
	p := t.assemble(index, &parts)
	return p, parts >= 0
}

func (t trueType) assemble(index uint16, partsLeft *int) (p path) {
	if *partsLeft--; *partsLeft < 0 || int(index)+1 >= len(t.offsets) {
		return nil
	}
	glyph, _, err := tables.ParseGlyph(t.data[t.offsets[index]:t.offsets[index+1]])
	if err != nil {
		return nil
	}
	switch glyph := glyph.Data.(type) {
	case tables.SimpleGlyph:
		start := 0
		for _, last := range glyph.EndPtsOfContours {
			p, start = p.withContour(glyph.Points[start:int(last)+1]), int(last)+1
		}
	case tables.CompositeGlyph:
		for _, part := range glyph.Glyphs {
			if part.IsAnchored() {
				*partsLeft = 0
			}
			own := t.assemble(part.GlyphIndex, partsLeft)
			own.transform(placing(part))
			p = append(p, own...)
		}
	}
	return p
}

// placing returns how a glyph scales and moves one of its parts.
func placing(part tables.CompositeGlyphPart) func(image.Point) image.Point {
	const bits = 14 // of a scale's fraction
	times := func(v int, scale float32) int { return (v*int(scale*(1<<bits)) + 1<<(bits-1)) >> bits }
	x, y := part.ArgsAsTranslation()
	m := part.Scale
	return func(p image.Point) image.Point {
		return image.Pt(int(x)+times(p.X, m[0])+times(p.Y, m[2]), int(y)+times(p.X, m[1])+times(p.Y, m[3]))
	}
}

// withContour appends a closed contour. Between two of its controls it passes through their middle.
func (p path) withContour(points []tables.GlyphContourPoint) path {
	at := func(i int) (_ image.Point, isControl bool) {
		const onCurve = 1
		point := points[(i+len(points))%len(points)]
		return image.Pt(int(point.X), int(point.Y)), point.Flag&onCurve == 0
	}
	// reached is where the contour is once it has passed a point.
	reached := func(i int) image.Point {
		this, isControl := at(i)
		switch next, nextIsControl := at(i + 1); {
		case !isControl:
			return this
		case nextIsControl:
			return this.Add(next).Div(2)
		default:
			return next
		}
	}
	p = append(p, segment{0, [3]image.Point{reached(-1)}})
	for i := range points {
		if this, isControl := at(i); isControl {
			p = append(p, segment{2, [3]image.Point{this, reached(i)}})
		} else {
			p = append(p, segment{1, [3]image.Point{this}})
		}
	}
	return p
}
