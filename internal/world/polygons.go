package world

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// The limits on polygons.
const (
	MaxPolygons = 1 << 16
	MaxVertices = 1 << 20 // in all of them together
)

// Polygon is the one component of a polygon's entity.
type Polygon struct {
	Handle components.Handle `stored:"handle"`
	Shape  raster.Polygon    `stored:"shape"`
	Fade   components.Fade   `stored:"fade"` // runs if it has a duration and the shape has vertices
	Start  components.Start  `stored:"start"`
}

// StoredName names it in a snapshot.
func (*Polygon) StoredName() string { return "polygon" }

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

// Polygons are entities beside the objects. A handle can name one of each, and
// they are drawn together in handle order. A pointer to one holds until some come or go.
type Polygons struct {
	column   Column[Polygon]
	order    zorder.Index
	vertices int
	edits    uint64
}

// Len returns the number of polygons.
func (s *Polygons) Len() int { return s.order.Len() }

// Edits returns a count that grows with each edit.
func (s *Polygons) Edits() uint64 { return s.edits }

// In yields the polygons of a span, by ascending handle.
func (s *Polygons) In(handles Span) iter.Seq[*Polygon] {
	return func(yield func(*Polygon) bool) {
		for h, e := range s.order.From(components.Handle(handles.First)) {
			if !handles.Contains(h) || !yield(s.column.at(e)) {
				return
			}
		}
	}
}

// Edit returns a polygon for changing. One that is missing is made, white and
// without vertices.
func (s *Polygons) Edit(h components.Handle) (*Polygon, error) {
	s.edits++
	if e, found := s.order.Find(h); found {
		return s.column.at(e), nil
	}
	if s.Len() == MaxPolygons {
		return nil, fmt.Errorf("the limit of %d polygons is reached", MaxPolygons)
	}
	w := s.column.untyped.w
	e := w.arche.NewEntity(w.list(s.column.id)...)
	p := s.column.at(e)
	*p = Polygon{Handle: h, Shape: raster.Polygon{
		Color:    components.Color{ARGB: components.White},
		Textures: [2]components.Slot{raster.NoTexture, raster.NoTexture},
	}}
	s.remember(p, e)
	return p, nil
}

func (s *Polygons) remember(p *Polygon, e arche.Entity) {
	s.order.Put(p.Handle, e)
	s.vertices += len(p.Shape.Vertices)
}

func (s *Polygons) forget() {
	s.order.Clear()
	s.vertices = 0
}

// Resize gives a polygon so many vertices, for the caller to fill in.
func (s *Polygons) Resize(p *Polygon, vertices int) error {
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
func (s *Polygons) Clone(from, to components.Handle) (*Polygon, error) {
	e, found := s.order.Find(from)
	if !found {
		return nil, nil
	}
	original := *s.column.at(e)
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

// Erase removes the polygons of a span.
func (s *Polygons) Erase(handles Span) {
	for p := range s.In(handles) {
		e, _ := s.order.Find(p.Handle)
		s.edits++
		s.vertices -= len(p.Shape.Vertices)
		s.order.Delete(p.Handle)
		s.column.untyped.w.removeEntity(e)
	}
}

func (s *Polygons) fading() bool {
	for p := range s.In(AllHandles) {
		if p.Fading() {
			return true
		}
	}
	return false
}

func checkPolygons(polygons []Polygon) error {
	var handles []components.Handle
	for _, p := range polygons {
		handles = append(handles, p.Handle)
		unknown := func(slot components.Slot) bool { return slot != raster.NoTexture && !slot.Valid() }
		if slices.ContainsFunc(p.Shape.Textures[:], unknown) {
			return fmt.Errorf("polygon %d has a texture that is no slot", p.Handle)
		}
	}
	if len(polygons) > MaxPolygons || hasDuplicates(handles) {
		return errors.New("two polygons have one handle, or there are too many")
	}
	return nil
}
