package sound

import (
	"cmp"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world/clock"
)

// Catalog is what a game says about its music.
type Catalog interface {
	Track(n int) (program.Asset, bool)
	Setting(key string) string
}

// Config sets up a [Service].
type Config struct {
	Catalog Catalog
	// Warn is told, once for each file, of damage that only decoding finds.
	Warn func(string)
}

// Service plays a script's music, effects and voices. A tick is Begin, the
// script's calls, StartDue, AddTo if anyone listens, and Advance.
type Service struct {
	state  *State
	clock  *clock.Clock
	clips  *Library
	config Config

	// Loading costs by what this tick has loaded, and never by what is cached.
	loaded map[program.Asset]File
	steps  int64 // that are not yet charged
}

// New makes the state silent, and returns its service.
func New(state *State, clock *clock.Clock, clips *Library, config Config) *Service {
	*state = State{Settings: DefaultSettings()}
	return &Service{
		state: state, clock: clock, clips: clips, config: config,
		loaded: map[program.Asset]File{},
	}
}

// State returns the service's state.
func (s *Service) State() *State { return s.state }

// Begin starts a tick.
func (s *Service) Begin() {
	clear(s.loaded)
	s.steps = 0
}

// What loading counts toward a script's step limit.
const (
	lookUpSteps  = 100
	openSteps    = 100_000
	bytesPerStep = 4
)

// load returns no clip with an error.
func (s *Service) load(file program.Asset) (File, error) {
	s.steps += lookUpSteps
	if c, ok := s.loaded[file]; ok {
		return c, nil
	}
	c, size, err := s.clips.Load(file)
	s.steps += openSteps + int64(size/bytesPerStep)
	if err == nil {
		s.loaded[file] = c
	}
	return c, err
}

// Report charges a caller for the loading since the last report, and returns the error that this
// came to. A game's script is only warned of it.
func (s *Service) Report(by service.Caller, err error) error {
	by.Pay(s.steps)
	s.steps = 0
	if err != nil && by.IsGame() {
		by.Warnf("%v", err)
		return nil
	}
	return err
}

// Reload takes the sounds of a saved game. Its track loops from the start, and its
// effects are loaded but not played. A channel that it has none for stays as it is.
func (s *Service) Reload(by service.Caller, track Track, byTags bool, effects [EffectCount]program.Asset) (err error) {
	s.StopMusic()
	if track != noTrack {
		err = s.Report(by, s.PlayMusic(track, true))
		s.state.Music.ByTags = byTags
	}
	for channel, file := range effects {
		if file != (program.Asset{}) {
			err = cmp.Or(err, s.Report(by, s.LoadEffect(Channel(channel), file)))
		}
	}
	return err
}

func (s *Service) after(delay components.Millis) Timer {
	return Timer{Set: true, Due: s.clock.Elapsed() + int64(delay)}
}

// Moment is what the rest of the engine is doing in a tick.
type Moment struct {
	FastForward bool // new voices wait until it is over
	Held        bool // a statement block is open, so delayed sounds wait
	InStory     bool // where the music comes back after each voice
}

// StartDue starts the sounds that have waited for this tick.
func (s *Service) StartDue(moment Moment) {
	s.state.FastForward = moment.FastForward
	if !moment.Held {
		s.startDueEffects()
		s.startDueVoices()
	}
	s.giveWayToSpeech(moment.Held)
	s.beginVoices(moment.InStory)
}

// AddTo adds the sounds to a mix, and leaves them where they are.
func (s *Service) AddTo(mixer *Mixer) {
	settings := &s.state.Settings
	musicGain := settings.Gain(KindMusic)
	if s.state.Ducking.On {
		musicGain = musicGain * Gain(settings.DuckPercent) / 100
	}
	s.add(mixer, &s.state.Music.Sound, musicGain)
	for i := range s.state.Passing {
		p, gain := &s.state.Passing[i], settings.Gain(KindEffect)
		if p.IsMusic {
			gain = musicGain
		}
		s.add(mixer, &p.Sound, gain)
	}
	for i := range s.state.Effects {
		s.add(mixer, &s.state.Effects[i].Sound, settings.Gain(KindEffect))
	}
	for i := range s.state.Voices {
		if v := &s.state.Voices[i]; v.Begun && !v.Muted {
			spoken := v.Sound
			spoken.Level = FullLevel // a voice's own level counts as a volume
			s.add(mixer, &spoken, settings.Gain(KindVoice).times(loudness(v.Level)))
		}
	}
}

func (s *Service) add(mixer *Mixer, sound *Sound, gain Gain) {
	s.warnOnce(sound.Clip.File, mixer.Add(s.clips, sound, gain))
}

func (s *Service) warnOnce(file program.Asset, err error) {
	if err == nil || s.state.Damaged[file] {
		return
	}
	if s.state.Damaged == nil {
		s.state.Damaged = map[program.Asset]bool{}
	}
	s.state.Damaged[file] = true
	s.config.Warn(err.Error())
}

// Advance lets some samples go by.
func (s *Service) Advance(samples int) {
	s.state.Music.advance(samples)
	s.state.advancePassing(samples)
	for i := range s.state.Effects {
		s.state.Effects[i].Advance(samples)
	}
	for i := range s.state.Voices {
		if v := &s.state.Voices[i]; v.Begun {
			v.Advance(samples)
		}
	}
}
