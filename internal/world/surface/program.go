package surface

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/maid/components"
)

// A Go program's art need not be in each of its saves. A picture from one of its files is
// stored by name, as a script's is, and a slot leaves out those of its set-up.

// programFile is the id in the address of a file that Go code has loaded.
const programFile = math.MinInt32

// LoadFile puts the picture of one of a program's files in a slot.
func (s *Store) LoadFile(slot components.Slot, name string, key components.Colorkey) error {
	m, err := s.ReadPicture(name)
	if err == nil {
		err = s.Set(slot, m, key)
	}
	if err == nil {
		s.held[slot].file = File{Address: Address{ID: programFile, Name: name}, Colorkey: key}
	}
	return err
}

func (a Address) isPrograms() bool { return a.ID == programFile && a.Name != "" }

// setUpPicture is what a program has put in a slot before the first tick.
type setUpPicture struct {
	size image.Point
	pix  []byte
}

// NoteSetUp says that a slot's picture is one that the program sets in every run.
func (s *Store) NoteSetUp(slot components.Slot) {
	if s.setUp == nil {
		s.setUp = map[components.Slot]setUpPicture{}
	}
	p := s.held[slot]
	s.setUp[slot], p.frozen = setUpPicture{p.size, p.Pix}, true
}

func (s *Store) isAsSetUp(slot components.Slot) bool {
	was, p := s.setUp[slot], s.held[slot]
	return p.file == File{} && p.size == was.size && bytes.Equal(p.Pix, was.pix)
}

// WithoutSetUp returns the snapshot, less the pixels that a run of the same program has anyway.
func (saved Snapshot) WithoutSetUp() Snapshot {
	saved.Images = slices.Clone(saved.Images)
	for _, slot := range saved.Slots {
		if slot.asSetUp {
			saved.Images[slot.Image] = SavedImage{SetUp: &slot.Slot}
		}
	}
	return saved
}

// filledIn returns an image that WithoutSetUp has left out.
func (s *Store) filledIn(slot components.Slot) (*SavedImage, error) {
	now, found := s.setUp[slot]
	if !found {
		return nil, fmt.Errorf("it needs the picture that the program set in slot %d before the first tick, "+
			"and this run has set none", slot)
	}
	return &SavedImage{Size: now.size, Painted: now.pix}, nil
}
