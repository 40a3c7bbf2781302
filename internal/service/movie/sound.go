package movie

import (
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/service/sound"
)

// A movie that is so many times too fast or too slow is silent.
const maxSoundSpeed = 32

// UsualStyle returns a style with the kind of sound that the game's settings give its movies.
func (s *Service) UsualStyle() Style {
	setting := s.Files.Setting("DEPENDMOVIESOUND")
	n, _ := strconv.Atoi(strings.TrimSpace(setting))
	if n < int(sound.KindMusic) || n > int(sound.KindMovie) {
		return Style{Sound: sound.KindMusic, Silent: setting != ""}
	}
	return Style{Sound: sound.Kind(n)}
}

// soundRate returns the samples of the mix in a second of the movie, or 0 if it is silent.
func (m *Movie) soundRate() int64 {
	rate := scale(sound.Rate, int64(m.Speed.Clock), int64(m.Speed.Movie))
	if m.Silent || m.Info.Samples == 0 || rate < sound.Rate/maxSoundSpeed || rate > sound.Rate*maxSoundSpeed {
		return 0
	}
	return rate
}

// placeSound makes the sound go on from where the picture is.
func (s *Service) placeSound(m *Movie) {
	m.Sample = scale(int64(m.Position), m.soundRate(), int64(s.second()))
}

// AddTo adds some samples of each movie to a mix, and leaves the movies where they are.
func (s *Service) AddTo(mixer *sound.Mixer, samples int) {
	for i := range s.state.Movies {
		m := &s.state.Movies[i]
		if !m.isRunning() || m.soundRate() == 0 {
			continue
		}
		d, err := s.decoderOf(m)
		if err != nil {
			continue // showing a frame reports it
		}
		s.samples = d.read(s.samples, samples, m.Sample, m.soundRate())
		mixer.AddSamples(s.samples, s.Volumes.Gain(m.Sound))
	}
}

// Advance lets some samples of the mix go by.
func (s *Service) Advance(samples int) {
	for i := range s.state.Movies {
		if m := &s.state.Movies[i]; m.isRunning() {
			m.Sample += int64(samples)
		}
	}
}

// read returns some samples of the sound, in the memory of a buffer.
func (d *decoder) read(buffer []sound.Sample, samples int, position, rate int64) []sound.Sample {
	buffer = slices.Grow(buffer[:0], samples)[:samples]
	_ = d.sound.Read(buffer, position, rate, false) // newSoundReader never fails
	return buffer
}

func newSoundReader(movie *mpeg.Movie) *audio.Reader {
	decoder := movie.NewSound()
	read := func(samples []audio.Sample, position int64) error {
		decoder.Read(samples, position)
		return nil
	}
	return audio.FromFunc(int64(movie.SampleRate), movie.Samples, read).NewReader()
}
