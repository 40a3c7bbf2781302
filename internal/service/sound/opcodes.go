package sound

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the sound opcodes. None of them blocks.
func (s *Service) Handlers() vm.Handlers {
	return vm.Join(
		s.musicHandlers(), s.effectHandlers(), s.voiceHandlers(), s.settingHandlers(),
		vm.Do(func(_ *vm.Machine, o op.IsSoundPlaying) { o.Playing.SetBool(s.isPlaying(o.Channel)) }),
	)
}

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

// settle charges for the loading that was done. A sound that cannot be had stops
// a scene script, but is only a warning in an AGE script, as in the original.
func (s *Service) settle(m *vm.Machine, err error) {
	m.Charge(s.steps)
	s.steps = 0
	switch {
	case err == nil:
	case m.Program().Scene:
		m.Fail(err)
	default:
		m.Warnf("%v", err)
	}
}

// exists warns of a number that is not from first to last.
func exists[N ~int32](m *vm.Machine, what string, n, first, last N) bool {
	ok := n >= first && n <= last
	if !ok {
		m.Warnf("there is no %s %d: expected %d to %d", what, n, first, last)
	}
	return ok
}

// isPlaying takes the numbers that AGE gives all its channels.
func (s *Service) isPlaying(channel int32) bool {
	const music, firstVoice = 11, 12
	switch {
	case channel >= 0 && channel < EffectCount:
		return s.state.Effects[channel].Moving()
	case channel >= firstVoice && channel < firstVoice+VoiceCount:
		return s.state.sounds(VoiceID(channel - firstVoice))
	}
	return channel == music && s.state.Music.Moving()
}

func (s *Service) effectHandlers() vm.Handlers {
	channel := func(m *vm.Machine, n int32) (Channel, bool) {
		return Channel(n), exists(m, "effect channel", n, 0, EffectCount-1)
	}
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.LoadEffect) {
			if c, ok := channel(m, o.Channel); ok {
				s.settle(m, s.LoadEffect(c, o.Sound))
			}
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

func (s *Service) settingHandlers() vm.Handlers {
	settings := &s.state.Settings
	kindFrom := func(first Kind, m *vm.Machine, n int32) (Kind, bool) {
		return Kind(n), exists(m, "kind of sound", Kind(n), first, kinds-1)
	}
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.SetVolume) {
			if kind, ok := kindFrom(KindMaster, m, o.Kind); ok {
				settings.Volumes[kind] = clampLevel(Level(o.Level))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.GetVolume) {
			if kind, ok := kindFrom(KindMaster, m, o.Kind); ok {
				o.Level.SetInt(int32(settings.Volumes[kind]))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetSoundSwitch) {
			if kind, ok := kindFrom(KindMusic, m, o.Kind); ok {
				s.Switch(kind, o.On)
			}
		}),
		vm.Do(func(m *vm.Machine, o op.GetSoundSwitch) {
			if kind, ok := kindFrom(KindMusic, m, o.Kind); ok {
				o.On.SetBool(!settings.Off[kind])
			}
		}),
	)
}
