package graphics

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/polygon"
	"example.com/maid/internal/world/stage"
)

func (s *Service) objectHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Draw:      s.draw,
		opcode.Color:     s.edits(s.setColor),
		opcode.Erase:     vm.Always(func(m *vm.Machine) { s.erase(m, atLeastOne(m, 0)) }),
		opcode.EraseAll:  vm.Always(s.eraseAll),
		opcode.QuerySlot: vm.Always(s.querySlot),
		opcode.Swap:      s.edits(func(m *vm.Machine, h components.Handle) { s.world.Swap(h, handle(m, 1)) }),
		opcode.Clone:     s.clone,
	}
}

func (s *Service) clone(m *vm.Machine) error {
	from, to := handle(m, 0), handle(m, 1)
	m.Charge(editSteps + 4*objectSteps)
	s.world.Clone(from, to)
	return cmp.Or(s.world.Err(), s.clonePolygon(m, from, to))
}

func (s *Service) draw(m *vm.Machine) error {
	from, err := slot(m, 1)
	if err != nil {
		return err
	}
	source := components.Rect{X: m.Int(2), Y: m.Int(3), W: m.Int(4), H: m.Int(5)}
	return s.bind(m, handle(m, 0), components.Surface{Slot: from, Source: source}, float32(m.Int(6)), float32(m.Int(7)))
}

func (s *Service) bind(m *vm.Machine, h components.Handle, shown components.Surface, x, y float32) error {
	m.Charge(editSteps)
	s.journal.Origin = journal.Origin(m.Site())
	s.world.Draw(h, shown, x, y)
	return s.world.Err()
}

func (s *Service) setColor(m *vm.Machine, h components.Handle) {
	s.world.Color.Set(h, components.Color{ARGB: color(m, 2, stage.StoredColor(s.world, h).ARGB), Mode: mode(m, 1)})
}

func (s *Service) erase(m *vm.Machine, r components.Range) {
	before := s.world.Len()
	s.world.EraseRange(r)
	s.erasePolygons(m, r)
	m.Charge(editSteps + objectSteps*int64(before-s.world.Len()))
}

func (s *Service) eraseAll(m *vm.Machine) {
	m.Charge(objectSteps * int64(s.world.Len()))
	s.world.EraseAll()
	if len(s.stage.Polygons.All()) > 0 {
		s.stage.Polygons = polygon.Set{}
		s.stage.Invalidate()
	}
	s.waiting.hold, s.stage.Force = hold{}, false
	s.waiting.dropPassingFlags()
}

func (s *Service) querySlot(m *vm.Machine) {
	h := handle(m, 1)
	if shown, visible := s.world.Surface.Get(h); visible || s.world.Has(h) && isEarly(m) {
		m.SetInt(0, int32(shown.Slot))
	} else {
		m.SetInt(0, -1)
	}
}
