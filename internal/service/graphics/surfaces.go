package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Release empties a slot, unless transitions draw in it.
func (s *Service) Release(slot components.Slot) {
	isScratch := slot == stage.OldSlot || slot == stage.NewSlot || slot == 38 && s.edition.keepsSlot38
	if !isScratch {
		s.surfaces.Release(slot)
	}
}

// ReleaseFrom is Release for a slot and all above it.
func (s *Service) ReleaseFrom(first components.Slot) {
	for slot := first; slot.Valid(); slot++ {
		s.Release(slot)
	}
}

func (s *Service) isEmpty(slot components.Slot) bool { return s.surfaces.Size(slot) == image.Point{} }

// Memory returns the bytes of the surfaces that can be drawn into, and of the others.
func (s *Service) Memory() (targets, others int64) {
	for slot := range components.Slot(components.Slots) {
		bytes := 4 * pixelsIn(s.surfaces.Size(slot))
		if s.surfaces.Info(slot).Kind == surface.Texture {
			others += bytes
		} else {
			targets += bytes
		}
	}
	return targets, others
}

// Create gives a slot a clear surface.
func (s *Service) Create(by service.Caller, slot components.Slot, size image.Point, kind surface.Kind) error {
	if err := surface.CheckSize(size); err != nil || !charge(by, 0, pixelsIn(size)) {
		return err
	}
	if s.core.Host.Omit.Any(world.OmitPictures) {
		return s.surfaces.CreateBlank(slot, size, kind)
	}
	return s.surfaces.Create(slot, size.X, size.Y, kind)
}

// Fill overwrites an area of a slot.
func (s *Service) Fill(by service.Caller, slot components.Slot, area image.Rectangle, color components.ARGB) error {
	if !s.chargePainting(by, slot, area) {
		return nil
	}
	s.state.notes.of(slot).Drawn = true
	return s.surfaces.Fill(slot, area, color)
}

// Copy copies an area of one slot to a point of another.
func (s *Service) Copy(by service.Caller, from, to components.Slot, source image.Rectangle, at image.Point) error {
	written := s.surfaces.Clip(from, source).Add(at.Sub(source.Min))
	if !s.chargePainting(by, to, written) {
		return nil
	}
	s.state.notes.of(to).Drawn = true
	return s.surfaces.Copy(from, to, source, at)
}

// ScaleCopy stretches an area of one slot over an area of another.
func (s *Service) ScaleCopy(by service.Caller, from, to components.Slot, source, target image.Rectangle) error {
	const slowness = 48 // against a plain copy
	read, written := s.surfaces.Clip(from, source), s.surfaces.Clip(to, target)
	taps := pixelsIn(read.Size().Add(written.Size().Mul(2)))
	if !charge(by, 0, slowness*taps/4) || !s.chargePainting(by, to, target) {
		return nil
	}
	return s.surfaces.Resize(from, to, source, target)
}

// MosaicCopy copies an area of one slot to another, in squares of a side of dot.
func (s *Service) MosaicCopy(
	by service.Caller, from, to components.Slot, source, target image.Rectangle, dot int,
) error {
	switch {
	case s.isEmpty(from) || s.isEmpty(to):
		by.Warnf("slot %d or slot %d is empty, so nothing is copied", from, to)
	case from == to:
		by.Warnf("a mosaic cannot be copied within slot %d", from)
	case dot < 1:
		by.Warnf("a mosaic's dot must be at least 1, not %d", dot)
	case !source.In(s.surfaces.Clip(from, source)) || !target.In(s.surfaces.Clip(to, target)):
		by.Warnf("a rectangle leaves its surface, so nothing is copied")
	case !source.Empty() && !target.Empty() && charge(by, 0, pixelsIn(s.surfaces.Size(to))):
		return s.painter.Filter(to, stage.Filter{
			Kind: stage.Mosaic, Source: stage.Picture{Slot: from}, At: source.Min, Area: target, Size: dot,
		})
	}
	return nil
}
