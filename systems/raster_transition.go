package systems

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

func (r *Raster) drawTransitions() error {
	s := r.stage
	for i := range s.Transitions {
		t := &s.Transitions[i]
		if err := r.drawInto(stage.OldSlot, r.passOf(s.RangeLayers(t.Old), true)); err != nil {
			return err
		}
		if t.Blur != nil {
			if err := r.blur(t); err != nil {
				return err
			}
			continue
		}
		if err := r.drawInto(stage.NewSlot, r.passOf(s.RangeLayers(t.New), true)); err != nil {
			return err
		}
		if err := r.mix(t); err != nil {
			return err
		}
	}
	return nil
}

func (r *Raster) mix(t *stage.Transition) error {
	surfaces := r.stage.Surfaces
	r.mixing.Resize(2)
	layers := [...]raster.Ink{
		{Source: raster.Source(stage.OldSlot), Color: components.White},
		{Source: raster.Source(stage.NewSlot), Color: components.White.RGB().WithAlpha(uint8(t.Progress(255)))},
	}
	for i, ink := range layers {
		size := surfaces.Size(components.Slot(ink.Source))
		r.mixing.Boxes[i], r.mixing.Paints[i].Ink = raster.Box{X1: int16(size.X), Y1: int16(size.Y)}, ink
	}
	if t.Blinds != nil {
		return r.openBlinds(t)
	}
	if err := r.drawInto(t.Slot, raster.Pass{List: &r.mixing, Layers: []raster.Layer{{To: 2}}, Clear: true}); err != nil {
		return err
	}
	// The a*a of a target's alpha would let the scene behind show through in mid-fade.
	return r.stage.Filter(t.Slot, raster.KeepOpaque{Source: surfaces.Images()[stage.OldSlot]})
}

func (r *Raster) blur(t *stage.Transition) error {
	smear, sharp := t.Smear(), r.stage.Surfaces.Images()[stage.OldSlot]
	if t.Slot == stage.OldSlot && sharp != nil {
		sharp = sharp.Clone()
	}
	if t.Blur.Radial {
		return r.stage.Filter(t.Slot, raster.RadialBlur{Source: sharp, Length: smear.Length, X: smear.X, Y: smear.Y})
	}
	sin, cos := sincos(float64(smear.Degrees))
	return r.stage.Filter(t.Slot, raster.LineBlur{Source: sharp, Length: smear.Length, Cos: cos, Sin: sin})
}

func (r *Raster) openBlinds(t *stage.Transition) error {
	s := r.stage
	r.mixing.Paints[0].Mode = components.ModeCopy
	if err := r.drawInto(t.Slot, raster.Pass{List: &r.mixing, Layers: []raster.Layer{{To: 1}}, Clear: true}); err != nil {
		return err
	}
	within := image.Rectangle{Max: s.Surfaces.Size(t.Slot)}
	if shown, ok := r.w.Surface.Get(t.Key); ok {
		a := sourceOf(shown.Source, within.Max, &s.Rules).clip(within.Max)
		if a.empty() {
			return nil
		}
		within = image.Rect(int(a.x), int(a.y), int(a.x+a.w), int(a.y+a.h))
	}
	for band := range t.Blinds.Open(within, t.Progress(t.Blinds.Steps(within))) {
		if err := s.Surfaces.Copy(stage.NewSlot, t.Slot, band, band.Min); err != nil {
			return err
		}
	}
	return nil
}
