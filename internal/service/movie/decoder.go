package movie

import (
	"fmt"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/script/program"
)

// decoder is a movie's open file. It can be made again from the state.
type decoder struct {
	*mpeg.Movie
	video *mpeg.Video
	sound *audio.Reader
}

func (s *Service) open(file program.Asset) (*decoder, error) {
	stream, err := s.Files.Stream(file)
	if err != nil {
		return nil, err
	}
	opened, err := mpeg.Open(stream, stream.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Files.Name(file), err)
	}
	return newDecoder(opened), nil
}

func newDecoder(m *mpeg.Movie) *decoder { return &decoder{m, m.NewVideo(), newSoundReader(m)} }

func (s *Service) decoderOf(m *Movie) (d *decoder, err error) {
	if s.decoders[m.Slot] == nil {
		s.decoders[m.Slot], err = s.reopen(m)
	}
	return s.decoders[m.Slot], err
}

func (s *Service) reopen(m *Movie) (*decoder, error) {
	d, err := s.open(m.File)
	if err != nil || d.Info == m.Info {
		return d, err
	}
	if d.Size != m.Info.Size {
		return nil, fmt.Errorf("the movie %s has another size than when it was started", s.Files.Name(m.File))
	}
	// Like a redrawn picture, a movie of another length takes the old one's place.
	m.Info, m.Length = d.Info, lengthOf(d.Info, s.second())
	return d, nil
}

// Verify checks that the movies of a state are still in their files. A nil state has none.
func (s *Service) Verify(state *State) error {
	if state == nil {
		return nil
	}
	for i := range state.Movies {
		m := &state.Movies[i]
		if open := s.In(m.Slot); m.Length == 0 || open != nil && open.File == m.File && open.Info == m.Info {
			continue
		}
		if _, err := s.reopen(m); err != nil {
			return err
		}
	}
	return nil
}

// The limit on the memory of decoders. A small movie counts for its buffers.
const (
	maxPixels   = 64 << 20
	leastPixels = 256 << 10
)

var errTooMany = fmt.Errorf("the movies would pass the limit of %d million pixels", maxPixels>>20)

func pixelsOf(m *mpeg.Movie) int { return max(m.Largest.X*m.Largest.Y, leastPixels) }

// admit checks that there is room for one more movie.
func (s *Service) admit(added *mpeg.Movie) error {
	total := pixelsOf(added)
	for i := range s.state.Movies {
		pixels := leastPixels
		if m := &s.state.Movies[i]; m.Length > 0 {
			if d, err := s.decoderOf(m); err == nil { // showing a frame reports an error
				pixels = pixelsOf(d.Movie)
			}
		}
		total += pixels
	}
	if total > maxPixels {
		return errTooMany
	}
	return nil
}
