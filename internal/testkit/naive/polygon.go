package naive

import (
	"math"
	"slices"
)

// Vertex is a corner of a polygon, at a multiple of 1/256 pixel.
type Vertex struct {
	X, Y, U, V float64
	Color      RGBA
}

// DrawPolygon draws a strip or a fan with up to two textures. The ink's colour
// multiplies those of the vertices.
func (p *Picture) DrawPolygon(vertices []Vertex, fan bool, textures []*Picture, ink Ink) {
	vertices = slices.Clone(vertices)
	for i := range vertices {
		for c := range ink.Color {
			vertices[i].Color[c] = vertices[i].Color[c] * ink.Color[c] / 255
		}
	}
	ink.Color = white
	for i := 0; i+2 < len(vertices); i++ {
		corners := [3]Vertex{vertices[i], vertices[i+1], vertices[i+2]}
		if fan {
			corners[0] = vertices[0]
		}
		for n := range p.Pixels {
			x, y := n%p.Size.X, n/p.Size.X
			if shares, inside := sharesOf(corners, float64(x)+0.5, float64(y)+0.5); inside {
				p.blend(x, y, ink.shade(corners, shares, textures), ink)
			}
		}
	}
}

// sharesOf returns how much each corner counts at a point. A point on an edge is
// inside if it would be after a tiny step right, or else down.
func sharesOf(corners [3]Vertex, x, y float64) (shares [3]float64, inside bool) {
	side := func(a, b Vertex, x, y float64) float64 { return (b.X-a.X)*(y-a.Y) - (b.Y-a.Y)*(x-a.X) }
	for i, c := range corners {
		a, b := corners[(i+1)%3], corners[(i+2)%3]
		whole := side(a, b, c.X, c.Y)
		here, right, below := side(a, b, x, y)/whole, side(a, b, x+1, y)/whole, side(a, b, x, y+1)/whole
		if whole == 0 || slices.Compare([]float64{here, right, below}, []float64{0, 0, 0}) < 0 {
			return shares, false
		}
		shares[i] = here
	}
	return shares, true
}

func (ink Ink) shade(corners [3]Vertex, shares [3]float64, textures []*Picture) (color Pixel) {
	mean := func(of func(Vertex) float64) float64 {
		return shares[0]*of(corners[0]) + shares[1]*of(corners[1]) + shares[2]*of(corners[2])
	}
	for c := range color.RGBA {
		exact := mean(func(v Vertex) float64 { return float64(v.Color[c]) })
		color.RGBA[c] = int(math.Round(exact))
		if math.Abs(exact-math.Round(exact)) > 0.499 {
			color.Slack = 1
		}
	}
	u, v := mean(func(v Vertex) float64 { return v.U }), mean(func(v Vertex) float64 { return v.V })
	texel := Pixel{RGBA: white}
	for stage, texture := range textures {
		upper := texture.filter(u*float64(texture.Size.X), v*float64(texture.Size.Y))
		if stage == 0 {
			texel = upper
			continue
		}
		a := upper.RGBA[3]
		upper.RGBA[3] = 255
		for c, lower := range texel.RGBA {
			texel.RGBA[c] = ink.q(upper.RGBA[c]*a + lower*(255-a))
		}
		texel.Slack += 2 * upper.Slack
	}
	for c := range color.RGBA {
		color.RGBA[c] = ink.q(color.RGBA[c] * texel.RGBA[c])
	}
	color.Slack += texel.Slack
	return color
}
