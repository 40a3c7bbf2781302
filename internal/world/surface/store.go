// Package surface keeps the pixels of a world: the slots that objects show,
// and the cache of loaded pictures that the slots share.
package surface

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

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
	Kind     Kind                `cbor:"kind"`
	Colorkey components.Colorkey `cbor:"colorkey"`
	Resource int32               `cbor:"resource"` // the id that it was loaded from, or -1
}

func blankInfo(kind Kind) Info {
	return Info{Kind: kind, Colorkey: components.NoColorkey, Resource: -1}
}

// pixels is an image that slots and the cache can share.
type pixels struct {
	*raster.Image // nil in a cached picture that is to be decoded again
	size          image.Point
	file          File // that it was loaded from; zero once it is painted on
	slots         int  // that show it
	cached        bool
	exempt        bool // from the budget
	frozen        bool // a snapshot or a cache of decoded files may share its bytes

	// When it was last painted on, and the time before, in frames.
	painted, paintedBefore int64
}

func (p *pixels) shared() bool { return p.cached || p.slots > 1 }

// Version orders the changes to a store: each has a higher one than all before it.
type Version uint64

// Store is the slots and the cache. Its methods take only valid slots.
type Store struct {
	Preparer
	// Library reads pictures again whose pixels were dropped. It is nil in a
	// world without a script, which loads none.
	Library Library
	// ReadPicture reads one of a Go program's files.
	ReadPicture func(name string) (image.Image, error)
	// Replaced, unless it is nil, is told of each slot that is loaded, made anew or emptied.
	Replaced func(components.Slot)
	// History is nil unless a run is seeking.
	History *History

	held    [raster.Slots]*pixels
	infos   [raster.Slots]Info
	images  raster.Sources
	cache   cache
	budget  budget
	mirrors mirrors
	setUp   map[components.Slot]setUpPicture

	latest, resized Version
	versions        [raster.Slots]Version

	frame     int64
	unstudied bool
	view      image.NRGBA
}

// NewStore returns empty slots whose pixels may take up to limit bytes.
func NewStore(limit int64) *Store {
	// Frames 0 and 1 stand for never and long ago.
	return &Store{budget: budget{limit: limit}, frame: 2}
}

// Images returns the image in each slot, or nil, to draw with. Anything else that
// looks at pixels calls Read.
func (s *Store) Images() *raster.Sources { return &s.images }

// Read returns a slot's image, or nil, and tells the history that its pixels matter.
func (s *Store) Read(slot components.Slot) *raster.Image {
	s.History.read(slot)
	return s.images[slot]
}

// Size returns a slot's size, which is zero if it is empty or invalid.
func (s *Store) Size(slot components.Slot) image.Point {
	if !raster.HasSlot(slot) || s.images[slot] == nil {
		return image.Point{}
	}
	return image.Pt(s.images[slot].W, s.images[slot].H)
}

// Info describes a slot, which may be empty or invalid.
func (s *Store) Info(slot components.Slot) Info {
	if !raster.HasSlot(slot) || s.held[slot] == nil {
		return blankInfo(Texture)
	}
	return s.infos[slot]
}

// Version returns that of the last change to any slot.
func (s *Store) Version() Version { return s.latest }

// ChangedSince reports whether a slot has had other pixels since a version.
func (s *Store) ChangedSince(slot components.Slot, v Version) bool { return s.versions[slot] > v }

// ResizedSince reports whether any slot has had another size since a version.
func (s *Store) ResizedSince(v Version) bool { return s.resized > v }

func (s *Store) noteChange(slot components.Slot) {
	s.latest++
	s.versions[slot] = s.latest
}

// Create puts a clear surface in a slot, or a black one if it has no alpha.
func (s *Store) Create(slot components.Slot, w, h int, kind Kind) error {
	size := image.Pt(w, h)
	if old := s.held[slot]; old != nil && !old.shared() && old.size == size {
		clear(s.thaw(slot).Pix)
	} else {
		fresh, err := s.allocate(size, slot)
		if err != nil {
			return err
		}
		s.put(slot, fresh)
	}
	s.replaced(slot, blankInfo(kind))
	s.restoreAlpha(slot, image.Rectangle{Max: size})
	s.Painted(slot)
	return nil
}

// Reserve puts a clear target with alpha in a slot, for the engine's own use. It
// counts toward the budget as a canvas of its size does.
func (s *Store) Reserve(slot components.Slot, canvas image.Point) error {
	if !isOrdinaryCanvas(canvas) {
		return s.Create(slot, canvas.X, canvas.Y, AlphaTarget)
	}
	s.put(slot, &pixels{Image: raster.NewImage(canvas.X, canvas.Y), size: canvas, exempt: true})
	s.infos[slot] = blankInfo(AlphaTarget)
	return nil
}

// Release empties a slot.
func (s *Store) Release(slot components.Slot) {
	if s.held[slot] != nil {
		s.put(slot, nil)
	}
	s.replaced(slot, blankInfo(Texture))
}

func (s *Store) replaced(slot components.Slot, info Info) {
	s.infos[slot] = info
	s.History.overwritten(slot)
	if s.Replaced != nil {
		s.Replaced(slot)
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
	s.noteChange(slot)
	if s.Size(slot) != oldSize {
		s.resized = s.latest
	}
}

// CheckSlot reports whether there is such a slot.
func CheckSlot(slot components.Slot) error {
	if !slot.Valid() {
		return fmt.Errorf("slot %d is outside the limit: slots go from 0 to %d", slot, components.Slots-1)
	}
	return nil
}

// Study prepares the images for a frame. It passes over those that change in
// every frame, for which studying costs more than it saves.
func (s *Store) Study() {
	if s.unstudied {
		s.unstudied = false
		for slot, p := range s.held {
			switch {
			case p == nil || p.painted == 0:
			case s.History.lacks(components.Slot(slot)): // wrong pixels could pass for an opaque cover
			case p.painted == s.frame && p.paintedBefore == s.frame-1:
				s.unstudied = true
			default:
				p.Study()
			}
		}
	}
	s.frame++
}
