package graphics

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/journal"
)

func (s *Service) objectHandlers() vm.Handlers {
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Draw) error {
			shown := components.Surface{Slot: o.Slot, Source: o.Source}
			return s.bind(m, o.Handle, shown, float32(o.At.X), float32(o.At.Y))
		}),
		edit(s, s.setColor),
		edit(s, s.setSampling),
		edit(s, func(o op.Swap) { s.world.Swap(o.A, o.B) }),
		vm.On(s.clone),
		vm.Do(func(m *vm.Machine, o op.Erase) { s.erase(m, atLeastOne(o.Range)) }),
		vm.Do(s.eraseAll),
		onObjects(s, s.querySlot),
	)
}

// bind makes an object show a surface, as the running instruction's doing.
func (s *Service) bind(m *vm.Machine, h components.Handle, shown components.Surface, x, y float32) error {
	m.Charge(editSteps)
	s.world.Journal.Origin = journal.Origin(m.Site())
	s.world.Draw(h, shown, x, y)
	s.chargeEffort(m)
	return s.world.Err()
}

func (s *Service) setColor(o op.Color) {
	stored := s.world.StoredColor(o.Handle)
	s.world.Color.Set(o.Handle, components.Color{ARGB: o.Color.Or(stored.ARGB), Mode: o.Mode})
}

func (s *Service) setSampling(o op.Sampling) {
	known := o.Way > 0 && o.Way <= int32(components.SamplingAveraged)
	setIf(s, known, s.world.Sampling, o.Handle, components.Sampling(o.Way))
}

func (s *Service) clone(m *vm.Machine, o op.Clone) error {
	m.Charge(editSteps + 4*objectSteps)
	s.world.Clone(o.From, o.To)
	s.chargeEffort(m)
	polygon, err := s.world.Polygons.Clone(o.From, o.To)
	if polygon != nil {
		m.Charge(int64(len(polygon.Shape.Vertices)))
	}
	return cmp.Or(s.world.Err(), err)
}

// atLeastOne is for the opcodes that take a count below 2 as 1.
func atLeastOne(r components.Range) components.Range {
	r.Count = max(r.Count, 1)
	return r
}

func (s *Service) population() int64 { return int64(s.world.Len() + s.world.Polygons.Len()) }

func (s *Service) erase(m *vm.Machine, r components.Range) {
	before := s.population()
	s.world.EraseRange(r)
	s.world.Polygons.Erase(world.SpanOf(r))
	m.Charge(editSteps + objectSteps*(before-s.population()))
	s.chargeEffort(m)
}

func (s *Service) eraseAll(m *vm.Machine, _ op.EraseAll) {
	m.Charge(objectSteps * s.population())
	s.world.EraseAll()
	s.world.Polygons.Erase(world.AllHandles)
	s.state.hold = hold{}
	s.stage.Pending.Finish = false
	s.dropPassingFlags()
}

func (s *Service) querySlot(m *vm.Machine, o op.QuerySlot) {
	shown, visible := s.world.Surface.Get(o.Handle)
	if visible || s.world.Has(o.Handle) && isEarly(m) {
		o.Slot.SetInt(int32(shown.Slot))
	} else {
		o.Slot.SetInt(-1)
	}
}

// isEarly reports whether the running script is for a release before SYS4433,
// which changed two queries.
func isEarly(m *vm.Machine) bool { return m.Program().Signature.Revision() < 4433 }
