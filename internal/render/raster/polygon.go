package raster

import (
	"iter"
	"math"

	"example.com/maid/components"
)

// Polygon is a strip or a fan of triangles, in the target's coordinates. It
// covers the pixels whose centres lie inside, or on a top or left edge.
type Polygon struct {
	Vertices []Vertex         `stored:"vertices"`
	Fan      bool             `stored:"fan"`
	Color    components.Color `stored:"color"` // multiplies each vertex's own
	// Textures are the slots that it shows, the second laid over the first. One
	// that is empty or invalid is left out.
	Textures [2]components.Slot `stored:"textures"`
}

// NoTexture is the slot of a texture that is not used.
const NoTexture components.Slot = -1

// Vertex is a corner of a polygon. X and Y count to a 256th of a pixel, and no
// farther than MaxCoordinate; a triangle with a NaN in either is not drawn. U
// and V go from 0 to 1 across a texture.
type Vertex struct {
	X     float32         `stored:"x"`
	Y     float32         `stored:"y"`
	U     float32         `stored:"u"`
	V     float32         `stored:"v"`
	Color components.ARGB `stored:"color"`
}

// MaxCoordinate bounds a vertex, so that a triangle's areas fit 64 bits.
const MaxCoordinate = 1 << 21

func (p *Polygon) reads(slot components.Slot) bool {
	return len(p.Vertices) > 0 && (p.Textures[0] == slot || p.Textures[1] == slot)
}

// triangles yields those that may cover a pixel, each with its box.
func (p *Polygon) triangles() iter.Seq2[triangle, Box] {
	return func(yield func(triangle, Box) bool) {
		for last := 2; last < len(p.Vertices); last++ {
			first := last - 2
			if p.Fan {
				first = 0
			}
			t := newTriangle(p.corner(first), p.corner(last-1), p.corner(last))
			if box := t.box(); !box.Empty() && !yield(t, box) {
				return
			}
		}
	}
}

func (p *Polygon) corner(i int) corner {
	v := p.Vertices[i]
	const farthestTexture = 1 << 16 // keeps the texel's number within a fixed
	return corner{
		x:     int64(math.Floor(float64(bounded(v.X, MaxCoordinate)*subpixels) + 0.5)),
		y:     int64(math.Floor(float64(bounded(v.Y, MaxCoordinate)*subpixels) + 0.5)),
		u:     bounded(v.U, farthestTexture),
		v:     bounded(v.V, farthestTexture),
		color: RoundDown.divider().multiply(pixelOf(v.Color), pixelOf(p.Color.ARGB)),
		lost:  math.IsNaN(float64(v.X)) || math.IsNaN(float64(v.Y)),
	}
}

// bounded takes a NaN as 0.
func bounded(v float32, limit float64) float64 {
	if math.IsNaN(float64(v)) {
		return 0
	}
	return min(max(float64(v), -limit), limit)
}

// rectangle returns the box and the colour of a polygon that is an upright
// rectangle of one colour.
func (p *Polygon) rectangle() (box Box, color pixel, ok bool) {
	if len(p.Vertices) != 4 {
		return Box{}, 0, false
	}
	// The two triangles share the edge from b to c.
	a, b, c, d := p.corner(0), p.corner(1), p.corner(2), p.corner(3)
	if p.Fan {
		a, b = b, a
	}
	upright := a.y == b.y && a.x == c.x && d.x == b.x && d.y == c.y ||
		a.x == b.x && a.y == c.y && d.y == b.y && d.x == c.x
	flat := a.color == b.color && a.color == c.color && a.color == d.color
	if !upright || !flat || d.lost {
		return Box{}, 0, false
	}
	half := newTriangle(a, b, c)
	return half.box(), a.color, !half.box().Empty()
}

// work is Pass.Work for a polygon.
func (p *Polygon) work(target Box) (pixels int64) {
	const perTriangle, perRow, shading, filtering = 256, 32, 4, 12
	perPixel := int64(shading)
	for _, slot := range p.Textures {
		if slot.Valid() {
			perPixel += filtering
		}
	}
	if box, _, ok := p.rectangle(); ok && perPixel == shading {
		return int64(box.Intersect(target).Area())
	}
	for _, box := range p.triangles() {
		box = box.Intersect(target)
		pixels += perPixel*int64(box.Area())/2 + perRow*int64(max(box.height(), 0))
	}
	return pixels + perTriangle*int64(len(p.Vertices))
}

// addPolygon makes a command of each triangle, or one fill of a flat rectangle.
func (d *drawing) addPolygon(p *Polygon) run {
	var textures [2]*Image
	used := 0
	for _, slot := range p.Textures {
		if slot.Valid() && d.Sources[slot] != nil {
			textures[used] = d.Sources[slot]
			used++
		}
	}
	first := len(d.triangles)
	if box, color, ok := p.rectangle(); ok && used == 0 {
		d.addShape(box, Ink{color.argb(), White, KnownMode(p.Color.Mode)}, triangle{})
	} else {
		for t, box := range p.triangles() {
			t.textures = textures
			d.addShape(box, Ink{components.White, shaded, KnownMode(p.Color.Mode)}, t)
		}
	}
	return run{list: &d.shapes, from: first, to: len(d.triangles)}
}

func (d *drawing) addShape(box Box, ink Ink, t triangle) {
	if ink.Color.Alpha() == 0 && !d.overwrites(ink.Mode) {
		return
	}
	d.shapes.Boxes = append(d.shapes.Boxes, box)
	d.shapes.Paints = append(d.shapes.Paints, Paint{Ink: ink})
	d.triangles = append(d.triangles, t)
}
