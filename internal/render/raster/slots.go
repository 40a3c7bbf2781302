package raster

import "example.com/maid/components"

// Slots counts those that users name, and after them the engine's own, which hold text.
const Slots = components.Slots + 1024

// After the slots come the sources that are caches: three mirrored copies of each slot that users name.
const (
	FirstMirror Source = Slots
	Mirrors            = 3 * components.Slots

	imageSources = Slots + Mirrors
)

// HasSlot reports whether a command can show a slot.
func HasSlot(slot components.Slot) bool { return slot >= 0 && slot < Slots }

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
