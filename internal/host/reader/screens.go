package reader

import (
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/service/widget"
)

// The objects, from the back.
const (
	backdrop components.Handle = iota + 1
	title
	litFrame                         // around the chosen slot
	cards                            // one for each slot, with its picture and its caption after it
	history    = cards + 3*slotCount // clips the passages
	passages   = history + 1         // from the foot of the page up
	barButtons = passages + 1<<16    // each with its label after it
)

// The surfaces.
const (
	barGround components.Slot = iota + 1
	screenGround
	cardGround
	litGround
	pictures // one for each slot
)

const white, grey, gold components.RGB = 0xffffff, 0xaab0c4, 0xe9b866

var grounds = map[components.Slot]components.ARGB{
	barGround: 0xaa141a2e, screenGround: 0xf60e1222, cardGround: 0xff242e4e, litGround: gold.WithAlpha(255),
}

// startScreen erases the last screen, and fills the surfaces that this one shows.
func (r *Reader) startScreen() {
	l := r.layer
	l.EraseAll()
	for slot, color := range grounds {
		l.check(widget.Paint(l.World, slot, widget.Rounded(0), color))
	}
	if r.screen == saving || r.screen == loading {
		for i, preview := range r.previews {
			l.check(l.SetImage(pictures+components.Slot(i), preview.picture, components.NoColorkey))
		}
	}
}

func (r *Reader) putBar() {
	for i, area := range r.barAreas() {
		b, h, ink := r.buttons()[i], barButtons+2*components.Handle(i), white
		if i+1 == r.pointed || b.key == story.SkipKey && r.skip || b.key == story.AutoKey && r.auto {
			ink = gold
		}
		r.layer.putPanel(h, widget.NoParent, barGround, area)
		r.layer.putLabel(h+1, h, b.label, r.smallSize(), image.Rectangle{Max: area.Size()}, ink)
	}
}

func (r *Reader) putScreen(name string) {
	r.layer.putPanel(backdrop, widget.NoParent, screenGround, image.Rectangle{Max: r.canvas})
	r.layer.putLabel(title, backdrop, name, r.size(), image.Rect(0, 0, r.canvas.X, r.page().Min.Y), gold)
}

// putHistory goes from the foot of the page upward, and makes objects only of what is on it.
func (r *Reader) putHistory() {
	l, page, size := r.layer, r.page(), r.size()*5/6
	l.EraseRange(components.Range{First: passages, Count: int32(barButtons - passages)})
	l.Clip.Set(history, widget.ClipTo(image.Rect(0, page.Min.Y, r.canvas.X, r.canvas.Y)))
	h, y := passages, page.Max.Y
	for i, passage := range slices.Backward(r.passages[:len(r.passages)-r.scrolled]) {
		if y <= page.Min.Y {
			return
		}
		ink := white
		if passage.Accent {
			ink = gold
		}
		b := l.block(passage.Text, size, page.Dx(), ink)
		y -= b.height
		l.putBlock(h, history, b, image.Pt(page.Min.X, y))
		h++
		if i > 0 && r.passages[i-1].IsName {
			y -= size * 2 / 5
		} else {
			y -= size
		}
	}
}

func (r *Reader) putSlots() {
	l := r.layer
	l.putPanel(litFrame, backdrop, litGround, r.slotArea(r.slot).Inset(-max(r.size()/10, 1)))
	for i, preview := range r.previews {
		slot, card := runner.SaveSlot(i+1), cards+3*components.Handle(i)
		picture, caption, area := card+1, card+2, r.slotArea(slot)
		l.putPanel(card, backdrop, cardGround, area)
		above, below := image.Rectangle{Max: area.Size()}, image.Rectangle{Max: area.Size()}
		above.Max.Y -= r.size()
		below.Min.Y = above.Max.Y
		if preview.picture != nil && !above.Empty() {
			l.putPanel(picture, card, pictures+components.Slot(i), runner.Fitted(preview.picture.Bounds().Size(), above))
			l.Sampling.Set(picture, components.SamplingAveraged)
		}
		words, ink := r.caption(slot)
		l.putLabel(caption, card, words, r.smallSize(), below, ink)
	}
}

func (r *Reader) caption(slot runner.SaveSlot) (words string, ink components.RGB) {
	switch savedAt := r.previews[slot-1].savedAt; {
	case slot == r.slot && r.asking:
		return "Again to replace it", gold
	case savedAt.IsZero():
		return fmt.Sprintf("%d   empty", slot), grey
	default:
		return fmt.Sprintf("%d   %s", slot, savedAt.Format("2006-01-02 15:04")), white
	}
}
