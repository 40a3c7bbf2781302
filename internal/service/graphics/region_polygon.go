package graphics

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// PolygonRegion is the pixels that an outline winds around. Its top and left edges
// are inside, and its bottom and right edges are not.
type PolygonRegion struct {
	edges       []edge
	top, bottom int64
}

// edge is a side of a polygon.
type edge struct {
	upper, lower point
	winding      int // 1 if the outline runs down it, else -1
}

// NewPolygonRegion returns the polygon with these corners, moved by an offset.
func NewPolygonRegion(xs, ys []int32, offset image.Point) PolygonRegion {
	p := PolygonRegion{edges: make([]edge, len(xs)), top: maxCoordinate, bottom: -maxCoordinate}
	for i := range xs {
		next := (i + 1) % len(xs)
		from, ok := moved(xs[i], ys[i], offset)
		if !ok {
			return PolygonRegion{}
		}
		to, _ := moved(xs[next], ys[next], offset)
		if from.y < to.y {
			p.edges[i] = edge{upper: from, lower: to, winding: 1}
		} else {
			p.edges[i] = edge{upper: to, lower: from, winding: -1}
		}
		p.top, p.bottom = min(p.top, from.y), max(p.bottom, from.y)
	}
	return p
}

func (p PolygonRegion) rows() (top, bottom int64) { return p.top, p.bottom }

// cover adds to the band's top row the columns that an edge passes further
// down, since a column changes sides nowhere else.
func (p PolygonRegion) cover(top, bottom int64) ([]span, int64) {
	spans := p.row(top)
	for _, e := range p.edges {
		if bottom-top > 1 && e.lower.y > top && e.upper.y < bottom {
			spans = appendSpan(spans, e.columns(top, bottom-1))
		}
	}
	const stepsPerEdge = 8 // and as many for each round of sorting
	edges := len(p.edges)
	return spans, int64(edges * stepsPerEdge * (1 + bits.Len(uint(edges))))
}

// row returns the pixels of one row.
func (p PolygonRegion) row(y int64) (spans []span) {
	type crossing struct {
		x       int64
		winding int
	}
	var crossings []crossing
	for _, e := range p.edges {
		if e.upper.y <= y && y < e.lower.y {
			crossings = append(crossings, crossing{e.column(y), e.winding})
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	winding := 0
	for i, c := range crossings {
		if winding != 0 {
			spans = appendSpan(spans, span{crossings[i-1].x, c.x})
		}
		winding += c.winding
	}
	return spans
}

func appendSpan(spans []span, s span) []span {
	if s.left == s.right {
		return spans
	}
	return append(spans, s)
}

// column returns the first column that is not left of a sloping edge in a row.
func (e edge) column(y int64) int64 {
	run, height := (e.lower.x-e.upper.x)*(y-e.upper.y), e.lower.y-e.upper.y
	if run > 0 {
		run += height - 1 // round up, as division does for a negative run
	}
	return e.upper.x + run/height
}

// columns returns those that the edge passes from one row to another.
func (e edge) columns(first, last int64) span {
	from, to := e.upper.x, e.lower.x
	if e.upper.y != e.lower.y {
		from, to = e.column(max(first, e.upper.y)), e.column(min(last, e.lower.y))
	}
	return span{min(from, to), max(from, to)}
}
