package dialogue

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

// indicator is the animated object that shows while a layout waits.
type indicator struct {
	handle               components.Handle
	hasHandle, described bool
	running              bool
	at                   image.Point
	cell                 components.Surface
	loop                 components.LoopCells
}

func (s *Service) indicatorHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.SetIndicatorHandle: vm.Always(func(m *vm.Machine) {
			l := s.numbered(m.Int(0))
			s.stopIndicator(l)
			l.indicator.handle, l.indicator.hasHandle = components.Handle(m.Int(1)), true
		}),
		opcode.DescribeIndicator: func(m *vm.Machine) error {
			return s.describeIndicator(m, components.Sheet{Count: m.Int(8), Columns: m.Int(8)}, m.Int(9))
		},
		opcode.DescribeIndicatorGrid: func(m *vm.Machine) error {
			return s.describeIndicator(m, components.Sheet{Count: m.Int(9), Columns: m.Int(8)}, m.Int(10))
		},
		opcode.SetIndicatorFollows: setsFlag(&s.indicatorFollows),
		opcode.ShowIndicator: func(m *vm.Machine) error {
			if m.Int(0) != 0 {
				s.startIndicator(m, s.wait.layout)
			} else {
				s.stopIndicator(s.wait.layout)
			}
			return s.world.Err()
		},
	}
}

func (s *Service) describeIndicator(m *vm.Machine, sheet components.Sheet, period int32) error {
	slot := components.Slot(m.Int(3))
	if err := surface.CheckSlot(slot); err != nil {
		return err
	}
	in := &s.layout(m).indicator
	in.described, in.at = true, point(m, 1)
	in.cell = components.Surface{Slot: slot, Source: components.Rect{X: m.Int(4), Y: m.Int(5), W: m.Int(6), H: m.Int(7)}}
	in.loop = components.LoopCells{Loop: components.Loop{Period: period}, Sheet: sheet}
	return nil
}

func (s *Service) startIndicator(m *vm.Machine, l *layout) {
	in := &l.indicator
	if !in.hasHandle || !in.described {
		return
	}
	at := l.origin.Add(in.at)
	if s.indicatorFollows {
		at = at.Add(l.Beside(int(in.cell.Source.W)))
	}
	in.running = true
	s.bind(m, in.handle, in.cell, at.X, at.Y)
	if in.loop.Period > 0 {
		s.world.LoopCells.Set(in.handle, in.loop)
	}
}

func (s *Service) stopIndicator(l *layout) {
	if in := &l.indicator; in.running {
		in.running = false
		s.world.Erase(in.handle)
	}
}
