package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

func (s *Service) cameraHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Camera: vm.Always(func(m *vm.Machine) {
			s.world.SetCamera(components.Camera{Range: handleRange(m, 0), Pose: setAnchor(m, 2, components.NeutralPose())})
		}),
		opcode.CameraScale:     s.posesCamera(setScale),
		opcode.CameraRotate:    s.posesCamera(setRotation),
		opcode.CameraTranslate: s.posesCamera(setTranslation),
		opcode.CameraScaleTo: s.slidesCamera(setScale, func(m *vm.Machine, c components.Camera, t components.Timing) components.Camera {
			c.ScaleTo = components.ScaleTo{Timing: t, To: percentages(m, 2)}
			return c
		}),
		opcode.CameraRotateTo: s.slidesCamera(setRotation, func(m *vm.Machine, c components.Camera, t components.Timing) components.Camera {
			c.RotateTo = components.RotateTo{Timing: t, To: rotation(m, 2)}
			return c
		}),
		opcode.CameraTranslateTo: s.slidesCamera(setTranslation, func(m *vm.Machine, c components.Camera, t components.Timing) components.Camera {
			c.TranslateTo = components.TranslateTo{Timing: t, To: vector(m, 2)}
			return c
		}),
	}
}

func (s *Service) posesCamera(edit poseEdit) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		c := s.world.Camera()
		c.Pose = edit(m, 0, c.Pose)
		s.world.SetCamera(c)
	})
}

func (s *Service) slidesCamera(jump poseEdit, arm func(*vm.Machine, components.Camera, components.Timing) components.Camera) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		c := s.world.Camera()
		if t := timing(m, 0); isInstant(t) {
			c = arm(m, c, components.Timing{})
			c.Pose = jump(m, 2, c.Pose)
		} else {
			c = arm(m, c, t)
			c.Anim = components.Anim{}
		}
		s.world.SetCamera(c)
	})
}
