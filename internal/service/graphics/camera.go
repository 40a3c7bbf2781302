package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// ScaleCameraTo is [Service.ScaleTo] for the camera.
func (s *Service) ScaleCameraTo(to components.ScaleTo) {
	c := s.world.Camera()
	if startCamera(&c, &to.Timing) {
		c.Pose.Scale = world.Meant(to.To)
	}
	c.ScaleTo = to
	s.world.SetCamera(c)
}

// RotateCameraTo is [Service.RotateTo] for the camera.
func (s *Service) RotateCameraTo(to components.RotateTo) {
	to.To = world.MeantRotation(to.To)
	c := s.world.Camera()
	if startCamera(&c, &to.Timing) {
		c.Pose.Rotation = to.To
	}
	c.RotateTo = to
	s.world.SetCamera(c)
}

// TranslateCameraTo is [Service.TranslateTo] for the camera.
func (s *Service) TranslateCameraTo(to components.TranslateTo) {
	c := s.world.Camera()
	if startCamera(&c, &to.Timing) {
		c.Pose.Translation = to.To
	}
	c.TranslateTo = to
	s.world.SetCamera(c)
}

// startCamera restarts the camera's clock for a channel. If that takes no time, it switches it off instead.
func startCamera(c *components.Camera, t *components.Timing) (instant bool) {
	if isInstant(*t) {
		*t = components.Timing{}
		return true
	}
	c.Anim = components.Anim{}
	return false
}
