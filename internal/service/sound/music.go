package sound

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

// Track is a piece of music: its number as the ID, or a file's name.
type Track = program.Asset

var noTrack Track

// Music is the current track, and the sound of the last one that was started.
type Music struct {
	Sound `stored:"sound"`
	Track Track `stored:"track"`
	Cued  bool  `stored:"cued"` // the track has not been started
}

func (m *Music) advance(samples int) {
	if m.Fade.Elapsed+int64(samples) >= m.Fade.Length {
		m.completeFade()
	}
	m.Advance(samples)
}

// completeFade stops the music if it was fading out.
func (m *Music) completeFade() {
	if m.Fade.running() && m.Level == 0 {
		*m = Music{}
	}
	m.Fade = Fade{}
}

// KeepMusic loops a track, unless it is the current one and has been started.
func (s *Service) KeepMusic(track Track) error {
	m := &s.state.Music
	m.completeFade()
	if track == noTrack || !m.Cued && s.isCurrent(track) {
		return nil
	}
	return s.start(track, true)
}

// PlayMusic plays a track from its start. The zero track is the current one.
func (s *Service) PlayMusic(track Track, loop bool) error {
	s.state.Music.completeFade()
	if track == noTrack {
		track = s.state.Music.Track
	}
	return s.start(track, loop)
}

// start is silent about a track that does not exist.
func (s *Service) start(track Track, loop bool) (err error) {
	m := &s.state.Music
	*m = Music{Sound: Sound{Level: FullLevel}, Track: track}
	s.state.LastLooped = loop
	if file, exists := s.fileOf(track); exists {
		m.Clip, err = s.load(file)
		m.Start(loop)
	}
	return err
}

func (s *Service) isCurrent(track Track) bool {
	current := s.state.Music.Track
	if track.Name == "" || current.Name == "" {
		return track == current
	}
	return s.clips.same(track, current)
}

// StopMusic stops the music and forgets its track.
func (s *Service) StopMusic() { s.state.Music = Music{} }

// CueMusic makes a track the current one, for the next fade to start.
func (s *Service) CueMusic(track Track) {
	m := &s.state.Music
	m.completeFade()
	m.Cued = m.Cued || !m.Playing || !s.isCurrent(track)
	m.Track = track
}

// FadeStart says where a fade starts if another still runs.
type FadeStart uint8

// The places.
const (
	FromOldTarget FadeStart = iota // the other is completed
	FromLevelReached
	FromOldStart
)

// FadeMusic takes the music to a level, and stops it if that is 0. A cued track
// starts, from silence.
func (s *Service) FadeMusic(to Level, duration components.Millis, start FadeStart) (err error) {
	m := &s.state.Music
	to = clampLevel(to)
	from := m.Level
	switch {
	case start == FromOldTarget || !m.Fade.running():
		m.completeFade()
	case start == FromLevelReached:
		from = m.levelAt(0)
	case start == FromOldStart:
		from = m.Fade.From
	}
	if m.Cued && m.Track != noTrack && to > 0 {
		from = 0
		err = s.start(m.Track, s.state.LastLooped)
	}
	m.Level = to
	m.Fade = Fade{From: from, Length: int64(duration) * Rate / 1000}
	if to == 0 && !m.Fade.running() {
		s.StopMusic()
	}
	return err
}
