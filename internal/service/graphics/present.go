package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

func (s *Service) presentHandlers() vm.Handlers {
	st := s.stage
	return vm.Handlers{
		opcode.Target: vm.Always(func(m *vm.Machine) {
			if st.Target = components.Slot(m.Int(0)); !st.Target.Valid() {
				st.Target = stage.CanvasSlot
			}
		}),
		opcode.Clear:   s.clear,
		opcode.Present: s.present,
		opcode.PresentRange: func(m *vm.Machine) error {
			s.aim(m)
			return s.painter.PresentRange(handleRange(m, 0), s.pay)
		},
		opcode.SetPresentClear: vm.Always(func(m *vm.Machine) {
			frames := m.Int(0)&1 != 0
			if frames != st.ClearFrames {
				st.Invalidate()
			}
			st.ClearFrames, st.ClearRanges = frames, m.Int(0)&2 != 0
		}),
		opcode.SetBackground: vm.Always(func(m *vm.Machine) {
			st.Backdrop = components.ARGB(m.Int(0)).RGB()
			st.Invalidate()
		}),
		opcode.SetTickPresentation: vm.Always(func(m *vm.Machine) { st.Auto = m.Int(0) != 0 }),
		opcode.BeginStatement:      vm.Always(func(*vm.Machine) { st.Blocks++ }),
		opcode.EndStatement:        vm.Always(func(*vm.Machine) { st.Blocks = max(st.Blocks-1, 0) }),
		opcode.SampleFrameTime:     nothing, // a tick has one time
	}
}

func (s *Service) clear(m *vm.Machine) error {
	target := s.stage.Target
	if target == stage.CanvasSlot {
		s.stage.ClearOnce = true
		s.stage.Invalidate()
		return nil
	}
	whole := image.Rectangle{Max: s.surfaces.Size(target)}
	if !s.chargePainting(m, target, whole) {
		return nil
	}
	return s.surfaces.Fill(target, whole, 0)
}

func (s *Service) present(m *vm.Machine) error {
	if s.stage.Target == stage.CanvasSlot {
		s.stage.Presented = true
		m.Yield()
		return nil
	}
	s.aim(m)
	return s.painter.Present(s.pay)
}

// aim prepares for drawing into the selected target at once.
func (s *Service) aim(m *vm.Machine) {
	s.machine = m
	if target := s.stage.Target; target != stage.CanvasSlot && s.surfaces.Size(target) == (image.Point{}) {
		m.Warnf("the selected target, slot %d, is empty, so nothing is drawn; create it first", target)
	}
}
