package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/plan"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// firstTransient is the lowest slot that ReleaseTransient empties.
const firstTransient components.Slot = 42

func (s *Service) surfaceHandlers() vm.Handlers {
	return vm.Join(
		vm.On(s.createSurface), vm.On(s.fill), vm.On(s.copy), vm.On(s.scaleCopy), vm.On(s.mosaicCopy),
		vm.Do(func(_ *vm.Machine, o op.Release) { s.release(o.Slot) }),
		vm.Do(func(m *vm.Machine, _ op.ReleaseTransient) {
			m.Charge(components.Slots / 2)
			s.releaseFrom(firstTransient)
		}),
		vm.Do(func(_ *vm.Machine, o op.Size) {
			size := s.surfaces.Size(o.Slot)
			o.Width.SetInt(int32(size.X))
			o.Height.SetInt(int32(size.Y))
		}),
		vm.Do(func(_ *vm.Machine, o op.QueryResource) {
			if o.Slot == plan.Canvas {
				o.Resource.SetInt(0)
			} else {
				o.Resource.SetInt(s.surfaces.Info(o.Slot).Resource)
			}
		}),
		vm.Do(s.queryMemory),
		vm.Ignore(opcode.SetTileSize),
	)
}

func (s *Service) release(slot components.Slot) {
	isScratch := slot == stage.OldSlot || slot == stage.NewSlot || slot == 38 && s.edition.keepsSlot38
	if !isScratch {
		s.surfaces.Release(slot)
	}
}

func (s *Service) releaseFrom(first components.Slot) {
	for slot := first; slot.Valid(); slot++ {
		s.release(slot)
	}
}

func (s *Service) isEmpty(slot components.Slot) bool { return s.surfaces.Size(slot) == image.Point{} }

func (s *Service) queryMemory(m *vm.Machine, o op.QueryTextureMemory) {
	m.Charge(components.Slots)
	var targets, others int64
	for slot := range components.Slot(components.Slots) {
		bytes := 4 * pixelsIn(s.surfaces.Size(slot))
		if s.surfaces.Info(slot).Kind == surface.Texture {
			others += bytes
		} else {
			targets += bytes
		}
	}
	o.TargetBytes.SetInt(stage.Saturate(targets))
	o.Zero.SetInt(0)
	o.OtherBytes.SetInt(stage.Saturate(others))
}

func (s *Service) createSurface(m *vm.Machine, o op.Create) error {
	kind := surface.Texture
	if o.Kind == int32(surface.AlphaTarget) || o.Kind == int32(surface.OpaqueTarget) {
		kind = surface.Kind(o.Kind)
	}
	if min(o.Size.X, o.Size.Y) <= 0 && !m.Program().Scene {
		m.Warnf("a surface of %dx%d has no pixels, so slot %d is left empty", o.Size.X, o.Size.Y, o.Slot)
		s.release(o.Slot)
		return nil
	}
	return s.createSized(m, o.Slot, o.Size, kind)
}

func (s *Service) createSized(m *vm.Machine, slot components.Slot, size image.Point, kind surface.Kind) error {
	if err := surface.CheckSize(size); err != nil || !charge(m, 0, pixelsIn(size)) {
		return err
	}
	return s.surfaces.Create(slot, size.X, size.Y, kind)
}

func (s *Service) fill(m *vm.Machine, o op.Fill) error {
	if !s.chargePainting(m, o.Slot, o.Area) {
		return nil
	}
	s.state.notes.of(o.Slot).Drawn = true
	return s.surfaces.Fill(o.Slot, o.Area, o.Color.Clamped())
}

func (s *Service) copy(m *vm.Machine, o op.Copy) error {
	written := s.surfaces.Clip(o.From, o.Source).Add(o.At.Sub(o.Source.Min))
	if !s.chargePainting(m, o.To, written) {
		return nil
	}
	s.state.notes.of(o.To).Drawn = true
	return s.surfaces.Copy(o.From, o.To, o.Source, o.At)
}

func (s *Service) scaleCopy(m *vm.Machine, o op.ScaleCopy) error {
	const slowness = 48 // against a plain copy
	read, written := s.surfaces.Clip(o.From, o.Source), s.surfaces.Clip(o.To, o.Target)
	taps := pixelsIn(read.Size().Add(written.Size().Mul(2)))
	if !charge(m, 0, slowness*taps/4) || !s.chargePainting(m, o.To, o.Target) {
		return nil
	}
	return s.surfaces.Resize(o.From, o.To, o.Source, o.Target)
}

func (s *Service) mosaicCopy(m *vm.Machine, o op.MosaicCopy) error {
	switch {
	case s.isEmpty(o.From) || s.isEmpty(o.To):
		m.Warnf("slot %d or slot %d is empty, so nothing is copied", o.From, o.To)
	case o.From == o.To:
		m.Warnf("a mosaic cannot be copied within slot %d", o.From)
	case o.Dot < 1:
		m.Warnf("a mosaic's dot must be at least 1, not %d", o.Dot)
	case !o.Source.In(s.surfaces.Clip(o.From, o.Source)) || !o.Target.In(s.surfaces.Clip(o.To, o.Target)):
		m.Warnf("a rectangle leaves its surface, so nothing is copied")
	case !o.Source.Empty() && !o.Target.Empty() && charge(m, 0, pixelsIn(s.surfaces.Size(o.To))):
		return s.painter.Filter(o.To, plan.Filter{
			Kind: plan.Mosaic, Source: plan.Picture{Slot: o.From}, At: o.Source.Min, Area: o.Target, Size: int(o.Dot),
		})
	}
	return nil
}
