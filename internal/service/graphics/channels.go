package graphics

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

// Fade starts a fade. One that takes no time sets the colour, and none runs on an object that shows nothing.
func (s *Service) Fade(h components.Handle, fade components.Fade) {
	stored := s.giveColor(h)
	if isInstant(fade.Timing) {
		s.world.Color.Set(h, components.Color{ARGB: fade.To, Mode: stored.Mode})
	}
	SetIf(s.world, s.runs(h, fade.Timing), s.world.Fade, h, fade)
}

// ScaleTo is [Service.Fade] for an object's scale.
func (s *Service) ScaleTo(h components.Handle, to components.ScaleTo) {
	if isInstant(to.Timing) {
		s.SetScale(h, to.To)
	}
	SetIf(s.world, s.runs(h, to.Timing), s.world.ScaleTo, h, to)
}

// RotateTo is [Service.Fade] for an object's rotation.
func (s *Service) RotateTo(h components.Handle, to components.RotateTo) {
	to.To = world.MeantRotation(to.To)
	if isInstant(to.Timing) {
		s.SetRotation(h, to.To)
	}
	SetIf(s.world, s.runs(h, to.Timing), s.world.RotateTo, h, to)
}

// TranslateTo is [Service.Fade] for an object's translation.
func (s *Service) TranslateTo(h components.Handle, to components.TranslateTo) {
	if isInstant(to.Timing) {
		s.SetTranslation(h, to.To)
	}
	SetIf(s.world, s.runs(h, to.Timing), s.world.TranslateTo, h, to)
}

// PlayCells plays a sheet once, or stops that if there is no duration.
func (s *Service) PlayCells(h components.Handle, cells components.Cells) {
	SetIf(s.world, cells.Duration > 0 && s.isVisible(h), s.world.Cells, h, cells)
	s.shareSheet(h, cells.Sheet)
}

// LoopCells plays a sheet again and again, or stops that if there is no period.
func (s *Service) LoopCells(h components.Handle, loop components.LoopCells) {
	SetIf(s.world, loop.Period > 0, s.world.LoopCells, h, loop)
	s.shareSheet(h, loop.Sheet)
}

// LoopColor starts a loop of an object's colour, or stops it if there is no period.
func (s *Service) LoopColor(h components.Handle, loop components.LoopColor) {
	s.giveColor(h)
	SetIf(s.world, loop.Period > 0, s.world.LoopColor, h, loop)
}

// StopLoops stops all of an object's loops.
func (s *Service) StopLoops(h components.Handle) {
	w := s.world
	w.LoopCells.Remove(h)
	w.LoopColor.Remove(h)
	w.LoopScale.Remove(h)
	w.LoopRotate.Remove(h)
	w.LoopTranslate.Remove(h)
	create(w, h)
}

// RestartChannels starts the finite channels of all objects anew.
func (s *Service) RestartChannels() {
	for _, b := range s.core.Batches() {
		clear(s.world.Anim.Write(ecs.Batch(b)))
	}
}

// SetIf gives an object a component or takes it away, and makes the object in either case.
func SetIf[T any](w *ecs.World, wanted bool, column ecs.Column[T], h components.Handle, value T) {
	if wanted {
		column.Set(h, value)
		return
	}
	column.Remove(h)
	create(w, h)
}

func create(w *ecs.World, h components.Handle) {
	if !world.Behind(w).HasObject(h) {
		w.Transform.Set(h, components.Transform{})
	}
}

func (s *Service) isVisible(h components.Handle) bool {
	_, visible := s.world.Surface.Get(h)
	return visible
}

func isInstant(t components.Timing) bool { return t.Delay <= 0 && t.Duration <= 0 }

func (s *Service) runs(h components.Handle, t components.Timing) bool {
	return !isInstant(t) && s.isVisible(h)
}

// giveColor marks an object as coloured, and returns its stored colour.
func (s *Service) giveColor(h components.Handle) components.Color {
	stored := s.core.StoredColor(h)
	s.world.Color.Set(h, stored)
	return stored
}

// shareSheet gives both of an object's sheet channels the latest layout,
// without restarting either.
func (s *Service) shareSheet(h components.Handle, layout components.Sheet) {
	b, found := s.world.BatchOf(h)
	if !found {
		return
	}
	if once := s.world.Cells.Write(b); once != nil {
		once[0].Sheet = layout
	}
	if looping := s.world.LoopCells.Write(b); looping != nil {
		looping[0].Sheet = layout
	}
}
