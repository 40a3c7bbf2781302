package saves

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
)

// What saves count toward the step limit, a step being a few nanoseconds.
const (
	LookUpSteps = 10_000
	writeSteps  = 100_000
	cellSteps   = 8 // of a variable
	recordSteps = 400
	PixelSteps  = 2
)

func costOf(save *savefile.Save) int64 {
	cells := len(save.Integers) + len(save.Floats) + len(save.Strings)
	for _, text := range save.Strings {
		cells += len(text) / 4
	}
	return int64(writeSteps + cells*cellSteps + (4*len(save.Objects)+len(save.History.Records))*recordSteps)
}

// IsDamaged tells the error of a file that is no good from that of one that cannot be read.
func IsDamaged(err error) bool { return errors.Is(err, errContent) }

// Save stores the game, with the places and variables of its scripts. It asks for the variables,
// which may be many, only if the game fits a save.
func (s *Service) Save(
	by service.Caller, n Number, marks []program.Bookmark, globals func(*charset.Charset) program.Globals,
) error {
	save, err := s.capture(marks, globals)
	if err != nil || !by.Pay(costOf(save)) {
		return cmp.Or(err, by.Err())
	}
	return s.Write(n, save)
}

// Load returns a save for [Service.Restore] and [Service.Resume]. It changes nothing of the game.
func (s *Service) Load(by service.Caller, n Number) (*savefile.Save, error) {
	save, err := s.Read(n)
	switch {
	case err == nil && by.Pay(costOf(save)):
		return save, nil
	case IsDamaged(err):
		by.Pay(10 * writeSteps)
	}
	by.Pay(LookUpSteps)
	return nil, cmp.Or(err, by.Err())
}

// Delete removes a save and its thumbnail.
func (s *Service) Delete(by service.Caller, n Number) (saveErr, thumbnailErr error) {
	if !by.Pay(2 * LookUpSteps) {
		return by.Err(), nil
	}
	s.usedDisk = s.onDisk()
	return s.removeFile(n.saveName()), s.removeFile(n.thumbnailName())
}

// Copy copies a save and its thumbnail.
func (s *Service) Copy(by service.Caller, from, to Number) (saveErr, thumbnailErr error) {
	copyFile := func(name func(Number) string) error {
		data, err := s.readFile(name(from))
		if !by.Pay(writeSteps+int64(len(data))/4) || err != nil {
			return cmp.Or(err, by.Err())
		}
		return s.put(to, name, data)
	}
	return copyFile(Number.saveName), copyFile(Number.thumbnailName)
}

// PictureError is a fault of a thumbnail's picture, as against one of reading or writing its file.
type PictureError struct{ error }

// WriteThumbnail stores the picture in a slot as a save's thumbnail.
func (s *Service) WriteThumbnail(by service.Caller, n Number, slot components.Slot) error {
	size := s.core.Surfaces.Size(slot)
	if size.X == 0 || size.X*size.Y > savefile.MaxThumbnailPixels {
		err := fmt.Errorf("slot %d has %dx%d pixels, so it cannot be a save's thumbnail", slot, size.X, size.Y)
		return PictureError{err}
	}
	if !by.Pay(int64(writeSteps + size.X*size.Y*PixelSteps)) {
		return by.Err()
	}
	return s.put(n, Number.thumbnailName, savefile.WriteThumbnail(s.core.Surfaces.Read(slot).NRGBA()))
}

// ReadThumbnail returns a save's thumbnail.
func (s *Service) ReadThumbnail(by service.Caller, n Number) (*image.NRGBA, error) {
	name := n.thumbnailName()
	data, err := s.readFile(name)
	if !by.Pay(LookUpSteps+int64(len(data))) || err != nil {
		return nil, cmp.Or(err, by.Err())
	}
	thumbnail, err := savefile.ReadThumbnail(data)
	if err != nil {
		return nil, PictureError{badContent(s.files.Path(name), err)}
	}
	return thumbnail, nil
}
