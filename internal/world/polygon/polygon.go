// Package polygon keeps a world's polygons, which share their handles with the
// objects and are drawn among them.
package polygon

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// The limits of a Set.
const (
	MaxPolygons = 1 << 16
	MaxVertices = 1 << 20 // in all polygons together
)

// Polygon is a shape with its stored colour, and the fade of that colour.
type Polygon struct {
	Handle components.Handle
	Shape  raster.Polygon
	Fade   components.Fade // runs if it has a duration and the shape has vertices
	Start  components.Start
}

// Fading reports whether the fade runs.
func (p *Polygon) Fading() bool { return p.Fade.Duration > 0 && len(p.Shape.Vertices) > 0 }

// Shown returns the shape in its present colour.
func (p *Polygon) Shown() raster.Polygon {
	shape := p.Shape
	if p.Fading() {
		shape.Color.ARGB = p.Fade.Value
	}
	return shape
}

// Set is all polygons, as plain data. A pointer to one holds until some come or go.
type Set struct {
	polygons []Polygon // by ascending handle
	vertices int
}

// All returns the polygons by ascending handle.
func (s *Set) All() []Polygon { return s.polygons }

// In returns the polygons of a range.
func (s *Set) In(r components.Range) []Polygon {
	from, to := s.indexes(r)
	return s.polygons[from:to]
}

func (s *Set) indexes(r components.Range) (from, to int) {
	below := func(handle int64) int {
		n, _ := slices.BinarySearchFunc(s.polygons, handle, func(p Polygon, handle int64) int {
			return cmp.Compare(int64(p.Handle), handle)
		})
		return n
	}
	return below(int64(r.First)), below(int64(r.First) + int64(max(r.Count, 0)))
}

// Edit returns a polygon. One that is missing is made, white and without vertices.
func (s *Set) Edit(h components.Handle) (*Polygon, error) {
	at, end := s.indexes(components.Range{First: h, Count: 1})
	if at == end {
		if len(s.polygons) == MaxPolygons {
			return nil, fmt.Errorf("the limit of %d polygons is reached", MaxPolygons)
		}
		s.polygons = slices.Insert(s.polygons, at, Polygon{Handle: h, Shape: raster.Polygon{
			Color:    components.Color{ARGB: components.White},
			Textures: [2]components.Slot{raster.NoTexture, raster.NoTexture},
		}})
	}
	return &s.polygons[at], nil
}

// Resize gives one of the set's polygons so many vertices, for the caller to fill in.
func (s *Set) Resize(p *Polygon, vertices int) error {
	others := s.vertices - len(p.Shape.Vertices)
	if vertices > MaxVertices-others {
		return fmt.Errorf("%d vertices would pass the limit of %d for all polygons", vertices, MaxVertices)
	}
	if vertices != len(p.Shape.Vertices) {
		p.Shape.Vertices = make([]raster.Vertex, vertices)
	}
	s.vertices = others + vertices
	return nil
}

// Clone copies a polygon, if there is one, to another handle, and returns the copy.
func (s *Set) Clone(from, to components.Handle) (*Polygon, error) {
	found := s.In(components.Range{First: from, Count: 1})
	if len(found) == 0 {
		return nil, nil
	}
	original := found[0]
	clone, err := s.Edit(to)
	if err == nil {
		err = s.Resize(clone, len(original.Shape.Vertices))
	}
	if err != nil {
		return nil, err
	}
	copy(clone.Shape.Vertices, original.Shape.Vertices)
	original.Handle, original.Shape.Vertices = to, clone.Shape.Vertices
	*clone = original
	return clone, nil
}

// Erase removes the polygons of a range, and reports whether there were any.
func (s *Set) Erase(r components.Range) bool {
	from, to := s.indexes(r)
	for i := from; i < to; i++ {
		s.vertices -= len(s.polygons[i].Shape.Vertices)
	}
	s.polygons = slices.Delete(s.polygons, from, to)
	return from < to
}

// Fading reports whether any polygon's fade runs.
func (s *Set) Fading() bool {
	for i := range s.polygons {
		if s.polygons[i].Fading() {
			return true
		}
	}
	return false
}
