package systems

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// addTransitions plans each transition's picture: its ranges go into the two
// scratch slots, and from there into its own.
func (b *builder) addTransitions() {
	for i := range b.list.core.Stage.Transitions {
		t := &b.list.core.Stage.Transitions[i]
		oldSlot, newSlot := t.Scratch()
		b.drawRange(t, oldSlot, t.Old)
		if t.Kind == stage.LineBlur || t.Kind == stage.RadialBlur {
			b.filter(t.Slot, blurOf(oldSlot, t.Smear(), t.Kind == stage.RadialBlur))
			continue
		}
		b.drawRange(t, newSlot, t.New)
		switch {
		case t.Kind == stage.OpenBlinds:
			b.addBlinds(t)
		case t.IsGos():
			from, to := stage.Picture{Slot: oldSlot}, stage.Picture{Slot: newSlot}
			b.filter(t.Slot, stage.Filter{Kind: stage.Mix, Source: from, Second: to, Step: t.Progress(raster.MixSteps)})
		default:
			b.addCrossfade(t)
		}
		if t.IsGos() {
			b.filter(t.Slot, stage.Filter{Kind: stage.Straighten, Source: stage.Picture{Slot: stage.Canvas}})
		}
	}
}

// drawRange draws one of a transition's pictures. Go's are premultiplied, since AGE's way thins what is translucent.
func (b *builder) drawRange(t *stage.Transition, slot components.Slot, r components.Range) {
	draw := b.drawing(b.shownPartsOf(world.SpanOf(r)), true)
	draw.Premultiplied = t.IsGos()
	b.draw(slot, draw)
}

func (b *builder) addCrossfade(t *stage.Transition) {
	alpha := uint8(t.Progress(255))
	b.mix(t.Slot,
		raster.Ink{Source: raster.Source(stage.OldSlot), Color: components.White},
		raster.Ink{Source: raster.Source(stage.NewSlot), Color: components.White.RGB().WithAlpha(alpha)})
	// The a*a of a target's alpha would let the scene behind show through in mid-fade.
	b.filter(t.Slot, stage.Filter{Kind: stage.KeepOpaque, Source: stage.Picture{Slot: stage.OldSlot}})
}

func (b *builder) addBlinds(t *stage.Transition) {
	w := b.list.core
	oldSlot, newSlot := t.Scratch()
	b.mix(t.Slot, raster.Ink{Source: raster.Source(oldSlot), Color: components.White, Mode: components.ModeCopy})

	// The blinds span what the object of the transition's key shows.
	within := image.Rectangle{Max: w.Surfaces.Size(t.Slot)}
	if shown := (*components.Surface)(world.ColumnOf[components.Surface](w).Find(t.Key)); shown != nil {
		a := w.Rules.Source(shown.Source, within.Max).Clip(within.Max)
		if a.Empty() {
			return
		}
		within = image.Rect(int(a.X), int(a.Y), int(a.X+a.W), int(a.Y+a.H))
	}
	first := len(b.bands)
	for band := range t.Blinds.Open(within, t.Progress(t.Blinds.Steps(within))) {
		b.bands = append(b.bands, w.Surfaces.Clip(newSlot, band))
	}
	b.filter(t.Slot, stage.Filter{Kind: stage.Bands, Source: stage.Picture{Slot: newSlot}, Parts: b.bands[first:]})
}

func blurOf(source components.Slot, smear stage.Smear, radial bool) stage.Filter {
	blur := stage.Filter{
		Kind: stage.BlurAround, Source: stage.Picture{Slot: source},
		Size: int(smear.Length), At: image.Pt(int(smear.X), int(smear.Y)),
	}
	if !radial {
		blur.Kind = stage.BlurAlong
		blur.Sin, blur.Cos = place.Sincos(float64(smear.Degrees))
	}
	return blur
}

// mix clears a slot, and draws some whole slots into it.
func (b *builder) mix(target components.Slot, inks ...raster.Ink) {
	first := len(b.mixing.Boxes)
	for _, ink := range inks {
		size := b.list.core.Surfaces.Size(components.Slot(ink.Source))
		b.mixing.Boxes = append(b.mixing.Boxes, boxOf(size))
		b.mixing.Paints = append(b.mixing.Paints, raster.Paint{Ink: ink})
	}
	b.parts = append(b.parts, raster.Part{From: first, To: len(b.mixing.Boxes)})
	draw := b.drawing(b.parts[len(b.parts)-1:], true)
	draw.List, draw.CopyClear = &b.mixing, false
	b.draw(target, draw)
}
