package graphics

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
)

// poseEdit changes a pose by the operands from number i on.
type poseEdit func(m *vm.Machine, i int, p components.Pose) components.Pose

func setAnchor(m *vm.Machine, i int, p components.Pose) components.Pose {
	p.Anchor = vector(m, i)
	return p
}

func setScale(m *vm.Machine, i int, p components.Pose) components.Pose {
	p.Scale = percentages(m, i)
	return p
}

func setRotation(m *vm.Machine, i int, p components.Pose) components.Pose {
	p.Rotation = rotation(m, i)
	return p
}

func setTranslation(m *vm.Machine, i int, p components.Pose) components.Pose {
	p.Translation = vector(m, i)
	return p
}

func resetPose(_ *vm.Machine, _ int, p components.Pose) components.Pose {
	return components.Pose{Anchor: p.Anchor, Scale: components.NeutralPose().Scale}
}

func (s *Service) poses(edit poseEdit, i int) func(*vm.Machine, components.Handle) {
	return func(m *vm.Machine, h components.Handle) {
		s.world.Pose.Set(h, edit(m, i, stage.StoredPose(s.world, h)))
	}
}

func (s *Service) transformHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Position: s.edits(func(m *vm.Machine, h components.Handle) {
			s.world.Transform.Set(h, components.Transform(vector(m, 1)))
		}),
		opcode.Anchor:              s.edits(s.poses(setAnchor, 1)),
		opcode.Scale:               s.edits(s.poses(setScale, 1)),
		opcode.Rotate:              s.edits(s.poses(setRotation, 1)),
		opcode.Translate:           s.edits(s.poses(setTranslation, 1)),
		opcode.ResetTransform:      s.edits(s.poses(resetPose, 1)),
		opcode.ResetTransformRange: s.editsEach(s.poses(resetPose, 2)),
		opcode.ScaleRange:          s.editsEach(s.poses(setScale, 2)),
		opcode.TranslateRange:      s.editsEach(s.poses(setTranslation, 2)),

		opcode.QueryPosition: vm.Always(func(m *vm.Machine) {
			position, _ := s.world.Transform.Get(handle(m, 0))
			setVector(m, 1, components.Vector(position))
		}),
		opcode.QueryAnchor:      vm.Always(func(m *vm.Machine) { setVector(m, 1, stage.StoredPose(s.world, handle(m, 0)).Anchor) }),
		opcode.QueryTranslation: s.queriesPose(func(m *vm.Machine, p components.Pose) { setVector(m, 2, p.Translation) }),
		opcode.QueryScale:       s.queriesPose(answerScale),
		opcode.QueryRotation: s.queriesPose(func(m *vm.Machine, p components.Pose) {
			setVector(m, 2, p.Rotation.Axis)
			setNumber(m, 5, p.Rotation.Degrees)
		}),
	}
}

// queriesPose adapts a query that starts with ">failed handle".
func (s *Service) queriesPose(answer func(*vm.Machine, components.Pose)) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		if h := handle(m, 1); s.world.Has(h) {
			m.SetInt(0, 0)
			answer(m, stage.StoredPose(s.world, h))
		} else {
			m.SetInt(0, 1)
		}
	})
}

func answerScale(m *vm.Machine, p components.Pose) {
	for i, factor := range [...]float32{p.Scale.X, p.Scale.Y, p.Scale.Z} {
		percent := factor * 100
		if isEarly(m) {
			percent = float32(math.Trunc(float64(factor))) * 100
		} else if whole := float32(math.Round(float64(percent))); whole/100 == factor {
			percent = whole // 53% is stored as a little less
		}
		setNumber(m, 2+i, percent)
	}
}
