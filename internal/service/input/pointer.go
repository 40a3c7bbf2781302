package input

import (
	"fmt"
	"image"

	"example.com/maid/internal/asset/cursor"
	"example.com/maid/internal/script/program"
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

// SetPointerPicture gives the pointer the picture in a file. After an error it has none.
func (s *Service) SetPointerPicture(file program.Resource) error {
	s.state.picture.file = file
	s.state.picture.chosen = true
	return s.decode(file).err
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

func (s *Service) decode(file program.Resource) decodedPicture {
	picture, known := s.pictures[file]
	if !known && s.config.Read != nil {
		picture.cursor, picture.err = s.readCursor(file)
		s.pictures[file] = picture
	}
	return picture
}

func (s *Service) readCursor(file program.Resource) (cursor.Cursor, error) {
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
