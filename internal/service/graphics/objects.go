package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/plain"
)

// Clone copies the object and the polygon of one handle to another.
func (s *Service) Clone(by service.Caller, from, to components.Handle) error {
	by.Pay(EditSteps + 4*ObjectSteps)
	polygon := s.core.Polygon(from)
	if polygon != nil {
		polygon = new(plain.Clone(polygon))
	}
	if from != to && s.core.HasObject(from) {
		s.core.KeepPolygons(func() { s.world.Clone(from, to) }, world.SpanAt(from), world.SpanAt(to))
	}
	by.Pay(s.EffortDue())
	if polygon == nil {
		return s.world.Err()
	}
	by.Pay(int64(len(polygon.Shape.Vertices)))
	if _, err := s.ResizePolygon(by, to, len(polygon.Shape.Vertices)); err != nil {
		return err
	}
	s.core.SetPolygon(to, *polygon)
	return nil
}

// Swap exchanges the handles of two objects. Their polygons stay.
func (s *Service) Swap(a, b components.Handle) {
	s.core.KeepPolygons(func() { s.world.Swap(a, b) }, world.SpanAt(a), world.SpanAt(b))
}

// Erase erases the objects and polygons of a range.
func (s *Service) Erase(by service.Caller, r components.Range) {
	before := int64(s.world.Len())
	s.core.EraseUnspawned(world.SpanOf(r))
	by.Pay(EditSteps + ObjectSteps*(before-int64(s.world.Len())) + s.EffortDue())
}

// EraseAll erases every object and polygon that Go code has not spawned, and forgets what
// was asked of the next wait.
func (s *Service) EraseAll(by service.Caller) {
	by.Pay(ObjectSteps * int64(s.world.Len()))
	s.core.EraseUnspawned(world.AllHandles)
	s.state.hold = hold{}
	s.stage.Pending.Finish = false
	s.dropOneWaitFlags()
}
