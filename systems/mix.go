package systems

import (
	"fmt"
	"time"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
)

// Mix adds up every sound that plays, whether it is a script's or comes from a Sound or Movie
// component. It then moves each on by the tick's length, even if nobody listens.
type Mix struct {
	core   *world.Core
	mixer  *sound.Mixer
	clips  *sound.Library
	loaded map[string]sound.File
	warned map[string]bool // the files that are damaged
	ended  []components.Handle

	players movie.Players
}

func (m *Mix) attach(w *ecs.World) {
	if core := world.Behind(w); m.core != core {
		*m = Mix{
			core: core, mixer: sound.NewMixer(), clips: sound.NewLibrary(worldFiles{core}),
			loaded: map[string]sound.File{}, warned: map[string]bool{},
		}
	}
}

// Update implements [ecs.System].
func (m *Mix) Update(w *ecs.World) error {
	m.attach(w)
	core := m.core
	core.BetweenSystems()
	length := sound.TickLength(core.Clock)
	var mixer *sound.Mixer // nil if nobody listens
	if !core.Host.Omit.Any(world.OmitSound) {
		mixer = m.mixer
		mixer.Start(length)
	}
	if script, has := core.Host.Script.(*interpreter.Interpreter); has {
		script.Play(mixer, length)
	}
	m.ended, core.Sound = m.ended[:0], nil
	for _, b := range core.Batches() {
		if err := m.playBatch(w, ecs.Batch(b), mixer, length); err != nil {
			return err
		}
		if !b.HasMovies() {
			continue
		}
		if err := m.playMovies(w, ecs.Batch(b), mixer, length); err != nil {
			return err
		}
	}
	m.players.Sweep()
	if mixer != nil {
		core.Sound = mixer.Finish()
	}
	for _, h := range m.ended {
		w.Sound.Remove(h)
		if at, _ := w.Transform.Get(h); core.IsBare(h) && at == (components.Transform{}) {
			w.Erase(h)
		}
	}
	return nil
}

func (m *Mix) playBatch(w *ecs.World, b ecs.Batch, mixer *sound.Mixer, length int) error {
	sounds := w.Sound.Write(b)
	for i := range sounds {
		h, c := b.Handles()[i], &sounds[i]
		clip, err := m.load(c)
		if err != nil {
			return world.PlacedError{Err: fmt.Errorf("the sound of object %d: %w", h, err)}
		}
		playing := sound.Sound{
			Clip: clip, Playing: clip.Length > 0, Paused: c.Paused, Loop: c.Loop, ByTags: true,
			Position: samplesIn(c.Position), Level: sound.FullLevel, Pan: sound.PanOf(c.Pan),
		}
		switch {
		case mixer == nil:
		case c.Samples.Len() > 0:
			mixer.AddMade(c.Samples, &playing, sound.GainOf(c.VolumeDB))
		default:
			m.warnOnce(c.File, mixer.Add(m.clips, &playing, sound.GainOf(c.VolumeDB)))
		}
		playing.Advance(length)
		if c.Position = durationOf(playing.Position); !playing.Playing {
			m.ended = append(m.ended, h)
		}
	}
	return nil
}

func (m *Mix) playMovies(w *ecs.World, b ecs.Batch, mixer *sound.Mixer, length int) error {
	movies := w.Movie.Write(b)
	for i := range movies {
		h, c := b.Handles()[i], &movies[i]
		if mixer != nil {
			player, err := m.players.Of(m.core, h, c.File)
			if err != nil {
				return movieError(h, err)
			}
			if !c.Paused {
				m.players.AddTo(mixer, player, positionIn(c, player.Length), length, sound.GainOf(c.VolumeDB))
			}
		}
		if !c.Paused {
			c.Position = durationOf(samplesIn(c.Position) + int64(length))
		}
	}
	return nil
}

func (m *Mix) warnOnce(file string, damage error) {
	if damage != nil && !m.warned[file] {
		m.warned[file] = true
		m.core.Host.Warn(damage.Error())
	}
}

func (m *Mix) load(c *components.Sound) (sound.File, error) {
	if length := c.Samples.Len(); length > 0 {
		return sound.File{Length: int64(length)}, nil
	}
	file := c.File
	if clip, known := m.loaded[file]; known {
		return clip, nil
	}
	clip, _, err := m.clips.Load(program.Asset{Name: file})
	if err == nil {
		m.loaded[file] = clip
	}
	if err == nil && c.Loop {
		m.warnOnce(file, m.clips.LoopProblem(clip.File))
	}
	return clip, err
}

// worldFiles implements [sound.Files] for the names that components give.
type worldFiles struct{ core *world.Core }

func (f worldFiles) Read(r program.Asset) ([]byte, error) { return f.core.ReadFile(r.Name) }
func (worldFiles) Key(r program.Asset) (string, error)    { return r.Name, nil }
func (worldFiles) Name(r program.Asset) string            { return r.Name }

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

// Sound returns what [Mix] has made of a world's last tick, left and right. The
// next tick overwrites it.
func Sound(w *ecs.World) [][2]int16 { return world.Behind(w).Sound }
