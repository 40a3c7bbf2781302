package surface

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// DefaultBudget is the default limit on the bytes of all pixels.
const DefaultBudget = 4 << 30

// budget counts bytes of pixels.
type budget struct{ limit, canvas, surfaces int64 }

func (b budget) allows(more int64) bool { return b.canvas+b.surfaces+more <= b.limit }

func bytesOf(size image.Point) int64 { return 4 * int64(size.X) * int64(size.Y) }

func (p *pixels) cost() int64 {
	if p.exempt {
		return 0
	}
	return bytesOf(p.size)
}

// BudgetError says that a surface would pass the limit on pixel memory.
type BudgetError struct {
	Size   image.Point
	Budget int64
}

func (e *BudgetError) Error() string {
	return fmt.Sprintf("a surface of %dx%d would pass the limit of %d bytes for all pixels",
		e.Size.X, e.Size.Y, e.Budget)
}

// CheckSize reports whether a surface or the canvas may have this size.
func CheckSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > raster.MaxSide {
		return fmt.Errorf("a size of %dx%d is outside the limit: each side must be from 1 to %d pixels",
			size.X, size.Y, raster.MaxSide)
	}
	return nil
}

// isOrdinaryCanvas reports whether a canvas is exempt from the budget, so that a
// tight limit on surfaces need not allow for it.
func isOrdinaryCanvas(size image.Point) bool { return bytesOf(size) <= 64<<20 }

// CountCanvas checks that an empty store has room beside it for a canvas.
func (s *Store) CountCanvas(size image.Point) error {
	if err := CheckSize(size); err != nil || isOrdinaryCanvas(size) {
		return err
	}
	if !s.budget.allows(bytesOf(size)) {
		return &BudgetError{Size: size, Budget: s.budget.limit}
	}
	s.budget.canvas = bytesOf(size)
	return nil
}

// CheckRoom reports whether an image that is a cache fits beside the surfaces and some more bytes.
func (s *Store) CheckRoom(size image.Point, beside int64) error {
	if !s.budget.allows(bytesOf(size) + beside - s.idleBytes()) {
		return &BudgetError{Size: size, Budget: s.budget.limit}
	}
	return nil
}

// admit makes room for an image that will replace a slot's.
func (s *Store) admit(size image.Point, replaced components.Slot) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	for {
		more := bytesOf(size)
		if old := s.held[replaced]; old != nil && !old.shared() {
			more -= old.cost()
		}
		if s.budget.allows(more) {
			return nil
		}
		if !s.evict() {
			return &BudgetError{Size: size, Budget: s.budget.limit}
		}
	}
}

func (s *Store) allocate(size image.Point, replaced components.Slot) (*pixels, error) {
	if err := s.admit(size, replaced); err != nil {
		return nil, err
	}
	s.budget.surfaces += bytesOf(size)
	return &pixels{Image: raster.NewImage(size.X, size.Y), size: size}, nil
}

func (s *Store) freeIfUnused(p *pixels) {
	if p.slots == 0 && !p.cached {
		s.budget.surfaces -= p.cost()
	}
}
