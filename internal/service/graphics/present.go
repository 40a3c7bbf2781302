package graphics

import (
	"image"

	"example.com/maid/internal/render/plan"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

func (s *Service) presentHandlers() vm.Handlers {
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.Target) {
			s.stage.Target = o.Slot
			if !o.Slot.Valid() {
				s.stage.Target = plan.Canvas
			}
		}),
		vm.On(s.clear),
		vm.On(s.present),
		vm.On(func(m *vm.Machine, o op.PresentRange) error {
			return s.painter.PresentRange(o.Range, s.aim(m))
		}),
		vm.Do(s.setPresentClear),
		vm.Do(func(_ *vm.Machine, o op.SetBackground) {
			s.stage.Backdrop = o.RGB
			s.stage.Note(stage.ChangedEverywhere)
		}),
		vm.Do(func(_ *vm.Machine, o op.SetTickPresentation) { s.stage.Auto = o.On }),
		vm.Do(func(*vm.Machine, op.BeginStatement) { s.stage.Blocks++ }),
		vm.Do(func(*vm.Machine, op.EndStatement) { s.stage.Blocks = max(s.stage.Blocks-1, 0) }),
		vm.Ignore(opcode.SampleFrameTime), // a tick has one time
	)
}

func (s *Service) setPresentClear(_ *vm.Machine, o op.SetPresentClear) {
	const frames, ranges = 1, 2
	if clears := o.Flags&frames != 0; clears != s.stage.ClearFrames {
		s.stage.ClearFrames = clears
		s.stage.Note(stage.ChangedEverywhere)
	}
	s.stage.ClearRanges = o.Flags&ranges != 0
}

func (s *Service) clear(m *vm.Machine, _ op.Clear) error {
	target := s.stage.Target
	if target == plan.Canvas {
		s.stage.Pending.Clear = true
		s.stage.Note(stage.ChangedEverywhere)
		return nil
	}
	whole := image.Rectangle{Max: s.surfaces.Size(target)}
	if !s.chargePainting(m, target, whole) {
		return nil
	}
	return s.surfaces.Fill(target, whole, 0)
}

func (s *Service) present(m *vm.Machine, _ op.Present) error {
	if s.stage.Target != plan.Canvas {
		return s.painter.Present(s.aim(m))
	}
	s.request.Present = true
	m.Yield()
	return nil
}

// aim prepares for drawing into the selected target at once, and returns how to pay for that.
func (s *Service) aim(m *vm.Machine) func(objects, pixels int64) bool {
	if target := s.stage.Target; target != plan.Canvas && s.isEmpty(target) {
		m.Warnf("the selected target, slot %d, is empty, so nothing is drawn; create it first", target)
	}
	m.Charge(drawingSteps)
	s.chargeEffort(m)
	if s.pay == nil { // a service serves one machine, and a new closure would be allocated
		s.pay = func(objects, pixels int64) bool { return charge(m, objects, pixels) }
	}
	return s.pay
}
