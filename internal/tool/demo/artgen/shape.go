package main

import (
	"math"
	"regexp"
	"strconv"
)

type point struct{ x, y float64 }

func (p point) toward(q point, t float64) point { return point{p.x + (q.x-p.x)*t, p.y + (q.y-p.y)*t} }

// A shape is a chain of points: a polygon when filled, a line when stroked.
type shape []point

var pathToken = regexp.MustCompile(`[MLCZ]|-?[0-9.]+`)

// path reads the commands M, L, C and Z of SVG's path syntax.
func path(text string) shape {
	var s shape
	tokens := pathToken.FindAllString(text, -1)
	next := func() point {
		x, _ := strconv.ParseFloat(tokens[0], 64)
		y, _ := strconv.ParseFloat(tokens[1], 64)
		tokens = tokens[2:]
		return point{x, y}
	}
	for len(tokens) > 0 {
		command := tokens[0]
		tokens = tokens[1:]
		switch command {
		case "M", "L":
			s = append(s, next())
		case "C":
			s = append(s, curve(s[len(s)-1], next(), next(), next())...)
		case "Z":
			s = append(s, s[0])
		}
	}
	return s
}

// curve flattens a cubic Bézier curve, leaving out its first point.
func curve(a, b, c, d point) shape {
	s := make(shape, 24)
	for i := range s {
		t := float64(i+1) / float64(len(s))
		middle := b.toward(c, t)
		s[i] = a.toward(b, t).toward(middle, t).toward(middle.toward(c.toward(d, t), t), t)
	}
	return s
}

func ellipse(x, y, rx, ry float64) shape {
	s := make(shape, 49)
	for i := range s {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 48)
		s[i] = point{x + rx*cos, y + ry*sin}
	}
	return s
}

func circle(x, y, r float64) shape { return ellipse(x, y, r, r) }

func rectangle(x, y, w, h float64) shape {
	return shape{{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}, {x, y}}
}

// placed returns the shape scaled about the origin, then moved to (x, y).
func (s shape) placed(x, y, scaleX, scaleY float64) shape {
	moved := make(shape, len(s))
	for i, p := range s {
		moved[i] = point{x + p.x*scaleX, y + p.y*scaleY}
	}
	return moved
}

// paired returns the shape and its mirror image across x = 0.
func (s shape) paired() []shape { return []shape{s, s.placed(0, 0, -1, 1)} }

// at returns the point a fraction t along the chain.
func (s shape) at(t float64) point {
	place := t * float64(len(s)-1)
	i := min(int(place), len(s)-2)
	return s[i].toward(s[i+1], place-float64(i))
}

// beads returns count circles strung along the chain.
func (s shape) beads(count int, radius float64) []shape {
	beads := make([]shape, count)
	for i := range beads {
		p := s.at(float64(i) / float64(count-1))
		beads[i] = circle(p.x, p.y, radius)
	}
	return beads
}

// widened returns the pieces of a round-ended line along the chain, whose
// width goes from first to last. All wind the same way, so they unite.
func (s shape) widened(first, last float64) []shape {
	radius := func(i int) float64 { return (first + (last-first)*float64(i)/float64(len(s)-1)) / 2 }
	var pieces []shape
	for i, p := range s {
		pieces = append(pieces, circle(p.x, p.y, radius(i)))
		if i == 0 || p == s[i-1] {
			continue
		}
		o, a, b := s[i-1], radius(i-1), radius(i)
		length := math.Hypot(p.x-o.x, p.y-o.y)
		nx, ny := (p.y-o.y)/length, (o.x-p.x)/length
		pieces = append(pieces, shape{
			{o.x + nx*a, o.y + ny*a}, {p.x + nx*b, p.y + ny*b}, {p.x - nx*b, p.y - ny*b},
			{o.x - nx*a, o.y - ny*a},
		})
	}
	return pieces
}
