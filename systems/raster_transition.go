package systems

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

func (r *Raster) drawTransitions() error {
	s := r.stage
	for i := range s.Transitions {
		t := &s.Transitions[i]
		if err := r.drawInto(stage.OldSlot, &s.List, r.commandsOf(t.Old), true); err != nil {
			return err
		}
		if err := r.drawInto(stage.NewSlot, &s.List, r.commandsOf(t.New), true); err != nil {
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
	if err := r.drawInto(t.Slot, &r.mixing, commands{0, 2}, true); err != nil {
		return err
	}
	return surfaces.Paint(t.Slot, func(mixed *image.NRGBA) { keepOpaque(mixed, surfaces.Images()[stage.OldSlot]) })
}

// keepOpaque restores full alpha where the old picture has it. The a*a of a
// target's alpha would let the scene behind show through in mid-fade.
func keepOpaque(mixed *image.NRGBA, old *raster.Image) {
	if old == nil {
		return
	}
	width := 4 * min(mixed.Rect.Dx(), old.W)
	for y := range min(mixed.Rect.Dy(), old.H) {
		to, from := mixed.Pix[y*mixed.Stride:][:width], old.Pix[4*y*old.W:][:width]
		for i := 3; i < len(to); i += 4 {
			if from[i] == 255 {
				to[i] = 255
			}
		}
	}
}

func (r *Raster) openBlinds(t *stage.Transition) error {
	s := r.stage
	r.mixing.Paints[0].Mode = components.ModeCopy
	if err := r.drawInto(t.Slot, &r.mixing, commands{0, 1}, true); err != nil {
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

// withoutTransitions calls draw while the objects of all transitions are hidden.
func (r *Raster) withoutTransitions(draw func()) {
	s := r.stage
	boxesOf := func(objects components.Range) []raster.Box {
		run := r.commandsOf(objects)
		return s.List.Boxes[run.from:run.to]
	}
	for _, t := range s.Transitions {
		for _, objects := range [...]components.Range{t.Old, t.New} {
			r.hidden = append(r.hidden, boxesOf(objects)...)
			clear(boxesOf(objects))
		}
	}
	draw()
	for _, t := range slices.Backward(s.Transitions) { // since ranges may overlap
		for _, objects := range [...]components.Range{t.New, t.Old} {
			rest := len(r.hidden) - len(boxesOf(objects))
			copy(boxesOf(objects), r.hidden[rest:])
			r.hidden = r.hidden[:rest]
		}
	}
}
