package input

import (
	"fmt"
	"image"

	"example.com/maid/internal/asset/cursor"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
)

// decodedPicture is what came of reading a pointer's file.
type decodedPicture struct {
	cursor cursor.Cursor
	err    error
}

// Pointer returns the pointer's position in canvas pixels.
func (s *Service) Pointer() image.Point { return s.state.pointer }

// MovePointer puts the pointer somewhere until the player next moves it.
func (s *Service) MovePointer(to image.Point) { s.state.pointer = to }

// SetPointerPicture gives the pointer the picture in a file, or none if that is bad.
// It charges for a file, and tells of its fault, only the first time.
func (s *Service) SetPointerPicture(by service.Caller, file program.Asset) error {
	picture := &s.state.picture
	picture.file, picture.chosen = file, true
	err := s.decode(file).err
	if picture.tried[file] {
		return nil
	}
	if picture.tried == nil {
		picture.tried = map[program.Asset]bool{}
	}
	picture.tried[file] = true
	const loadSteps = 100_000
	by.Pay(loadSteps)
	if err == nil || !by.IsGame() {
		return err
	}
	by.Warnf("%v", err)
	return nil
}

// ClearPointerPicture gives the pointer the desktop's own picture.
func (s *Service) ClearPointerPicture() { s.state.picture.chosen = false }

// PointerPicture returns the picture for a window to show, or the zero value for none.
func (s *Service) PointerPicture() cursor.Cursor {
	if !s.state.picture.chosen {
		return cursor.Cursor{}
	}
	return s.decode(s.state.picture.file).cursor
}

func (s *Service) decode(file program.Asset) decodedPicture {
	picture, known := s.pictures[file]
	if !known && s.config.Read != nil {
		picture.cursor, picture.err = s.readCursor(file)
		s.pictures[file] = picture
	}
	return picture
}

func (s *Service) readCursor(file program.Asset) (cursor.Cursor, error) {
	data, err := s.config.Read(file)
	if err != nil {
		return cursor.Cursor{}, err
	}
	c, err := cursor.Decode(data)
	if err != nil {
		return cursor.Cursor{}, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}
