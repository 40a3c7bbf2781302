// Package label keeps the pictures of Text and Shape components. What each shows and how
// large it is are state. Its pixels are a cache, and are painted only where they are seen.
package label

import (
	"errors"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/shape"
)

// FirstSlot is the lowest of the numbers by which a Surface names a label. They hold no pixels.
const FirstSlot components.Slot = 1 << 30

// None is the surface of an object whose label is yet to be made, or has just gone.
var None = components.Surface{Slot: FirstSlot - 1, Blank: true}

// Content is what a label shows: a text, or else a shape.
type Content struct {
	Text  components.Text
	Shape components.Shape
}

// Label is a text as it was last laid out, or a shape.
type Label struct {
	Text components.Text `stored:"text"`
	Size image.Point     `stored:"size"`

	Shape  components.Shape `stored:"shape"`
	Corner image.Point      `stored:"corner"` // of the shape's picture, from its object's position
	Users  int              `stored:"users"`  // how many objects have the shape
}

// IsShape reports whether the label is one.
func (l *Label) IsShape() bool { return l.Users > 0 }

// Content returns what it shows.
func (l *Label) Content() Content { return Content{l.Text, l.Shape} }

// Surface returns the one that shows all of the label in a slot. Its source is in the shape's own
// coordinates, so an object is placed without looking the label up.
func (l *Label) Surface(slot components.Slot) components.Surface {
	whole := components.Rect{X: int32(l.Corner.X), Y: int32(l.Corner.Y), W: int32(l.Size.X), H: int32(l.Size.Y)}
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

// SetText gives an object a text's label, and returns the surface that shows it. Its slot stays the
// same from one text to the next.
func (s *State) SetText(h components.Handle, t components.Text, size image.Point) components.Surface {
	slot, has := s.Slots[h]
	if old := s.Labels[slot]; !has || old.IsShape() {
		s.Remove(h)
		slot = s.freeSlot()
	}
	return s.put(h, slot, &Label{Text: t, Size: size})
}

// SetShape is SetText for a shape. All objects with equal shapes have one label.
func (s *State) SetShape(h components.Handle, of *components.Shape, index *Index) components.Surface {
	s.Remove(h)
	slot := index.find(s, of)
	l := s.Labels[slot]
	if !l.IsShape() || l.Shape != *of {
		bounds := shape.Bounds(of)
		slot, l = s.freeSlot(), Label{Shape: *of, Corner: bounds.Min, Size: bounds.Size()}
		index.slots[*of] = slot
	}
	l.Users++
	return s.put(h, slot, &l)
}

func (s *State) freeSlot() (slot components.Slot) {
	for taken := true; taken; s.Given++ {
		slot = FirstSlot + components.Slot(s.Given%uint32(FirstSlot))
		_, taken = s.Labels[slot]
	}
	return slot
}

func (s *State) put(h components.Handle, slot components.Slot, l *Label) components.Surface {
	if s.Slots == nil {
		s.Slots = map[components.Handle]components.Slot{}
	}
	if s.Labels == nil {
		s.Labels = map[components.Slot]Label{}
	}
	s.Slots[h], s.Labels[slot] = slot, *l
	return l.Surface(slot)
}

// Index is a cache of the slot of each shape. Make it zero when its state is replaced.
type Index struct {
	slots map[components.Shape]components.Slot // also of some that have gone
}

func (x *Index) find(s *State, of *components.Shape) components.Slot {
	const leastRoom = 1024
	if x.slots == nil || len(x.slots) > 2*len(s.Labels)+leastRoom {
		x.slots = map[components.Shape]components.Slot{}
		for slot, l := range s.Labels {
			if l.IsShape() {
				x.slots[l.Shape] = slot
			}
		}
	}
	return x.slots[*of]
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

// Remove takes an object's label from it, if it has one.
func (s *State) Remove(h components.Handle) {
	slot := s.Slots[h]
	if l := s.Labels[slot]; l.Users > 1 {
		l.Users--
		s.Labels[slot] = l
	} else {
		delete(s.Labels, slot)
	}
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

// Check refuses a state that no texts and shapes could have led to.
func (s *State) Check() error {
	users := map[components.Slot]int{}
	for _, slot := range s.Slots {
		if _, has := s.Labels[slot]; !has {
			return errors.New("a text or a shape has no picture")
		}
		users[slot]++
	}
	for slot, l := range s.Labels {
		if slot < FirstSlot || !l.isPossible(users[slot]) {
			return errors.New("the picture of a text or a shape is impossible")
		}
	}
	return nil
}

func (l *Label) isPossible(users int) bool {
	if !l.IsShape() {
		const longestSide = 1 << 28
		return uint(l.Size.X|l.Size.Y) <= longestSide && l.Corner == image.Point{} && l.Shape == components.Shape{}
	}
	bounds := image.Rectangle{l.Corner, l.Corner.Add(l.Size)}
	return l.Users == users && shape.Check(&l.Shape) == nil && shape.Bounds(&l.Shape) == bounds
}
