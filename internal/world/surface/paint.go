package surface

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// Shared reports whether painting on a slot would first have to copy it.
func (s *Store) Shared(slot components.Slot) bool {
	return s.held[slot] != nil && s.held[slot].shared()
}

// Own returns a slot's image for writing, or nil if the slot is empty. An image
// that other slots or the cache share is copied first. Call Painted afterwards.
func (s *Store) Own(slot components.Slot) (*raster.Image, error) {
	old := s.held[slot]
	if old == nil {
		return nil, nil
	}
	if old.shared() {
		p, err := s.allocate(s.Size(slot), slot)
		if err != nil {
			return nil, err
		}
		copy(p.Pix, old.Pix)
		s.put(slot, p)
	}
	return s.thaw(slot), nil
}

// thaw returns a slot's image, after parting it from any snapshot.
func (s *Store) thaw(slot components.Slot) *raster.Image {
	p := s.held[slot]
	if p.frozen {
		p.Image, p.frozen = p.Clone(), false
		s.images[slot] = p.Image
	}
	return p.Image
}

// Painted records that a slot's pixels have changed.
func (s *Store) Painted(slot components.Slot) {
	p := s.held[slot]
	if p.painted != s.frame {
		p.painted, p.paintedBefore = s.frame, p.painted
	}
	if s.infos[slot].Kind == OpaqueTarget {
		p.AssumeOpaque()
	} else {
		p.Forget()
	}
	p.file = File{}
	s.unstudied = true
	s.noteChange(slot)
}

// Paint lets a function edit a slot's pixels, unless the slot is empty.
func (s *Store) Paint(slot components.Slot, paint func(*image.NRGBA)) error {
	return s.paintWithin(slot, image.Rectangle{Max: s.Size(slot)}, paint)
}

func (s *Store) paintWithin(slot components.Slot, r image.Rectangle, paint func(*image.NRGBA)) error {
	if r.Empty() {
		return nil
	}
	m, err := s.Own(slot)
	if err != nil {
		return err
	}
	s.view = *m.NRGBA()
	paint(&s.view)
	s.view = image.NRGBA{}
	s.restoreAlpha(slot, r)
	s.Painted(slot)
	return nil
}

// restoreAlpha keeps a surface without alpha opaque, whatever was written.
func (s *Store) restoreAlpha(slot components.Slot, r image.Rectangle) {
	if s.infos[slot].Kind != OpaqueTarget {
		return
	}
	m := s.images[slot].NRGBA()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := m.Pix[m.PixOffset(r.Min.X, y):][:4*r.Dx()]
		for i := 3; i < len(row); i += 4 {
			row[i] = 255
		}
	}
}

// Clip returns the part of r that lies in a slot.
func (s *Store) Clip(slot components.Slot, r image.Rectangle) image.Rectangle {
	return r.Intersect(image.Rectangle{Max: s.Size(slot)})
}

// Fill overwrites a rectangle of a slot with one colour.
func (s *Store) Fill(slot components.Slot, r image.Rectangle, c components.ARGB) error {
	r = s.Clip(slot, r)
	return s.paintWithin(slot, r, func(m *image.NRGBA) {
		if r == m.Rect {
			s.History.overwritten(slot)
		}
		first := m.Pix[m.PixOffset(r.Min.X, r.Min.Y):][:4*r.Dx()]
		first[3], first[0], first[1], first[2] = c.Unpack()
		for done := 4; done < len(first); done *= 2 {
			copy(first[done:], first[:done])
		}
		for y := r.Min.Y + 1; y < r.Max.Y; y++ {
			copy(m.Pix[m.PixOffset(r.Min.X, y):], first)
		}
	})
}

// Copy copies the rectangle r of one slot to a place in another, or in the same
// one, as it is.
func (s *Store) Copy(from, to components.Slot, r image.Rectangle, at image.Point) error {
	shift := at.Sub(r.Min)
	r = s.Clip(to, s.Clip(from, r).Add(shift))
	return s.paintWithin(to, r, func(m *image.NRGBA) {
		if r == m.Rect && from != to {
			s.History.overwritten(to)
		}
		s.History.copied(from, to)
		copyRows(m, r, s.images[from].NRGBA(), r.Min.Sub(shift))
	})
}

// copyRows fills r of dst from a place in src, which may be the same image.
func copyRows(dst *image.NRGBA, r image.Rectangle, src *image.NRGBA, from image.Point) {
	for i := range r.Dy() {
		row := i
		if from.Y < r.Min.Y {
			row = r.Dy() - 1 - i
		}
		copy(dst.Pix[dst.PixOffset(r.Min.X, r.Min.Y+row):][:4*r.Dx()], src.Pix[src.PixOffset(from.X, from.Y+row):])
	}
}
