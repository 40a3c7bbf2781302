package surface

import (
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/render/raster"
)

// The limits on the pictures that are kept though no slot shows them.
const (
	idleCacheBytes = 128 << 20
	maxCached      = 2 * components.Slots
)

// Address is how a script names a file: by id, or by a name within another script.
type Address struct {
	ID   int32  `cbor:"id"`
	Name string `cbor:"name"`
	From string `cbor:"from"`
}

// File is a picture that can be loaded.
type File struct {
	Address  Address
	Key      string // the same for every address of one file, on this machine
	Colorkey components.Colorkey
}

// Decoder measures and decodes a picture. Decode is called only if the size
// that Measure gave is within the limits, and returns what [Preparer.Prepare] makes of the picture.
type Decoder interface {
	Measure() (image.Point, error)
	Decode() (*raster.Image, error)
}

// Library finds the pictures that were loaded before.
type Library interface {
	Key(Address) (string, error)
	Decode(Address) (image.Image, error)
}

type cacheKey struct {
	file     string
	colorkey components.Colorkey
}

func (f File) cacheKey() cacheKey { return cacheKey{f.Key, normalKey(f.Colorkey)} }

// cache holds each (file, colorkey) once. Which ones it lists is state, since a
// script pays fewer steps to load those. Their pixels can be dropped.
type cache struct {
	entries map[cacheKey]*pixels
	order   []*pixels // the oldest first
}

func (c *cache) add(p *pixels) {
	if c.entries == nil {
		c.entries = map[cacheKey]*pixels{}
	}
	p.cached = true
	c.entries[p.file.cacheKey()] = p
	c.order = append(c.order, p)
}

// CachedSize returns the size of a picture, if the cache has it.
func (s *Store) CachedSize(file File) (_ image.Point, isCached bool) {
	if p := s.cache.entries[file.cacheKey()]; p != nil {
		return p.size, true
	}
	return image.Point{}, false
}

// LoadCached puts a picture in a slot if the cache has it, and reports whether it
// did. The slot's [Info] gets the resource id.
func (s *Store) LoadCached(slot components.Slot, file File, resource int32) bool {
	p := s.cache.entries[file.cacheKey()]
	if p == nil {
		return false
	}
	if p.Image == nil && s.decodeAgain(p, false) != nil {
		s.uncache(p)
		return false
	}
	s.put(slot, p)
	s.replaced(slot, Info{Colorkey: normalKey(file.Colorkey), Resource: resource})
	return true
}

// Load puts a picture that the cache lacks there and in a slot. On failure the
// slot stays as it was.
func (s *Store) Load(slot components.Slot, file File, resource int32, d Decoder) error {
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
	p := &pixels{Image: decoded, size: image.Pt(decoded.W, decoded.H), file: file, frozen: true}
	if err := s.admit(p.size, slot); err != nil {
		return err
	}
	s.budget.surfaces += p.cost()
	s.put(slot, p)
	s.replaced(slot, Info{Colorkey: normalKey(file.Colorkey), Resource: resource})
	s.cache.add(p)
	for s.idleBytes() > idleCacheBytes || len(s.cache.order) > maxCached {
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
	s.fill(p.Image, m, key)
	s.put(slot, p)
	s.replaced(slot, Info{Colorkey: normalKey(key), Resource: -1})
	return nil
}

// Preparer readies decoded pictures for slots, on any goroutine.
type Preparer struct {
	Bleeds bool // a picture's clear texels take the colour of their neighbours, as keyed ones do
}

func (p Preparer) fill(target *raster.Image, m image.Image, key components.Colorkey) {
	straight, ok := m.(*image.NRGBA)
	if !ok {
		straight = picture.Straight(m)
	}
	view := target.NRGBA()
	if key < 0 {
		copyRows(view, view.Rect, straight, straight.Rect.Min)
	} else {
		_, r, g, b := components.ARGB(key).Unpack()
		keyedGaps(r, g, b).fill(view, straight)
	}
	if p.Bleeds && clearGaps.occurIn(straight) {
		clearGaps.fill(view, view)
	}
	target.Study()
}

// Prepare returns a picture as a slot holds it. The two may share their pixels, so neither is for writing.
func (p Preparer) Prepare(decoded image.Image, key components.Colorkey) *raster.Image {
	if straight, ok := decoded.(*image.NRGBA); ok && key < 0 {
		if m := raster.Borrow(straight); m != nil && (!p.Bleeds || !clearGaps.occurIn(straight)) {
			m.Study()
			return m
		}
	}
	m := raster.NewImage(decoded.Bounds().Dx(), decoded.Bounds().Dy())
	p.fill(m, decoded, key)
	return m
}

// decodeAgain gives a loaded picture the pixels that it lacks.
func (s *Store) decodeAgain(p *pixels, ofAnySize bool) error {
	decoded, err := s.decode(p.file.Address)
	if err != nil {
		return err
	}
	if size := decoded.Bounds().Size(); size != p.size && ofAnySize {
		if err := s.resizeUnloaded(p, size); err != nil {
			return err
		}
	} else if size != p.size {
		return fmt.Errorf("a picture that was loaded with %dx%d pixels now has %dx%d: %s",
			p.size.X, p.size.Y, size.X, size.Y, p.file.Address.Name)
	}
	p.Image, p.frozen = s.Prepare(decoded, p.file.Colorkey), true
	return nil
}

func (s *Store) decode(a Address) (image.Image, error) {
	if a.isPrograms() {
		return s.ReadPicture(a.Name)
	}
	return s.Library.Decode(a)
}

func (s *Store) resizeUnloaded(p *pixels, size image.Point) error {
	more := (&pixels{size: size}).cost() - p.cost()
	if !s.budget.allows(more) {
		return &BudgetError{Size: size, Budget: s.budget.limit}
	}
	s.budget.surfaces += more
	p.size = size
	return nil
}

// FileOf returns the file that a slot shows, which is zero if it is empty or was painted on.
func (s *Store) FileOf(slot components.Slot) File {
	if p := s.held[slot]; p != nil {
		return p.file
	}
	return File{}
}

func normalKey(key components.Colorkey) components.Colorkey {
	if key < 0 {
		return components.NoColorkey
	}
	return key & 0xffffff
}

func (s *Store) idleBytes() (idle int64) {
	for _, p := range s.cache.order {
		if p.slots == 0 {
			idle += p.cost()
		}
	}
	return idle
}

// evict drops the oldest cached picture that no slot shows, or else the oldest
// of all. It reports whether there was one.
func (s *Store) evict() bool {
	order := s.cache.order
	if len(order) == 0 {
		return false
	}
	idle := slices.IndexFunc(order, func(p *pixels) bool { return p.slots == 0 })
	s.uncache(order[max(idle, 0)])
	return true
}

func (s *Store) uncache(p *pixels) {
	c := &s.cache
	delete(c.entries, p.file.cacheKey())
	c.order = slices.DeleteFunc(c.order, func(other *pixels) bool { return other == p })
	p.cached = false
	s.freeIfUnused(p)
}

func (s *Store) studyLater(p *pixels) {
	p.Forget()
	p.painted = max(p.painted, 1)
	s.unstudied = true
}
