package systems

import (
	"cmp"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
)

// stacked is a transition of Go code. Its picture has all that lies below the handle top, and
// not just its two ranges, so that lights and shadows fall as they do without it.
type stacked struct {
	*stage.Transition
	bottom, top int64
}

// compareStacked puts the transition whose picture is a part of the other's first.
func compareStacked(x, y stacked) int {
	for _, a := range []components.Range{x.Old, x.New} {
		for _, b := range []components.Range{y.Old, y.New} {
			if !world.SpanOf(a).Within(world.SpanOf(b)).Empty() {
				return cmp.Compare(x.top, y.top)
			}
		}
	}
	return cmp.Compare(x.bottom, y.bottom)
}

// addTransitions plans each transition's picture: its two scenes go into the
// scratch slots, and from there into its own.
func (b *builder) addTransitions() {
	all := b.list.core.Stage.Transitions
	for i := range all {
		if !all[i].IsGos() {
			b.addScripts(&all[i])
		}
	}
	stack := b.stackTransitions()
	for i, t := range stack {
		b.addStacked(t, stack[:i])
	}
}

// stackTransitions lists those of Go code, from the back.
func (b *builder) stackTransitions() []stacked {
	core := b.list.core
	b.stack = b.stack[:0]
	for i := range core.Stage.Transitions {
		if t := &core.Stage.Transitions[i]; t.IsGos() && b.shows(t.Key) {
			b.stack = append(b.stack, stacked{t, min(startOf(t.Old), startOf(t.New)), max(endOf(t.Old), endOf(t.New))})
		}
	}
	slices.SortStableFunc(b.stack, compareStacked)
	for i := 1; i < len(b.stack); i++ {
		b.stack[i].top = max(b.stack[i].top, b.stack[i-1].top)
	}
	return b.stack
}

func (b *builder) shows(h components.Handle) bool {
	core := b.list.core
	return world.ColumnOf[components.Surface](core).Has(h) && !core.Hidden.Contains(h)
}

func startOf(r components.Range) int64 {
	if r.Count <= 0 {
		return world.AllHandles.End
	}
	return world.SpanOf(r).First
}

func endOf(r components.Range) int64 {
	if r.Count <= 0 {
		return world.AllHandles.First
	}
	return world.SpanOf(r).End
}

func (b *builder) addScripts(t *stage.Transition) {
	b.draw(stage.OldSlot, b.drawing(b.shownPartsOf(world.SpanOf(t.Old)), true))
	if t.Kind == stage.LineBlur || t.Kind == stage.RadialBlur {
		b.filter(t.Slot, blurOf(stage.OldSlot, t.Smear(), t.Kind == stage.RadialBlur))
		return
	}
	b.draw(stage.NewSlot, b.drawing(b.shownPartsOf(world.SpanOf(t.New)), true))
	if t.Kind == stage.OpenBlinds {
		b.addBlinds(t)
	} else {
		b.addCrossfade(t)
	}
}

func (b *builder) addStacked(t stacked, below []stacked) {
	oldSlot, newSlot := t.Scratch()
	b.drawScene(oldSlot, b.partsOver(below, t.top, world.SpanOf(t.Old)))
	b.drawScene(newSlot, b.partsOver(below, t.top, world.SpanOf(t.New)))
	if t.Kind == stage.OpenBlinds {
		b.addBlinds(t.Transition)
	} else {
		from, to := stage.Picture{Slot: oldSlot}, stage.Picture{Slot: newSlot}
		b.filter(t.Slot, stage.Filter{Kind: stage.Mix, Source: from, Second: to, Step: t.Progress(raster.MixSteps)})
	}
	b.filter(t.Slot, stage.Filter{Kind: stage.Straighten, Source: stage.Picture{Slot: stage.Canvas}})
}

// drawScene draws into a slot as if that were the canvas. It is premultiplied, since AGE's way thins what is translucent.
func (b *builder) drawScene(slot components.Slot, parts []raster.Part) {
	core, draw := b.list.core, b.drawing(parts, true)
	draw.Premultiplied = true
	if core.Stage.ClearFrames {
		draw.Backdrop = core.Backdrop()
	}
	b.draw(slot, draw)
}

// partsOver returns the picture of the last of some transitions, and over that what they have not
// drawn of the handles below top. Of the ranges of all others, it has only the handles of own.
func (b *builder) partsOver(below []stacked, top int64, own world.Span) []raster.Part {
	core, first := b.list.core, len(b.parts)
	b.leftOut = core.Hidden.AppendSpans(b.leftOut[:0])
	for _, t := range b.stack {
		b.leftOut = append(b.leftOut, world.SpanAt(t.Key))
	}
	for _, t := range core.Stage.Transitions {
		b.leaveOut(world.SpanOf(t.Old), own)
		b.leaveOut(world.SpanOf(t.New), own)
	}
	for _, t := range below {
		b.leftOut = append(b.leftOut, world.SpanOf(t.Old), world.SpanOf(t.New))
	}
	if len(below) > 0 {
		last := below[len(below)-1]
		b.partsOf(world.SpanAt(last.Key))
		b.leaveOut(world.Span{First: world.AllHandles.First, End: last.top}, own)
	}
	b.partsLeft(world.Span{First: world.AllHandles.First, End: top})
	return b.parts[first:]
}

// leaveOut leaves out the handles of a span that another lacks.
func (b *builder) leaveOut(span, kept world.Span) {
	for _, part := range span.Without(kept) {
		if !part.Empty() {
			b.leftOut = append(b.leftOut, part)
		}
	}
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
