package graphics

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// pose has a method for each edit of a pose, which objects and the camera share.
type pose components.Pose

func (p pose) anchored(at components.Vector) components.Pose {
	p.Anchor = at
	return components.Pose(p)
}

func (p pose) scaled(by components.Vector) components.Pose {
	p.Scale = by
	return components.Pose(p)
}

func (p pose) turned(by components.Rotation) components.Pose {
	p.Rotation = by
	return components.Pose(p)
}

func (p pose) shifted(by components.Vector) components.Pose {
	p.Translation = by
	return components.Pose(p)
}

func (p pose) reset(struct{}) components.Pose {
	return pose(components.NeutralPose()).anchored(p.Anchor)
}

// setPose applies one of pose's methods to an object.
func setPose[T any](s *Service, h components.Handle, change func(pose, T) components.Pose, value T) {
	s.world.Pose.Set(h, change(pose(s.world.StoredPose(h)), value))
}

// setPoses is setPose for each object of a range.
func setPoses[T any](s *Service, m *vm.Machine, r components.Range, change func(pose, T) components.Pose, value T) {
	m.Charge(editSteps)
	for h := range s.world.Handles(r) {
		m.Charge(objectSteps)
		setPose(s, h, change, value)
	}
}

func (s *Service) transformHandlers() vm.Handlers {
	return vm.Join(
		edit(s, func(o op.Position) { s.world.Transform.Set(o.Handle, components.Transform(o.At)) }),
		edit(s, func(o op.Anchor) { setPose(s, o.Handle, pose.anchored, o.At) }),
		edit(s, func(o op.Scale) { setPose(s, o.Handle, pose.scaled, o.Scale) }),
		edit(s, func(o op.Rotate) { setPose(s, o.Handle, pose.turned, o.Rotation) }),
		edit(s, func(o op.Translate) { setPose(s, o.Handle, pose.shifted, o.Offset) }),
		edit(s, func(o op.ResetTransform) { setPose(s, o.Handle, pose.reset, struct{}{}) }),

		onObjects(s, func(m *vm.Machine, o op.ScaleRange) { setPoses(s, m, o.Range, pose.scaled, o.Scale) }),
		onObjects(s, func(m *vm.Machine, o op.TranslateRange) { setPoses(s, m, o.Range, pose.shifted, o.Offset) }),
		onObjects(s, func(m *vm.Machine, o op.ResetTransformRange) { setPoses(s, m, o.Range, pose.reset, struct{}{}) }),

		onObjects(s, func(_ *vm.Machine, o op.QueryPosition) {
			position, _ := s.world.Transform.Get(o.Handle)
			answer(components.Vector(position), o.X, o.Y, o.Z)
		}),
		onObjects(s, func(_ *vm.Machine, o op.QueryAnchor) {
			answer(s.world.StoredPose(o.Handle).Anchor, o.X, o.Y, o.Z)
		}),
		onObjects(s, func(_ *vm.Machine, o op.QueryTranslation) {
			if p, found := s.queryPose(o.Handle, o.Failed); found {
				answer(p.Translation, o.X, o.Y, o.Z)
			}
		}),
		onObjects(s, func(m *vm.Machine, o op.QueryScale) {
			if p, found := s.queryPose(o.Handle, o.Failed); found {
				o.XPercent.SetClamped(percentOf(m, p.Scale.X))
				o.YPercent.SetClamped(percentOf(m, p.Scale.Y))
				o.ZPercent.SetClamped(percentOf(m, p.Scale.Z))
			}
		}),
		onObjects(s, func(_ *vm.Machine, o op.QueryRotation) {
			if p, found := s.queryPose(o.Handle, o.Failed); found {
				answer(p.Rotation.Axis, o.AxisX, o.AxisY, o.AxisZ)
				o.Degrees.SetClamped(p.Rotation.Degrees)
			}
		}),
	)
}

func (s *Service) queryPose(h components.Handle, failed vm.Operand) (_ components.Pose, found bool) {
	found = s.world.Has(h)
	failed.SetBool(!found)
	return s.world.StoredPose(h), found
}

func answer(v components.Vector, x, y, z vm.Operand) {
	x.SetClamped(v.X)
	y.SetClamped(v.Y)
	z.SetClamped(v.Z)
}

func percentOf(m *vm.Machine, factor float32) float32 {
	if isEarly(m) {
		return float32(math.Trunc(float64(factor))) * 100
	}
	percent := factor * 100
	if whole := float32(math.Round(float64(percent))); whole/100 == factor {
		return whole // 53% is stored as a little less
	}
	return percent
}
