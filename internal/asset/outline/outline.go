// Package outline finds how much of each pixel some closed paths cover. It works in
// integers, so glyphs and shapes are the same on every processor.
package outline

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

const (
	// Unit is one pixel in an outline's coordinates.
	Unit = 256
	// Farthest is the limit of those coordinates, either way.
	Farthest = 1 << 60
	// scanlines is the number of samples down a pixel. Across it, coverage is exact.
	scanlines = 16
	// Whole is the coverage of a pixel that lies wholly inside.
	Whole = scanlines * Unit
)

// Edge is a straight piece of an outline.
type Edge struct{ From, To image.Point }

// Outline is a set of closed paths, filled by the nonzero rule.
type Outline []Edge

// Transform replaces each point.
func (o Outline) Transform(f func(image.Point) image.Point) {
	for i, e := range o {
		o[i] = Edge{f(e.From), f(e.To)}
	}
}

// Move shifts each point.
func (o Outline) Move(by image.Point) { o.Transform(by.Add) }

// Bounds returns the rectangle of its points.
func (o Outline) Bounds() (r image.Rectangle) {
	for i, e := range o {
		if i == 0 {
			r = image.Rectangle{Min: e.From, Max: e.From}
		}
		r.Min = image.Pt(min(r.Min.X, e.To.X), min(r.Min.Y, e.To.Y))
		r.Max = image.Pt(max(r.Max.X, e.To.X), max(r.Max.Y, e.To.Y))
	}
	return r
}

// Run is some pixels of one row that are covered alike.
type Run struct {
	Y, From, To int
	Coverage    int // from 0 to Whole
}

// Scanner has the room that scanning needs. The zero value is ready.
type Scanner struct {
	waiting, active []slope
	steps           []int32 // by how much each pixel's coverage passes that of the one before
}

// slope is an edge that is not level, from its top down.
type slope struct {
	top, size image.Point
	winding   int
	x         int // where it meets the scanline
}

// Scan yields all pixels of a window, row by row. A pixel's coverage does not depend on the
// window. All that is inside grows to the right by smear pixels, which is how a glyph becomes bold.
func (s *Scanner) Scan(o Outline, window image.Rectangle, smear int, yield func(Run)) {
	left, top, width := window.Min.X*Unit, window.Min.Y*Unit, window.Dx()
	s.begin(o, top, window.Max.Y*Unit)
	s.steps = append(s.steps[:0], make([]int32, width+2)...)
	waiting := s.waiting
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for line := range scanlines {
			waiting = s.advance(waiting, y*Unit+(2*line+1)*Unit/(2*scanlines))
			winding, done := 0, 0
			for i := range s.active {
				if winding += s.active[i].winding; winding != 0 {
					from, to := max(s.active[i].x-left, done), min(s.active[i+1].x-left+smear*Unit, width*Unit)
					if from < to {
						s.cover(from, to)
						done = to
					}
				}
			}
		}
		s.endRow(window.Min.X, y, yield)
	}
}

// begin lists the edges that reach between two heights, from the top.
func (s *Scanner) begin(o Outline, top, bottom int) {
	s.waiting, s.active = s.waiting[:0], s.active[:0]
	for _, e := range o {
		winding := 1
		if e.From.Y > e.To.Y {
			e.From, e.To, winding = e.To, e.From, -1
		}
		if e.From.Y < e.To.Y && e.From.Y < bottom && e.To.Y > top {
			s.waiting = append(s.waiting, slope{top: e.From, size: e.To.Sub(e.From), winding: winding})
		}
	}
	slices.SortFunc(s.waiting, func(a, b slope) int { return cmp.Compare(a.top.Y, b.top.Y) })
}

// advance makes active the edges that meet a scanline, from left to right, and returns those below it.
func (s *Scanner) advance(waiting []slope, y int) []slope {
	for ; len(waiting) > 0 && waiting[0].top.Y <= y; waiting = waiting[1:] {
		s.active = append(s.active, waiting[0])
	}
	kept, sorted := 0, true
	for i := range s.active {
		e := &s.active[i]
		if y-e.top.Y >= e.size.Y {
			continue
		}
		e.x = e.top.X + share(e.size.X, y-e.top.Y, e.size.Y)
		sorted = sorted && (kept == 0 || s.active[kept-1].x <= e.x)
		if kept < i {
			s.active[kept] = *e
		}
		kept++
	}
	if s.active = s.active[:kept]; !sorted {
		slices.SortFunc(s.active, func(a, b slope) int { return cmp.Compare(a.x, b.x) })
	}
	return waiting
}

// share returns n*part/whole, rounded toward 0, even if that product overflows.
func share(n, part, whole int) int {
	high, low := bits.Mul64(uint64(max(n, -n)), uint64(part))
	quotient, _ := bits.Div64(high, low, uint64(whole))
	if n < 0 {
		return -int(quotient)
	}
	return int(quotient)
}

// cover adds a span of one scanline to the pixels that it passes.
func (s *Scanner) cover(from, to int) {
	s.steps[from/Unit] += int32(Unit - from%Unit)
	s.steps[from/Unit+1] += int32(from % Unit)
	s.steps[to/Unit] -= int32(Unit - to%Unit)
	s.steps[to/Unit+1] -= int32(to % Unit)
}

func (s *Scanner) endRow(left, y int, yield func(Run)) {
	steps, coverage := s.steps[:len(s.steps)-2], 0
	for from := 0; from < len(steps); {
		to := from + 1
		for to < len(steps) && steps[to] == 0 {
			to++
		}
		coverage += int(steps[from])
		yield(Run{y, left + from, left + to, coverage})
		from = to
	}
	clear(s.steps)
}
