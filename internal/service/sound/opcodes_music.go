package sound

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

func (s *Service) musicHandlers() vm.Handlers {
	music := &s.state.Music
	return vm.Join(
		vm.Do(s.keepMusic),
		vm.Do(func(m *vm.Machine, o op.RestartMusic) { s.settle(m, s.PlayMusic(o.Track, true)) }),
		vm.Do(func(m *vm.Machine, o op.PlayMusicOnce) { s.settle(m, s.PlayMusic(o.Track, false)) }),
		vm.Do(func(*vm.Machine, op.StopMusic) { s.StopMusic() }),
		vm.Do(func(*vm.Machine, op.PauseMusic) { music.Paused = !music.Paused }),
		vm.Do(func(_ *vm.Machine, o op.SetMusicTrack) { s.CueMusic(o.Track) }),
		vm.Do(s.getMusicTrack),
		vm.Do(s.fadeMusic),
		vm.Do(func(_ *vm.Machine, o op.ResetTrackGroup) { o.Result.SetInt(s.ResetGroup(o.Group)) }),
		vm.Do(func(m *vm.Machine, o op.AddGroupTrack) {
			o.Track.SetInt(s.AddToGroup(o.Group, o.Sound))
			s.settle(m, nil)
		}),
	)
}

func (s *Service) keepMusic(m *vm.Machine, o op.PlayMusic) {
	if gameSince(m, firstLoopCheck) && !s.state.LastLooped && o.Track != noTrack {
		s.settle(m, s.PlayMusic(o.Track, true))
	} else {
		s.settle(m, s.KeepMusic(o.Track))
	}
}

func (s *Service) getMusicTrack(_ *vm.Machine, o op.GetMusicTrack) {
	const namedByFile = -1
	if track := s.state.Music.Track; track.Name == "" {
		o.Track.SetInt(track.ID)
	} else {
		o.Track.SetInt(namedByFile)
	}
}

func (s *Service) fadeMusic(m *vm.Machine, o op.FadeMusic) {
	music := &s.state.Music
	if gameSince(m, firstRestartingFade) {
		music.Cued = music.Cued || !music.Playing
		if o.Level <= 0 {
			music.Track = noTrack
		}
	}
	s.settle(m, s.FadeMusic(Level(o.Level), o.MS, s.fadeStart(m)))
}

func (s *Service) fadeStart(m *vm.Machine) FadeStart {
	if !gameSince(m, firstFadeSetting) {
		return FromOldTarget
	}
	switch s.config.Catalog.Setting("TRANSFERMUSICVOLUME") {
	case "1":
		return FromLevelReached
	case "2":
		return FromOldTarget
	}
	return FromOldStart
}
