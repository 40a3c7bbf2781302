package graphics

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
)

// Clone copies the object and the polygon of one handle to another.
func (s *Service) Clone(by service.Caller, from, to components.Handle) error {
	by.Pay(EditSteps + 4*ObjectSteps)
	s.world.Clone(from, to)
	by.Pay(s.EffortDue())
	polygon, err := s.world.Polygons.Clone(from, to)
	if polygon != nil {
		by.Pay(int64(len(polygon.Shape.Vertices)))
	}
	return cmp.Or(s.world.Err(), err)
}

func (s *Service) population() int64 { return int64(s.world.Len() + s.world.Polygons.Len()) }

// Erase erases the objects and polygons of a range.
func (s *Service) Erase(by service.Caller, r components.Range) {
	before := s.population()
	s.world.EraseRange(r)
	s.world.Polygons.Erase(world.SpanOf(r))
	by.Pay(EditSteps + ObjectSteps*(before-s.population()) + s.EffortDue())
}

// EraseAll erases every object and polygon, and forgets what was asked of the next wait.
func (s *Service) EraseAll(by service.Caller) {
	by.Pay(ObjectSteps * s.population())
	s.world.EraseAll()
	s.world.Polygons.Erase(world.AllHandles)
	s.state.hold = hold{}
	s.stage.Pending.Finish = false
	s.dropOneWaitFlags()
}
