package surface

import (
	"image"
	"sync"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// zeros are the pixels that all blank pictures share. They are never written.
var zeros struct {
	sync.Mutex
	bytes []byte
}

// LoadBlank puts in a slot a clear picture of the size that a file's would have.
// It is for runs that no one looks at, where decoding would be most of the work.
func (s *Store) LoadBlank(slot components.Slot, resource int32, size image.Point) error {
	if err := s.admit(size, slot); err != nil {
		return err
	}
	s.budget.surfaces += bytesOf(size)
	s.put(slot, &pixels{Image: blankImage(size), size: size, frozen: true})
	s.infos[slot] = Info{Colorkey: components.NoColorkey, Resource: resource}
	return nil
}

func blankImage(size image.Point) *raster.Image {
	zeros.Lock()
	defer zeros.Unlock()
	// With the room past the last row that any image has, a restore has no need to copy it.
	if room := bytesOf(size) + 4*int64(size.X+1); int64(len(zeros.bytes)) < room {
		zeros.bytes = make([]byte, room)
	}
	return &raster.Image{Pix: zeros.bytes[:bytesOf(size)], W: size.X, H: size.Y}
}

// CreateBlank is Create for those same runs. The surface takes memory only once it is painted on.
func (s *Store) CreateBlank(slot components.Slot, size image.Point, kind Kind) error {
	if kind == OpaqueTarget {
		return s.Create(slot, size.X, size.Y, kind)
	}
	if err := s.admit(size, slot); err != nil {
		return err
	}
	s.budget.surfaces += bytesOf(size)
	s.put(slot, &pixels{Image: blankImage(size), size: size, frozen: true})
	s.replaced(slot, blankInfo(kind))
	s.Painted(slot)
	return nil
}

// ReserveBlank is to Reserve what CreateBlank is to Create.
func (s *Store) ReserveBlank(slot components.Slot, canvas image.Point) error {
	if !isOrdinaryCanvas(canvas) {
		return s.CreateBlank(slot, canvas, AlphaTarget)
	}
	s.put(slot, &pixels{Image: blankImage(canvas), size: canvas, exempt: true, frozen: true})
	s.infos[slot] = blankInfo(AlphaTarget)
	return nil
}
