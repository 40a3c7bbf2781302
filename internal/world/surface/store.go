// Package surface keeps the pixels of a world: the slots that objects show,
// and the cache of loaded pictures that the slots share.
package surface

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// DefaultBudget is the default limit on the bytes of all pixels.
const DefaultBudget = 4 << 30

// Kind says what a surface is for.
type Kind uint8

// The kinds.
const (
	Texture      Kind = iota
	AlphaTarget       // a render target with alpha
	OpaqueTarget      // a render target whose alpha stays 255
)

// Info describes what a slot holds.
type Info struct {
	Kind     Kind
	Colorkey components.Colorkey
	Resource int32 // the id that it was loaded from, or -1
}

var blankInfo = Info{Colorkey: components.NoColorkey, Resource: -1}

// pixels is an image with a count of the slots that show it.
type pixels struct {
	*raster.Image
	slots  int
	cached bool
	cost   int64 // toward the budget
	// When it was last painted on, and the time before, in frames.
	painted, paintedBefore int64
}

// Store is the slots and the cache. Its methods take only valid slots.
type Store struct {
	held   [components.Slots]*pixels
	infos  [components.Slots]Info
	images raster.Sources
	cache  cache

	used, budget int64
	frame        int64
	unstudied    bool
	view         image.NRGBA

	// Reshaped is set when a slot gets another size, and Repainted when it gets
	// other pixels. The reader clears them.
	Reshaped, Repainted bool
}

// NewStore returns empty slots whose pixels may take up to budget bytes.
func NewStore(budget int64) *Store { return &Store{budget: budget, frame: 2} }

// Images returns the image in each slot, or nil.
func (s *Store) Images() *raster.Sources { return &s.images }

// Size returns a slot's size, which is zero if it is empty or invalid.
func (s *Store) Size(slot components.Slot) image.Point {
	if !slot.Valid() || s.images[slot] == nil {
		return image.Point{}
	}
	return image.Pt(s.images[slot].W, s.images[slot].H)
}

// Info describes a slot, which may be empty or invalid.
func (s *Store) Info(slot components.Slot) Info {
	if !slot.Valid() || s.held[slot] == nil {
		return blankInfo
	}
	return s.infos[slot]
}

// Create puts a clear surface in a slot, or a black one if it has no alpha.
func (s *Store) Create(slot components.Slot, w, h int, kind Kind) error {
	size := image.Pt(w, h)
	if old := s.held[slot]; old != nil && !old.shared() && s.Size(slot) == size {
		clear(old.Pix)
	} else {
		fresh, err := s.allocate(size, slot)
		if err != nil {
			return err
		}
		s.put(slot, fresh)
	}
	s.infos[slot] = blankInfo
	s.infos[slot].Kind = kind
	s.restoreAlpha(slot, s.images[slot].NRGBA().Rect)
	s.Painted(slot)
	return nil
}

// Reserve puts a clear target with alpha in a slot for the engine's own use. It
// does not count toward the budget.
func (s *Store) Reserve(slot components.Slot, size image.Point) {
	s.put(slot, &pixels{Image: raster.NewImage(size.X, size.Y)})
	s.infos[slot] = blankInfo
	s.infos[slot].Kind = AlphaTarget
}

// Release empties a slot.
func (s *Store) Release(slot components.Slot) {
	if s.held[slot] != nil {
		s.put(slot, nil)
	}
}

func (s *Store) put(slot components.Slot, p *pixels) {
	old, oldSize := s.held[slot], s.Size(slot)
	s.held[slot], s.images[slot] = p, nil
	if p != nil {
		p.slots++
		s.images[slot] = p.Image
	}
	if old != nil {
		old.slots--
		s.freeIfUnused(old)
	}
	s.Repainted = true
	s.Reshaped = s.Reshaped || s.Size(slot) != oldSize
}

func (p *pixels) shared() bool { return p.cached || p.slots > 1 }

func (s *Store) freeIfUnused(p *pixels) {
	if p.slots == 0 && !p.cached {
		s.used -= p.cost
	}
}

// CheckSlot reports whether there is such a slot.
func CheckSlot(slot components.Slot) error {
	if !slot.Valid() {
		return fmt.Errorf("slot %d is outside the limit: slots go from 0 to %d", slot, components.Slots-1)
	}
	return nil
}

// CheckSize reports whether a surface or the canvas may have this size.
func CheckSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > raster.MaxSide {
		return fmt.Errorf("a size of %dx%d is outside the limit: each side must be from 1 to %d pixels", size.X, size.Y, raster.MaxSide)
	}
	return nil
}

// admit checks that there is room for an image that will replace a slot's.
func (s *Store) admit(size image.Point, replaced components.Slot) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	need := 4 * int64(size.X) * int64(size.Y)
	for {
		after := s.used + need
		if old := s.held[replaced]; old != nil && !old.shared() {
			after -= old.cost
		}
		if after <= s.budget {
			return nil
		}
		if !s.evict() {
			return &BudgetError{Size: size, Budget: s.budget}
		}
	}
}

func (s *Store) allocate(size image.Point, replaced components.Slot) (*pixels, error) {
	if err := s.admit(size, replaced); err != nil {
		return nil, err
	}
	p := &pixels{Image: raster.NewImage(size.X, size.Y)}
	p.cost = int64(len(p.Pix))
	s.used += p.cost
	return p, nil
}

// BudgetError says that a surface would pass the limit on pixel memory.
type BudgetError struct {
	Size   image.Point
	Budget int64
}

func (e *BudgetError) Error() string {
	return fmt.Sprintf("a surface of %dx%d would pass the limit of %d bytes for all pixels", e.Size.X, e.Size.Y, e.Budget)
}

// Study prepares the images for a frame. It passes over those that change in
// every frame, for which studying costs more than it saves.
func (s *Store) Study() {
	if s.unstudied {
		s.unstudied = false
		for _, p := range s.held {
			switch {
			case p == nil || p.painted == 0:
			case p.painted == s.frame && p.paintedBefore == s.frame-1:
				s.unstudied = true
			default:
				p.Study()
			}
		}
	}
	s.frame++
}
