package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/sound"
)

// The revisions of AGE in which sound changed.
const (
	firstRestartingFade = 4424
	firstLoopCheck      = 4433
	firstFadeSetting    = 4443
	firstThreeVoices    = 4445
	firstLastingPan     = 4450
)

// since is true in a scene script, which counts as the latest revision.
func since(m *vm.Machine, revision int) bool { return m.Program().Signature.Revision() >= revision }

// gameSince is for the changes that would alter what scene scripts have always done.
func gameSince(m *vm.Machine, revision int) bool { return !m.Program().Scene && since(m, revision) }

// exists warns of a number that is not from first to last.
func exists[N ~int32](m *vm.Machine, what string, n, first, last N) bool {
	ok := n >= first && n <= last
	if !ok {
		m.Warnf("there is no %s %d: expected %d to %d", what, n, first, last)
	}
	return ok
}

// isSoundPlaying takes the numbers that AGE gives all its channels.
func (in *Interpreter) isSoundPlaying(channel int32) bool {
	const music, firstVoice = 11, 12
	switch state := in.sound.State(); {
	case channel >= 0 && channel < sound.EffectCount:
		return state.Effects[channel].Moving()
	case channel >= firstVoice && channel < firstVoice+sound.VoiceCount:
		return state.Sounds(sound.VoiceID(channel - firstVoice))
	default:
		return channel == music && state.Music.Moving()
	}
}

func (in *Interpreter) effectHandlers() vm.Handlers {
	s := in.sound
	channel := func(m *vm.Machine, n int32) (sound.Channel, bool) {
		return sound.Channel(n), exists(m, "effect channel", n, 0, sound.EffectCount-1)
	}
	return vm.Join(
		vm.Do(func(_ *vm.Machine, o op.IsSoundPlaying) { o.Playing.SetBool(in.isSoundPlaying(o.Channel)) }),
		vm.On(func(m *vm.Machine, o op.LoadEffect) error {
			if c, ok := channel(m, o.Channel); ok {
				return s.Report(callerOf(m), s.LoadEffect(c, o.Sound))
			}
			return nil
		}),
		vm.Do(func(m *vm.Machine, o op.PlayEffect) {
			if c, ok := channel(m, o.Channel); ok {
				s.PlayEffect(c, false)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.LoopEffect) {
			if c, ok := channel(m, o.Channel); ok {
				s.PlayEffect(c, true)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.PlayEffectLater) {
			if c, ok := channel(m, o.Channel); ok {
				s.PlayEffectLater(c, o.Loop, o.MS)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.ReleaseEffect) {
			if c, ok := channel(m, o.Channel); ok {
				s.ReleaseEffect(c)
			}
		}),
	)
}

func (in *Interpreter) volumeHandlers() vm.Handlers {
	s, chosen := in.sound, &in.sound.State().Settings
	kindFrom := func(first sound.Kind, m *vm.Machine, n int32) (sound.Kind, bool) {
		return sound.Kind(n), exists(m, "kind of sound", sound.Kind(n), first, sound.KindMovie)
	}
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.SetVolume) {
			if kind, ok := kindFrom(sound.KindMaster, m, o.Kind); ok {
				chosen.SetVolume(kind, sound.Level(o.Level))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.GetVolume) {
			if kind, ok := kindFrom(sound.KindMaster, m, o.Kind); ok {
				o.Level.SetInt(int32(chosen.Volumes[kind]))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetSoundSwitch) {
			if kind, ok := kindFrom(sound.KindMusic, m, o.Kind); ok {
				s.Switch(kind, o.On)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.GetSoundSwitch) {
			if kind, ok := kindFrom(sound.KindMusic, m, o.Kind); ok {
				o.On.SetBool(!chosen.Off[kind])
			}
		}),
	)
}
