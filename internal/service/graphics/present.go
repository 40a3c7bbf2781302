package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world/stage"
)

// SetClearing says whether frames, and drawings of a range, clear their target first.
func (s *Service) SetClearing(frames, ranges bool) {
	if frames != s.stage.ClearFrames {
		s.stage.ClearFrames = frames
		s.stage.Note(stage.ChangedEverywhere)
	}
	s.stage.ClearRanges = ranges
}

// SetBackdrop sets the colour behind all objects.
func (s *Service) SetBackdrop(color components.RGB) {
	s.stage.Backdrop = color
	s.stage.Note(stage.ChangedEverywhere)
}

// Clear clears the selected target.
func (s *Service) Clear(by service.Caller) error {
	target := s.stage.Target
	if target == stage.Canvas {
		s.stage.Pending.Clear = true
		s.stage.Note(stage.ChangedEverywhere)
		return nil
	}
	whole := image.Rectangle{Max: s.surfaces.Size(target)}
	if !s.chargePainting(by, target, whole) {
		return nil
	}
	return s.surfaces.Fill(target, whole, 0)
}

// Present draws a frame into the selected target: into a surface at once, and on the canvas when the tick ends.
func (s *Service) Present(by service.Caller) (Progress, error) {
	if s.stage.Target == stage.Canvas {
		s.request.Present = true
		return LastFrame, nil
	}
	s.beginDrawing(by)
	return Done, s.painter.Present(s.pay)
}

// PresentRange draws some objects into the selected target at once.
func (s *Service) PresentRange(by service.Caller, r components.Range) error {
	s.beginDrawing(by)
	return s.painter.PresentRange(r, s.pay)
}

func (s *Service) beginDrawing(by service.Caller) {
	if target := s.stage.Target; target != stage.Canvas && s.isEmpty(target) {
		by.Warnf("the selected target, slot %d, is empty, so nothing is drawn; create it first", target)
	}
	by.Pay(drawingSteps + s.EffortDue())
	s.payer = by
}
