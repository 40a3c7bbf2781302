package shape

import (
	"image"
	"math"
	"slices"

	"example.com/maid/internal/asset/outline"
)

// tracer turns a figure into straight edges, in a view.
type tracer struct {
	view  View
	edges outline.Outline

	arc     []point // a quarter of the unit circle, from (1, 0) to (0, 1)
	contour []image.Point
}

func (t *tracer) trace(f *figure, view View) outline.Outline {
	t.view, t.edges = view, t.edges[:0]
	switch {
	case !f.box.isEmpty():
		t.fitArc(f.box.radius, 1)
		t.addBox(f.box)
		t.closeContour()
		if !f.hole.isEmpty() {
			t.addBox(f.hole)
			slices.Reverse(t.contour)
			t.closeContour()
		}
	case f.reach > 0:
		t.addStroke(f.path, f.reach)
	default:
		t.add(f.path...)
		t.closeContour()
	}
	return t.edges
}

// fitArc makes the arc fine enough for some circles of a radius to be off by under 1/128 texel,
// unless they are so many and so large that their edges would fill the memory.
func (t *tracer) fitArc(radius float64, circles int) {
	const mostSteps, tanSixteenth = 1 << 13, math.Sqrt2 - 1
	steps := mostSteps / circles // in an eighth of a turn
	if enough := math.Ceil(math.Sqrt(11 * radius * t.view.scale())); enough < float64(steps) {
		steps = int(enough)
	}
	steps = max(steps, 2)
	t.arc = t.arc[:0]
	for i := range steps + 1 { // the tangent of half an angle gives its sine and cosine
		tan := tanSixteenth * float64(i) / float64(steps)
		square := float64(tan * tan)
		t.arc = append(t.arc, point{1 - square, tan + tan}.times(1/(1+square)))
	}
	for _, p := range slices.Backward(t.arc[:steps]) {
		t.arc = append(t.arc, point{p.y, p.x})
	}
}

// addBox goes round clockwise.
func (t *tracer) addBox(b box) {
	arc, straight := t.arc, b.half.minus(point{b.radius, b.radius})
	if b.radius == 0 {
		arc = arc[:1]
	}
	for quarter, side := range [...]point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		for _, p := range arc {
			if quarter%2 == 1 {
				p.x, p.y = p.y, p.x
			}
			p = straight.plus(p.times(b.radius))
			t.add(b.centre.plus(point{float64(p.x * side.x), float64(p.y * side.y)}))
		}
	}
}

// addStroke adds a disc for each point and a band between each two. All go round
// clockwise, so that they add up where they overlap.
func (t *tracer) addStroke(path []point, reach float64) {
	t.fitArc(reach, max(len(path), 1))
	for i, to := range path {
		t.addBox(box{to, point{reach, reach}, reach})
		t.closeContour()
		if from := path[max(i-1, 0)]; from != to {
			along := to.minus(from)
			left := point{along.y, -along.x}.times(reach / along.length())
			t.add(from.plus(left), to.plus(left), to.minus(left), from.minus(left))
			t.closeContour()
		}
	}
}

func (t *tracer) add(points ...point) {
	for _, p := range points {
		p = t.view.at(p)
		t.contour = append(t.contour, image.Pt(inUnits(p.x), inUnits(p.y)))
	}
}

func (t *tracer) closeContour() {
	for i, from := range t.contour {
		t.edges = append(t.edges, outline.Edge{From: from, To: t.contour[(i+1)%len(t.contour)]})
	}
	t.contour = t.contour[:0]
}

// inUnits converts any number alike on all processors.
func inUnits(texels float64) int {
	units := math.Floor(float64(texels*outline.Unit) + 0.5)
	switch {
	case units > outline.Farthest:
		return outline.Farthest
	case units > -outline.Farthest:
		return int(units)
	}
	return -outline.Farthest
}
