package raster

import "example.com/maid/components"

// After the slots that users name come those in which a snapshot of version 1 has its text, those of
// the transitions that Go code starts, and then a story's.
const (
	FirstTransitionSlot = FirstStorySlot - 18
	FirstStorySlot      = components.Slots + 1024
	Slots               = FirstStorySlot + 512
)

// After the slots come the sources that are caches: three mirrored copies of each slot that users name,
// and the pages of painted text.
const (
	FirstMirror Source = Slots
	Mirrors            = 3 * components.Slots
	FirstPage   Source = Slots + Mirrors
	Pages              = 2048

	imageSources = Slots + Mirrors + Pages
)

// HasSlot reports whether a command can show a slot.
func HasSlot(slot components.Slot) bool { return slot >= 0 && slot < Slots }

// IsPage reports whether a source is a page of text.
func (s Source) IsPage() bool { return s-FirstPage < Pages }

// MirrorOf returns the source that is a valid slot's picture, flipped in at least one direction.
func MirrorOf(slot components.Slot, flip components.Flip) Source {
	source := FirstMirror + 3*Source(slot) - 1
	if flip.X {
		source++
	}
	if flip.Y {
		source += 2
	}
	return source
}

// IsMirror reports whether a source is one of those.
func (s Source) IsMirror() bool { return s-FirstMirror < Mirrors }

// Original returns the slot whose picture a source shows, and how that is flipped. If
// it shows none, HasSlot is false of the result.
func (s Source) Original() (components.Slot, components.Flip) {
	if !s.IsMirror() {
		return components.Slot(s), components.Flip{}
	}
	n := s - FirstMirror
	return components.Slot(n / 3), components.Flip{X: n%3 != 1, Y: n%3 != 0}
}
