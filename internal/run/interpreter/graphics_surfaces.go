package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

func (in *Interpreter) surfaceHandlers() vm.Handlers {
	g, surfaces := in.graphics, in.core.Surfaces
	return vm.Join(
		vm.On(func(m *vm.Machine, o op.Load) error { return g.Load(callerOf(m), o.Slot, o.Picture, o.Colorkey) }),
		vm.On(func(m *vm.Machine, o op.LoadTiled) error {
			return g.LoadUnsaved(callerOf(m), o.Slot, o.Picture, o.Colorkey)
		}),
		vm.Ignore(opcode.SetTileSize),
		// The picture would show around the canvas in full screen, so it is only checked.
		vm.On(func(m *vm.Machine, o op.SetBackgroundImage) error { return g.CheckPicture(callerOf(m), o.Picture) }),
		vm.On(in.createSurface),
		vm.Do(func(_ *vm.Machine, o op.Release) { g.Release(o.Slot) }),
		vm.Do(func(m *vm.Machine, _ op.ReleaseTransient) {
			const firstTransient = 42
			m.Charge(components.Slots / 2)
			g.ReleaseFrom(firstTransient)
		}),

		vm.On(func(m *vm.Machine, o op.Fill) error { return g.Fill(callerOf(m), o.Slot, o.Area, o.Color.Clamped()) }),
		vm.On(func(m *vm.Machine, o op.Copy) error { return g.Copy(callerOf(m), o.From, o.To, o.Source, o.At) }),
		vm.On(func(m *vm.Machine, o op.ScaleCopy) error {
			return g.ScaleCopy(callerOf(m), o.From, o.To, o.Source, o.Target)
		}),
		vm.On(func(m *vm.Machine, o op.MosaicCopy) error {
			return g.MosaicCopy(callerOf(m), o.From, o.To, o.Source, o.Target, int(o.Dot))
		}),

		vm.Do(func(_ *vm.Machine, o op.SetSurfaceFlags) {
			if o.Slot.Valid() {
				g.MarkSlot(o.Slot, o.Flags&1 != 0, o.Flags&2 != 0)
			}
		}),
		vm.Do(func(m *vm.Machine, _ op.ClearSurfaceFlags) { g.UnmarkSlots(callerOf(m)) }),

		vm.Do(func(_ *vm.Machine, o op.Size) {
			size := surfaces.Size(o.Slot)
			o.Width.SetInt(int32(size.X))
			o.Height.SetInt(int32(size.Y))
		}),
		vm.Do(func(_ *vm.Machine, o op.QueryResource) {
			if o.Slot == stage.Canvas {
				o.Resource.SetInt(0)
			} else {
				o.Resource.SetInt(surfaces.Info(o.Slot).Resource)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.QueryTextureMemory) {
			m.Charge(components.Slots)
			targets, others := g.Memory()
			o.TargetBytes.SetInt(stage.Saturate(targets))
			o.Zero.SetInt(0)
			o.OtherBytes.SetInt(stage.Saturate(others))
		}),
	)
}

func (in *Interpreter) createSurface(m *vm.Machine, o op.Create) error {
	kind := surface.Texture
	if o.Kind == int32(surface.AlphaTarget) || o.Kind == int32(surface.OpaqueTarget) {
		kind = surface.Kind(o.Kind)
	}
	if min(o.Size.X, o.Size.Y) <= 0 && !m.Program().Scene {
		m.Warnf("a surface of %dx%d has no pixels, so slot %d is left empty", o.Size.X, o.Size.Y, o.Slot)
		in.graphics.Release(o.Slot)
		return nil
	}
	return in.graphics.Create(callerOf(m), o.Slot, o.Size, kind)
}
