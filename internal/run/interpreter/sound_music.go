package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/sound"
)

func (in *Interpreter) musicHandlers() vm.Handlers {
	s, music := in.sound, &in.sound.State().Music
	return vm.Join(
		vm.On(in.keepMusic),
		vm.On(func(m *vm.Machine, o op.RestartMusic) error {
			return s.Report(callerOf(m), s.PlayMusic(o.Track, true))
		}),
		vm.On(func(m *vm.Machine, o op.PlayMusicOnce) error {
			return s.Report(callerOf(m), s.PlayMusic(o.Track, false))
		}),
		vm.Do(func(*vm.Machine, op.StopMusic) { s.StopMusic() }),
		vm.Do(func(*vm.Machine, op.PauseMusic) { music.Paused = !music.Paused }),
		vm.Do(func(_ *vm.Machine, o op.SetMusicTrack) { s.CueMusic(o.Track) }),
		vm.Do(in.getMusicTrack),
		vm.On(in.fadeMusic),
		vm.Do(func(_ *vm.Machine, o op.ResetTrackGroup) { o.Result.SetInt(s.ResetGroup(o.Group)) }),
		vm.On(func(m *vm.Machine, o op.AddGroupTrack) error {
			o.Track.SetInt(s.AddToGroup(o.Group, o.Sound))
			return s.Report(callerOf(m), nil)
		}),
	)
}

func (in *Interpreter) keepMusic(m *vm.Machine, o op.PlayMusic) error {
	if gameSince(m, firstLoopCheck) && !in.sound.State().LastLooped && o.Track != (sound.Track{}) {
		return in.sound.Report(callerOf(m), in.sound.PlayMusic(o.Track, true))
	}
	return in.sound.Report(callerOf(m), in.sound.KeepMusic(o.Track))
}

func (in *Interpreter) getMusicTrack(_ *vm.Machine, o op.GetMusicTrack) {
	const namedByFile = -1
	if track := in.sound.State().Music.Track; track.Name == "" {
		o.Track.SetInt(track.ID)
	} else {
		o.Track.SetInt(namedByFile)
	}
}

func (in *Interpreter) fadeMusic(m *vm.Machine, o op.FadeMusic) error {
	music := &in.sound.State().Music
	if gameSince(m, firstRestartingFade) {
		music.Cued = music.Cued || !music.Playing
		if o.Level <= 0 {
			music.Track = sound.Track{}
		}
	}
	return in.sound.Report(callerOf(m), in.sound.FadeMusic(sound.Level(o.Level), o.MS, in.fadeStart(m)))
}

func (in *Interpreter) fadeStart(m *vm.Machine) sound.FadeStart {
	if !gameSince(m, firstFadeSetting) {
		return sound.FromOldTarget
	}
	switch in.files.Setting("TRANSFERMUSICVOLUME") {
	case "1":
		return sound.FromLevelReached
	case "2":
		return sound.FromOldTarget
	}
	return sound.FromOldStart
}
