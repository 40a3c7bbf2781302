package graphics

import (
	"fmt"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
)

// EditPolygon returns a handle's polygon for changing. One that is missing is made,
// white and without vertices.
func (s *Service) EditPolygon(h components.Handle) (*world.Polygon, error) {
	if s.core.Polygon(h) == nil {
		if s.core.Polygons.Len() >= world.MaxPolygons {
			return nil, fmt.Errorf("the limit of %d polygons is reached", world.MaxPolygons)
		}
		s.core.SetPolygon(h, world.Polygon{Shape: raster.Polygon{
			Color:    components.Color{ARGB: components.White},
			Textures: [2]components.Slot{raster.NoTexture, raster.NoTexture},
		}})
	}
	return ecs.ColumnOf[world.Polygon](s.world).Edit(h), s.world.Err()
}

// ResizePolygon is EditPolygon that gives it so many vertices, for the caller to fill in.
func (s *Service) ResizePolygon(by service.Caller, h components.Handle, vertices int) (*world.Polygon, error) {
	p, err := s.EditPolygon(h)
	if err != nil || vertices == len(p.Shape.Vertices) {
		return p, err
	}
	more := vertices - len(p.Shape.Vertices)
	if s.state.vertices+more > world.MaxVertices {
		s.countVertices(by) // since some may have been erased
	}
	if s.state.vertices+more > world.MaxVertices {
		return nil, fmt.Errorf("%d vertices would pass the limit of %d for all polygons", vertices, world.MaxVertices)
	}
	s.state.vertices += more
	p.Shape.Vertices = make([]raster.Vertex, vertices)
	return p, nil
}

func (s *Service) countVertices(by service.Caller) {
	by.Pay(EditSteps * int64(s.core.Polygons.Len()))
	s.state.vertices = 0
	for h := range s.core.Polygons.In(world.AllHandles) {
		s.state.vertices += len(s.core.Polygon(h).Shape.Vertices)
	}
}
