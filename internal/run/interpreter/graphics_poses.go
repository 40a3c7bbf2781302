package interpreter

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/world"
)

func (in *Interpreter) poseHandlers() vm.Handlers {
	g, w := in.graphics, in.world
	return vm.Join(
		edit(in, func(o op.Position) { w.Transform.Set(o.Handle, components.Transform(o.At)) }),
		edit(in, func(o op.Anchor) { g.SetAnchor(o.Handle, o.At) }),
		edit(in, func(o op.Scale) { g.SetScale(o.Handle, o.Scale) }),
		edit(in, func(o op.Rotate) { g.SetRotation(o.Handle, o.Rotation) }),
		edit(in, func(o op.Translate) { g.SetTranslation(o.Handle, o.Offset) }),
		edit(in, func(o op.ResetTransform) { g.ResetPose(o.Handle) }),

		onObjects(in, func(m *vm.Machine, o op.ScaleRange) {
			in.editRange(m, o.Range, func(h components.Handle) { g.SetScale(h, o.Scale) })
		}),
		onObjects(in, func(m *vm.Machine, o op.TranslateRange) {
			in.editRange(m, o.Range, func(h components.Handle) { g.SetTranslation(h, o.Offset) })
		}),
		onObjects(in, func(m *vm.Machine, o op.ResetTransformRange) { in.editRange(m, o.Range, g.ResetPose) }),

		onObjects(in, func(_ *vm.Machine, o op.QueryPosition) {
			position, _ := w.Transform.Get(o.Handle)
			setVector(components.Vector(position), o.X, o.Y, o.Z)
		}),
		onObjects(in, func(_ *vm.Machine, o op.QueryAnchor) {
			setVector(in.core.StoredPose(o.Handle).Anchor, o.X, o.Y, o.Z)
		}),
		onObjects(in, func(_ *vm.Machine, o op.QueryTranslation) {
			if p, found := in.queryPose(o.Handle, o.Failed); found {
				setVector(p.Translation, o.X, o.Y, o.Z)
			}
		}),
		onObjects(in, func(m *vm.Machine, o op.QueryScale) {
			if p, found := in.queryPose(o.Handle, o.Failed); found {
				o.XPercent.SetClamped(percentOf(m, p.Scale.X))
				o.YPercent.SetClamped(percentOf(m, p.Scale.Y))
				o.ZPercent.SetClamped(percentOf(m, p.Scale.Z))
			}
		}),
		onObjects(in, func(_ *vm.Machine, o op.QueryRotation) {
			if p, found := in.queryPose(o.Handle, o.Failed); found {
				setVector(p.Rotation.Axis, o.AxisX, o.AxisY, o.AxisZ)
				o.Degrees.SetClamped(p.Rotation.Degrees)
			}
		}),
	)
}

func (in *Interpreter) editRange(m *vm.Machine, r components.Range, change func(components.Handle)) {
	m.Charge(graphics.EditSteps)
	for h := range in.world.Handles(r) {
		m.Charge(graphics.ObjectSteps)
		if in.core.HasObject(h) {
			change(h)
		}
	}
}

func (in *Interpreter) queryPose(h components.Handle, failed vm.Operand) (_ components.Pose, found bool) {
	found = in.core.HasObject(h)
	failed.SetBool(!found)
	return world.PoseOf(in.core.StoredPose(h)), found
}

func setVector(v components.Vector, x, y, z vm.Operand) {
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

func (in *Interpreter) cameraHandlers() vm.Handlers {
	g, w := in.graphics, in.world
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.Camera) {
			c := components.Camera{Range: o.Range, Pose: components.NeutralPose()}
			c.Pose.Anchor = o.Anchor
			w.SetCamera(c)
		}),
		vm.Do(func(_ *vm.Machine, o op.CameraScale) {
			c := w.Camera()
			c.Pose.Scale = world.Meant(o.Scale)
			w.SetCamera(c)
		}),
		vm.Do(func(_ *vm.Machine, o op.CameraRotate) {
			c := w.Camera()
			c.Pose.Rotation = world.MeantRotation(o.Rotation)
			w.SetCamera(c)
		}),
		vm.Do(func(_ *vm.Machine, o op.CameraTranslate) {
			c := w.Camera()
			c.Pose.Translation = o.Offset
			w.SetCamera(c)
		}),
		vm.Do(func(_ *vm.Machine, o op.CameraScaleTo) {
			g.ScaleCameraTo(components.ScaleTo{Timing: o.Timing, To: o.Scale})
		}),
		vm.Do(func(_ *vm.Machine, o op.CameraRotateTo) {
			g.RotateCameraTo(components.RotateTo{Timing: o.Timing, To: o.Rotation})
		}),
		vm.Do(func(_ *vm.Machine, o op.CameraTranslateTo) {
			g.TranslateCameraTo(components.TranslateTo{Timing: o.Timing, To: o.Offset})
		}),
	)
}
