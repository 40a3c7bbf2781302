package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

func (s *Service) cameraHandlers() vm.Handlers {
	type camera = components.Camera
	return vm.Join(
		editCamera(s, func(c camera, o op.Camera) camera {
			return camera{Range: o.Range, Pose: pose(components.NeutralPose()).anchored(o.Anchor)}
		}),
		editCamera(s, func(c camera, o op.CameraScale) camera {
			c.Pose.Scale = o.Scale
			return c
		}),
		editCamera(s, func(c camera, o op.CameraRotate) camera {
			c.Pose.Rotation = o.Rotation
			return c
		}),
		editCamera(s, func(c camera, o op.CameraTranslate) camera {
			c.Pose.Translation = o.Offset
			return c
		}),
		editCamera(s, func(c camera, o op.CameraScaleTo) camera {
			c.ScaleTo = components.ScaleTo{Timing: arm(&c, o.Timing, pose.scaled, o.Scale), To: o.Scale}
			return c
		}),
		editCamera(s, func(c camera, o op.CameraRotateTo) camera {
			c.RotateTo = components.RotateTo{Timing: arm(&c, o.Timing, pose.turned, o.Rotation), To: o.Rotation}
			return c
		}),
		editCamera(s, func(c camera, o op.CameraTranslateTo) camera {
			c.TranslateTo = components.TranslateTo{Timing: arm(&c, o.Timing, pose.shifted, o.Offset), To: o.Offset}
			return c
		}),
	)
}

func editCamera[O vm.Operands[O]](s *Service, change func(components.Camera, O) components.Camera) vm.Handlers {
	return vm.Do(func(_ *vm.Machine, o O) { s.world.SetCamera(change(s.world.Camera(), o)) })
}

// arm restarts the camera's clock and returns a channel's timing. If that is
// instant, it stores the target instead, and returns the timing that is off.
func arm[T any](c *components.Camera, t components.Timing, jump func(pose, T) components.Pose, to T) components.Timing {
	if isInstant(t) {
		c.Pose = jump(pose(c.Pose), to)
		return components.Timing{}
	}
	c.Anim = components.Anim{}
	return t
}
