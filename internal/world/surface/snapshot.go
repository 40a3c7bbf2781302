package surface

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// Snapshot is a store's state. It shares the pixels, which the store copies
// before it next paints on them. Its exported fields are its stored form.
type Snapshot struct {
	Images []SavedImage `cbor:"images"` // the cached ones first, in their order
	Slots  []SavedSlot  `cbor:"slots"`
}

// SavedImage is a painted surface, as its bytes, or a loaded picture, as its file.
type SavedImage struct {
	Size     image.Point         `cbor:"size"`
	Painted  []byte              `cbor:"painted"`
	Address  Address             `cbor:"address"`
	Colorkey components.Colorkey `cbor:"colorkey"`
	Cached   bool                `cbor:"cached"`
	Exempt   bool                `cbor:"exempt"`
	// SetUp stands for all the rest: it is the slot that the program sets this picture in.
	SetUp *components.Slot `cbor:"setUp,omitempty"`

	// These spare a restore from memory the files.
	key    string
	loaded []byte
}

// SavedSlot is a slot that is not empty.
type SavedSlot struct {
	Slot  components.Slot `cbor:"slot"`
	Image int             `cbor:"image"`
	Info  Info            `cbor:"info"`

	asSetUp bool
}

// Snapshot returns the store's state.
func (s *Store) Snapshot() (saved Snapshot) {
	numbers := map[*pixels]int{}
	number := func(p *pixels) int {
		if _, known := numbers[p]; !known {
			numbers[p] = len(saved.Images)
			saved.Images = append(saved.Images, p.save())
		}
		return numbers[p]
	}
	for _, p := range s.cache.order {
		number(p)
	}
	for i, p := range s.held {
		if slot := components.Slot(i); p != nil {
			s.History.read(slot)
			saved.Slots = append(saved.Slots, SavedSlot{slot, number(p), s.infos[slot], s.isAsSetUp(slot)})
		}
	}
	return saved
}

func (p *pixels) save() SavedImage {
	saved := SavedImage{
		Size: p.size, Address: p.file.Address, Colorkey: p.file.Colorkey,
		Cached: p.cached, Exempt: p.exempt, key: p.file.Key,
	}
	switch {
	case p.slots == 0:
	case p.file == File{}:
		saved.Painted, p.frozen = p.Pix, true
	default:
		saved.loaded, p.frozen = p.Pix, true
	}
	return saved
}

// Pixels returns the memory that the snapshot keeps alive, which others may share.
func (saved *Snapshot) Pixels() (buffers [][]byte) {
	for _, m := range saved.Images {
		for _, pix := range [...][]byte{m.Painted, m.loaded} {
			if len(pix) > 0 {
				buffers = append(buffers, pix)
			}
		}
	}
	return buffers
}

// Restored returns a store that has a snapshot's state, and this one's limit and hooks. Unless lost
// is nil, a picture may have another size by now, and one that cannot be read leaves its slot empty.
func (s *Store) Restored(saved *Snapshot, lost func(error)) (*Store, error) {
	restored := NewStore(s.budget.limit)
	restored.Preparer = s.Preparer
	restored.Library, restored.Replaced, restored.History = s.Library, s.Replaced, s.History
	restored.ReadPicture, restored.setUp = s.ReadPicture, s.setUp
	restored.budget.canvas = s.budget.canvas
	images := make([]*pixels, len(saved.Images))
	for i := range images {
		p, err := restored.restoreImage(&saved.Images[i])
		if err != nil {
			return nil, err
		}
		images[i] = p
	}
	for _, slot := range saved.Slots {
		if !raster.HasSlot(slot.Slot) || slot.Image < 0 || slot.Image >= len(images) {
			return nil, fmt.Errorf("slot %d has no image", slot.Slot)
		}
		p := images[slot.Image]
		if p.Image == nil {
			err := restored.decodeAgain(p, lost != nil || p.file.Address.isPrograms())
			if err != nil && lost == nil {
				return nil, err
			} else if err != nil {
				lost(err)
				continue
			}
		}
		restored.put(slot.Slot, p)
		restored.infos[slot.Slot] = slot.Info
	}
	return restored, nil
}

func (s *Store) restoreImage(saved *SavedImage) (_ *pixels, err error) {
	if saved.SetUp != nil {
		if saved, err = s.filledIn(*saved.SetUp); err != nil {
			return nil, err
		}
	}
	if err := CheckSize(saved.Size); err != nil {
		return nil, err
	}
	p := &pixels{size: saved.Size, exempt: saved.Exempt}
	if !s.budget.allows(p.cost()) {
		return nil, &BudgetError{Size: p.size, Budget: s.budget.limit}
	}
	s.budget.surfaces += p.cost()
	if len(saved.Painted) > 0 {
		return p, s.adopt(p, saved.Painted)
	}

	p.file = File{Address: saved.Address, Key: saved.key, Colorkey: saved.Colorkey}
	switch {
	case saved.Address.isPrograms() && !saved.Cached:
	case s.Library == nil:
		return nil, errors.New("its pictures were loaded by a script, and this world has none")
	case p.file.Key == "":
		// A file that has gone matters only if a slot shows it, and decoding then says so.
		p.file.Key, _ = s.Library.Key(saved.Address)
	}
	if saved.Cached {
		s.cache.add(p)
	}
	if saved.loaded == nil {
		return p, nil
	}
	return p, s.adopt(p, saved.loaded)
}

// adopt gives an image the bytes of a snapshot.
func (s *Store) adopt(p *pixels, pix []byte) error {
	if int64(len(pix)) != bytesOf(p.size) {
		return fmt.Errorf("a surface of %dx%d has %d bytes", p.size.X, p.size.Y, len(pix))
	}
	// The filter reads a row and a texel past the last.
	p.Image = &raster.Image{Pix: slices.Grow(pix, 4*(p.size.X+1)), W: p.size.X, H: p.size.Y}
	p.frozen = true
	s.studyLater(p)
	return nil
}
