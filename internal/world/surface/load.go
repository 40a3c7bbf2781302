package surface

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
)

// idleCacheBytes bounds the pictures that are kept though no slot shows them.
const idleCacheBytes = 128 << 20

// File is a picture that can be loaded.
type File struct {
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

func (f File) key() cacheKey { return cacheKey{f.Name, normalKey(f.Colorkey)} }

// LoadCached puts a picture in a slot if the cache has it, and reports whether it did.
func (s *Store) LoadCached(slot components.Slot, file File) bool {
	p := s.cache.entries[file.key()]
	if p != nil {
		s.put(slot, p)
		s.infos[slot] = Info{Colorkey: normalKey(file.Colorkey), Resource: file.Resource}
	}
	return p != nil
}

// Load puts a picture that the cache lacks there and in a slot. On failure the
// slot stays as it was.
func (s *Store) Load(slot components.Slot, file File, d Decoder) error {
	key := file.key()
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
	s.held[slot].cached, s.infos[slot].Resource = true, file.Resource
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
	straight, ok := m.(*image.NRGBA)
	if !ok {
		straight = picture.Straight(m)
	}
	view := p.NRGBA()
	copyRows(view, view.Rect, straight, straight.Rect.Min)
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
