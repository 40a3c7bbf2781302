package graphics

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// firstTransient is the lowest slot that ReleaseTransient empties.
const firstTransient components.Slot = 42

func (s *Service) surfaceHandlers() vm.Handlers {
	return vm.Handlers{
		opcode.Load:       onSlot(1, s.load),
		opcode.LoadTiled:  onSlot(1, s.load),
		opcode.Create:     onSlot(0, s.createSurface),
		opcode.Fill:       onSlot(0, s.fill),
		opcode.Copy:       s.copy,
		opcode.ScaleCopy:  s.scaleCopy,
		opcode.MosaicCopy: s.mosaicCopy,
		opcode.Release: onSlot(0, func(_ *vm.Machine, emptied components.Slot) error {
			s.release(emptied)
			return nil
		}),
		opcode.ReleaseTransient: vm.Always(func(m *vm.Machine) {
			m.Charge(components.Slots / 2)
			s.releaseFrom(firstTransient)
		}),
		opcode.Size: vm.Always(func(m *vm.Machine) {
			size := s.surfaces.Size(components.Slot(m.Int(0)))
			m.SetInt(1, int32(size.X))
			m.SetInt(2, int32(size.Y))
		}),
		opcode.QueryResource: vm.Always(func(m *vm.Machine) {
			if asked := components.Slot(m.Int(1)); asked == -1 {
				m.SetInt(0, 0)
			} else {
				m.SetInt(0, s.surfaces.Info(asked).Resource)
			}
		}),
		opcode.QueryTextureMemory: vm.Always(s.queryMemory),
		opcode.SetBackgroundImage: s.checkPicture,
		opcode.SetTileSize:        nothing,
		opcode.SetSurfaceFlags:    nothing,
		opcode.ClearSurfaceFlags:  nothing,
	}
}

// onSlot adapts an opcode whose operand i is a slot.
func onSlot(i int, run func(*vm.Machine, components.Slot) error) vm.Handler {
	return func(m *vm.Machine) error {
		s, err := slot(m, i)
		if err != nil {
			return err
		}
		return run(m, s)
	}
}

func (s *Service) release(emptied components.Slot) {
	isScratch := emptied == stage.OldSlot || emptied == stage.NewSlot || emptied == 38 && s.edition.keepsSlot38
	if !isScratch {
		s.surfaces.Release(emptied)
	}
}

func (s *Service) releaseFrom(first components.Slot) {
	for emptied := first; emptied.Valid(); emptied++ {
		s.release(emptied)
	}
}

func (s *Service) queryMemory(m *vm.Machine) {
	m.Charge(components.Slots)
	var targets, others int64
	for slot := range components.Slot(components.Slots) {
		size := s.surfaces.Size(slot)
		if bytes := 4 * int64(size.X) * int64(size.Y); s.surfaces.Info(slot).Kind == surface.Texture {
			others += bytes
		} else {
			targets += bytes
		}
	}
	m.SetInt(0, stage.Saturate(targets))
	m.SetInt(1, 0)
	m.SetInt(2, stage.Saturate(others))
}

func (s *Service) createSurface(m *vm.Machine, into components.Slot) error {
	kind := surface.Texture
	if asked := m.Int(3); asked == int32(surface.AlphaTarget) || asked == int32(surface.OpaqueTarget) {
		kind = surface.Kind(asked)
	}
	size := point(m, 1)
	if min(size.X, size.Y) <= 0 && !m.Program().Scene {
		m.Warnf("a surface of %dx%d has no pixels, so slot %d is left empty", size.X, size.Y, into)
		s.release(into)
		return nil
	}
	return s.createSized(m, into, size, kind)
}

func (s *Service) createSized(m *vm.Machine, into components.Slot, size image.Point, kind surface.Kind) error {
	if err := surface.CheckSize(size); err != nil || !charge(m, pixels(image.Rectangle{Max: size})) {
		return err
	}
	return s.surfaces.Create(into, size.X, size.Y, kind)
}

// chargePainting is charge for r of a slot. It counts the copy that is made of
// a picture that others share.
func (s *Service) chargePainting(m *vm.Machine, on components.Slot, r image.Rectangle) bool {
	if s.surfaces.Shared(on) {
		r = image.Rectangle{Max: s.surfaces.Size(on)}
	}
	r = s.surfaces.Clip(on, r)
	const rowPixels = 32 // what starting a row costs
	return charge(m, Work{Pixels: int64(r.Dx()+rowPixels) * int64(r.Dy())})
}

func (s *Service) fill(m *vm.Machine, on components.Slot) error {
	r := rectangle(m, 1)
	if !s.chargePainting(m, on, r) {
		return nil
	}
	return s.surfaces.Fill(on, r, components.RGB(m.Int(6)).WithAlpha(uint8(min(max(m.Int(5), 0), 255))))
}

func (s *Service) copy(m *vm.Machine) error {
	from, to, err := twoSlots(m)
	r, at := rectangle(m, 2), point(m, 6)
	if err != nil || !s.chargePainting(m, to, s.surfaces.Clip(from, r).Add(at.Sub(r.Min))) {
		return err
	}
	return s.surfaces.Copy(from, to, r, at)
}

func (s *Service) mosaicCopy(m *vm.Machine) error {
	from, to, err := twoSlots(m)
	source, target, dot := rectangle(m, 2), rectangle(m, 6), int(m.Int(10))
	switch {
	case err != nil:
		return err
	case s.surfaces.Size(from) == image.Point{} || s.surfaces.Size(to) == image.Point{}:
		m.Warnf("slot %d or slot %d is empty, so nothing is copied", from, to)
	case from == to:
		m.Warnf("a mosaic cannot be copied within slot %d", from)
	case dot < 1:
		m.Warnf("a mosaic's dot must be at least 1, not %d", dot)
	case !source.In(s.surfaces.Clip(from, source)) || !target.In(s.surfaces.Clip(to, target)):
		m.Warnf("a rectangle leaves its surface, so nothing is copied")
	case !source.Empty() && !target.Empty() && charge(m, pixels(image.Rectangle{Max: s.surfaces.Size(to)})):
		return s.stage.Filter(to, raster.Mosaic{Source: s.surfaces.Images()[from], Corner: source.Min, Area: target, Dot: dot})
	}
	return nil
}

func (s *Service) scaleCopy(m *vm.Machine) error {
	from, to, err := twoSlots(m)
	source, target := rectangle(m, 2), rectangle(m, 6)
	if err != nil {
		return err
	}
	const slowness = 48 // against a plain copy
	read, written := s.surfaces.Clip(from, source), s.surfaces.Clip(to, target)
	taps := int64(read.Dx()+2*written.Dx()) * int64(read.Dy()+2*written.Dy())
	if !charge(m, Work{Pixels: slowness * taps / 4}) || !s.chargePainting(m, to, target) {
		return nil
	}
	return s.surfaces.Resize(from, to, source, target)
}
