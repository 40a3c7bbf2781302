package source

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/asset/cursor"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// Use is what a script wants a file as.
type Use uint8

// The uses.
const (
	AsAnything Use = iota // the file only has to be there
	AsPicture             // only the header is checked, since decoding all of a story's pictures takes minutes
	AsCover               // a picture that is decoded
	AsPointer
	AsSound
	AsMovie
	AsFont
)

// CheckFile returns why a reader who has the story's files would not find one or could not use it,
// or nil. Damage that a run only warns of is no reason.
func (s *Source) CheckFile(file program.Asset, use Use) error {
	if filepath.VolumeName(file.Name) != "" || strings.IndexAny(file.Name, `/\`) == 0 {
		return fmt.Errorf("%v is an absolute path: expected one from the script's folder", file)
	}
	key, err := s.Key(file)
	if err != nil || use == AsAnything {
		return err
	}
	type check struct {
		key string
		use Use
	}
	verdict, known := s.verdicts.Load(check{key, use})
	if !known {
		verdict = s.checkFormat(file, use)
		s.verdicts.Store(check{key, use}, verdict)
	}
	err, _ = verdict.(error)
	return err
}

// checkFormat opens a file with the reader that a run has for it.
func (s *Source) checkFormat(file program.Asset, use Use) error {
	if use == AsMovie {
		stream, err := s.Stream(file)
		if err != nil {
			return err
		}
		_, err = mpeg.Open(stream, stream.Size())
		return s.Blame(file, err)
	}
	data, err := s.Read(file)
	if err != nil {
		return err
	}
	switch use {
	case AsPicture:
		_, err = picture.Measure(data)
	case AsCover:
		_, err = picture.Decode(data)
	case AsPointer:
		_, err = cursor.Decode(data)
	case AsSound:
		_, err = audio.Parse(data)
	case AsFont:
		_, err = text.ParseFont(s.Name(file), data)
		return err
	}
	return s.Blame(file, err)
}

// Blame puts a file's name before an error about its content. Nil stays nil.
func (s *Source) Blame(file program.Asset, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.Name(file), err)
}

// CheckTitle checks the cover and the music of the story line, which no run opens: only the title
// screen does. Each fault has the line's place.
func (s *Source) CheckTitle() (faults []error) {
	check := func(name string, use Use) {
		if name == "" {
			return
		}
		if err := s.CheckFile(s.entry.Asset(name), use); err != nil {
			faults = append(faults, s.entry.ErrorAt(scene.TitlePlace(s.entry), err))
		}
	}
	check(s.entry.Title.Cover, AsCover)
	check(s.entry.Title.Music, AsSound)
	return faults
}
