package reader

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
	"example.com/maid/systems"
)

// sounds are the reader's own, as objects of a world that has nothing else.
type sounds struct {
	world *ecs.World // nil until the first one plays
	mix   systems.Mix
	files [voice + 1]string // that are playing, or have been
}

// The objects.
const (
	titleMusic components.Handle = iota + 1
	voice
)

var volumes = [...]settings.Preference{titleMusic: settings.QuieterMusic, voice: settings.QuieterVoices}

func (s *sounds) stop(h components.Handle) {
	if s.files[h] = ""; s.world != nil {
		s.world.Erase(h)
	}
}

func (r *Reader) play(h components.Handle, file string) {
	s := &r.sounds
	if s.stop(h); file == "" {
		return
	}
	if s.world == nil {
		s.world, _ = ecs.NewWorld(ecs.Config{Size: image.Pt(1, 1), Workers: 1}) // these are within all limits
	}
	core := world.Behind(s.world)
	core.Host.Read, core.Host.Warn, core.Clock.FPS = r.run().Inner().ReadFile, r.player.Tell, r.run().Config().FPS
	s.files[h] = file
	s.world.Sound.Set(h, components.Sound{File: file, Loop: h == titleMusic})
}

func (r *Reader) replay(file program.Asset) {
	if file.Name != "" {
		r.play(voice, program.PortableName(file.From, file.Name, file.Name))
	}
}

// AppendSound appends a tick of the story's sound, which may be nil, with the reader's own mixed in.
func (r *Reader) AppendSound(to, story []sound.Sample) []sound.Sample {
	s, music := &r.sounds, ""
	if r.isAtTitle() {
		music = r.run().Source().Entry().Title.Music
	}
	if music != s.files[titleMusic] {
		r.play(titleMusic, music)
	}
	if s.world == nil || s.world.Len() == 0 {
		return append(to, story...)
	}
	ecs.Each(s.world, func(h components.Handle, playing *components.Sound) {
		playing.VolumeDB = r.choices.preferences.Volume(volumes[h]).Decibels()
	})
	if err := s.mix.Update(s.world); err != nil {
		r.player.Tell(err.Error())
		s.world.EraseAll()
	}
	world.Behind(s.world).Clock.Tick++
	own := systems.Sound(s.world)
	for i := range min(len(own), len(story)) {
		for side := range own[i] {
			own[i][side] = audio.Saturate(int(own[i][side]) + int(story[i][side]))
		}
	}
	return append(to, own...)
}
