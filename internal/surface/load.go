package surface

import (
	"image"
	"image/draw"
	"slices"

	"example.com/maid/components"
)

// idleCacheBytes bounds the pictures that are kept though no slot shows them.
const idleCacheBytes = 128 << 20

// Picture is a file that can be loaded.
type Picture struct {
	Name     string // the same for every spelling of one file
	Resource int32
	Colorkey components.Colorkey
}

// Decoder measures and decodes a picture. Decode is called only if the size
// that Measure gave is within the limits.
type Decoder interface {
	Measure() (image.Point, error)
	Decode() (image.Image, error)
}

type cacheKey struct {
	name     string
	colorkey components.Colorkey
}

// cache holds each (file, colorkey) once.
type cache struct {
	entries map[cacheKey]*pixels
	order   []cacheKey // the oldest first
}

// Load puts a picture in a slot, from the cache if it is there. On failure the
// slot stays as it was.
func (s *Store) Load(slot components.Slot, picture Picture, d Decoder) error {
	key := cacheKey{picture.Name, normalKey(picture.Colorkey)}
	if p := s.cache.entries[key]; p != nil {
		s.put(slot, p)
	} else if err := s.decode(slot, key, d); err != nil {
		return err
	}
	s.infos[slot] = Info{Colorkey: key.colorkey, Resource: picture.Resource}
	return nil
}

func (s *Store) decode(slot components.Slot, key cacheKey, d Decoder) error {
	size, err := d.Measure()
	if err != nil {
		return err
	}
	if err := s.admit(size, slot); err != nil {
		return err
	}
	decoded, err := d.Decode()
	if err != nil {
		return err
	}
	if err := s.Set(slot, decoded, key.colorkey); err != nil {
		return err
	}
	if s.cache.entries == nil {
		s.cache.entries = map[cacheKey]*pixels{}
	}
	s.held[slot].cached = true
	s.cache.entries[key], s.cache.order = s.held[slot], append(s.cache.order, key)
	for s.idleBytes() > idleCacheBytes || len(s.cache.order) > 2*components.Slots {
		s.evict()
	}
	return nil
}

// Set puts a copy of any image in a slot.
func (s *Store) Set(slot components.Slot, m image.Image, key components.Colorkey) error {
	p, err := s.allocate(m.Bounds().Size(), slot)
	if err != nil {
		return err
	}
	view := p.NRGBA()
	if straight, ok := m.(*image.NRGBA); ok {
		// image/draw would go through premultiplied colour, which loses bits.
		copyRows(view, view.Rect, straight, straight.Rect.Min)
	} else {
		draw.Draw(view, view.Rect, m, m.Bounds().Min, draw.Src)
	}
	bakeColorkey(view, key)
	p.Study()
	s.put(slot, p)
	s.infos[slot] = Info{Colorkey: normalKey(key), Resource: -1}
	return nil
}

func normalKey(key components.Colorkey) components.Colorkey {
	if key < 0 {
		return components.NoColorkey
	}
	return key & 0xffffff
}

func (s *Store) idleBytes() (idle int) {
	for _, p := range s.cache.entries {
		if p.slots == 0 {
			idle += len(p.Pix)
		}
	}
	return idle
}

// evict drops the oldest cached picture that no slot shows, or else the oldest
// of all. It reports whether there was one.
func (s *Store) evict() bool {
	c := &s.cache
	if len(c.order) == 0 {
		return false
	}
	at := max(0, slices.IndexFunc(c.order, func(k cacheKey) bool { return c.entries[k].slots == 0 }))
	p := c.entries[c.order[at]]
	delete(c.entries, c.order[at])
	c.order = slices.Delete(c.order, at, at+1)
	p.cached = false
	s.freeIfUnused(p)
	return true
}
