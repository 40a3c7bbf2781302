package graphics

import (
	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// SetAnchor sets the point about which an object is scaled and turned.
func (s *Service) SetAnchor(h components.Handle, at components.Vector) {
	p := s.core.StoredPose(h)
	p.Anchor = at
	s.world.Pose.Set(h, p)
}

// SetScale sets an object's scale, and leaves the rest of its pose.
func (s *Service) SetScale(h components.Handle, scale components.Vector) {
	p := s.core.StoredPose(h)
	p.Scale = world.Meant(scale)
	s.world.Pose.Set(h, p)
}

// SetRotation sets an object's rotation, and leaves the rest of its pose.
func (s *Service) SetRotation(h components.Handle, rotation components.Rotation) {
	p := s.core.StoredPose(h)
	p.Rotation = world.MeantRotation(rotation)
	s.world.Pose.Set(h, p)
}

// SetTranslation sets an object's translation, and leaves the rest of its pose.
func (s *Service) SetTranslation(h components.Handle, offset components.Vector) {
	p := s.core.StoredPose(h)
	p.Translation = offset
	s.world.Pose.Set(h, p)
}

// ResetPose makes an object's pose neutral, but keeps its anchor.
func (s *Service) ResetPose(h components.Handle) {
	p := components.NeutralPose()
	p.Anchor = s.core.StoredPose(h).Anchor
	s.world.Pose.Set(h, p)
}
