// Package emitters plays the Sound components of a world, with the mixer that
// scripts use. The components are all of its state.
package emitters

import (
	"fmt"
	"time"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
)

// Service moves and mixes the sounds of one world.
type Service struct {
	world *world.World
	warn  func(string)

	clips  *sound.Clips
	mixer  *sound.Mixer
	loaded map[string]sound.Clip
	warned map[string]bool // the files that are damaged
	ended  []components.Handle
}

// New returns a service that reads files by their names. warn may be nil.
func New(w *world.World, read func(name string) ([]byte, error), warn func(string)) *Service {
	clips := sound.NewClips(files(read))
	return &Service{
		world: w, warn: warn, clips: clips, mixer: sound.NewMixer(clips),
		loaded: map[string]sound.Clip{}, warned: map[string]bool{},
	}
}

type files func(name string) ([]byte, error)

func (f files) Read(r program.Resource) ([]byte, error) { return f(r.Name) }
func (files) Key(r program.Resource) (string, error)    { return r.Name, nil }
func (files) Name(r program.Resource) string            { return r.Name }

// Mix returns the tick's samples: those of a script, if any, with each sound added.
func (s *Service) Mix(script []sound.Sample) ([]sound.Sample, error) {
	w := s.world
	s.mixer.Start(sound.TickLength(w.Clock))
	s.mixer.AddSamples(script, sound.Unity)
	err := s.each(func(_ components.Handle, c *components.Sound, playing sound.Sound) {
		playing.Pan = sound.PanOf(c.Pan)
		damage := s.mixer.Add(&playing, sound.GainOf(c.VolumeDB))
		if damage != nil && s.warn != nil && !s.warned[c.File] {
			s.warned[c.File] = true
			s.warn(damage.Error())
		}
	})
	return s.mixer.Finish(), err
}

// Advance lets the tick's time go by, whether it was mixed or not, and removes
// the sounds that end.
func (s *Service) Advance() error {
	w := s.world
	s.ended = s.ended[:0]
	err := s.each(func(h components.Handle, c *components.Sound, playing sound.Sound) {
		playing.Advance(sound.TickLength(w.Clock))
		c.Position = durationOf(playing.Position)
		if !playing.Playing {
			s.ended = append(s.ended, h)
		}
	})
	for _, h := range s.ended {
		w.Sound.Remove(h)
		if at, _ := w.Transform.Get(h); w.IsBare(h) && at == (components.Transform{}) {
			w.Erase(h)
		}
	}
	return err
}

func (s *Service) each(visit func(components.Handle, *components.Sound, sound.Sound)) error {
	w := s.world
	for _, b := range w.Batches() {
		sounds := w.Sound.Read(b)
		for i := range sounds {
			h, c := b.Handles()[i], &sounds[i]
			clip, err := s.load(c.File)
			if err != nil {
				return fmt.Errorf("the sound of object %d: %w", h, err)
			}
			visit(h, c, sound.Sound{
				Clip: clip, Playing: clip.Length > 0, Paused: c.Paused, Loop: c.Loop,
				Position: samplesIn(c.Position), Level: sound.FullLevel,
			})
		}
	}
	return nil
}

func (s *Service) load(file string) (sound.Clip, error) {
	if clip, known := s.loaded[file]; known {
		return clip, nil
	}
	clip, _, err := s.clips.Load(program.Resource{Name: file})
	if err == nil {
		s.loaded[file] = clip
	}
	return clip, err
}

// samplesIn rounds down and durationOf up, so that a position is kept exactly.
func samplesIn(d time.Duration) int64 {
	const longest = 10 * 365 * 24 * time.Hour // that the mixer can count
	d = min(max(d, 0), longest)
	return int64(d/time.Second)*sound.Rate + int64(d%time.Second*sound.Rate/time.Second)
}

func durationOf(samples int64) time.Duration {
	seconds, rest := time.Duration(samples/sound.Rate), time.Duration(samples%sound.Rate)
	return seconds*time.Second + (rest*time.Second+sound.Rate-1)/sound.Rate
}

// DropCaches forgets the files.
func (s *Service) DropCaches() {
	s.mixer.DropCaches()
	clear(s.loaded)
}
