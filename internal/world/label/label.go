// Package label keeps the pictures of Text components. What each says and how large
// it is are state. Its pixels are a cache, and are painted only where they are seen.
package label

import (
	"errors"
	"image"

	"example.com/maid/components"
)

// FirstSlot is the lowest of the numbers by which a Surface names a label. They hold no pixels.
const FirstSlot components.Slot = 1 << 30

// Label is a text as it was last laid out.
type Label struct {
	Text components.Text `stored:"text"`
	Size image.Point     `stored:"size"`
}

// Surface returns the one that shows all of the label in a slot.
func (l *Label) Surface(slot components.Slot) components.Surface {
	whole := components.Rect{W: int32(l.Size.X), H: int32(l.Size.Y)}
	return components.Surface{Slot: slot, Source: whole, Blank: l.Size.X == 0}
}

// State is the resource that has every label.
type State struct {
	Slots   map[components.Handle]components.Slot `stored:"slots"`
	Labels  map[components.Slot]Label             `stored:"pictures"`
	Given   uint32                                `stored:"given"`   // counts the slots that were given out
	Lacking map[rune]bool                         `stored:"lacking"` // the characters that were warned of
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "texts" }

// Set gives an object a label, and returns its slot. That stays the same until Remove.
func (s *State) Set(h components.Handle, l Label) components.Slot {
	if s.Slots == nil {
		s.Slots = map[components.Handle]components.Slot{}
	}
	if s.Labels == nil {
		s.Labels = map[components.Slot]Label{}
	}
	slot, has := s.Slots[h]
	for taken := !has; taken; s.Given++ {
		slot = FirstSlot + components.Slot(s.Given%uint32(FirstSlot))
		_, taken = s.Labels[slot]
	}
	s.Slots[h], s.Labels[slot] = slot, l
	return slot
}

// Of returns an object's label, and the surface that shows it.
func (s *State) Of(h components.Handle) (l Label, shown components.Surface, has bool) {
	slot, has := s.Slots[h]
	if !has {
		return l, shown, false
	}
	l = s.Labels[slot]
	return l, l.Surface(slot), true
}

// Remove drops the label of an object that has one.
func (s *State) Remove(h components.Handle) {
	delete(s.Labels, s.Slots[h])
	delete(s.Slots, h)
}

// IsNewlyLacking reports whether a character that no font has is yet to be warned of.
func (s *State) IsNewlyLacking(char rune) bool {
	if s.Lacking == nil {
		s.Lacking = map[rune]bool{}
	}
	known := s.Lacking[char]
	s.Lacking[char] = true
	return !known
}

// Check refuses a state that no texts could have led to.
func (s *State) Check() error {
	const longestSide = 1 << 28
	for slot, l := range s.Labels {
		if slot < FirstSlot || uint(l.Size.X|l.Size.Y) > longestSide {
			return errors.New("the picture of a text is impossible")
		}
	}
	for _, slot := range s.Slots {
		if _, has := s.Labels[slot]; !has {
			return errors.New("a text has no picture")
		}
	}
	return nil
}
