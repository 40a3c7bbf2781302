package sound

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the sound opcodes. None of them blocks.
func (p *Player) Handlers() vm.Handlers {
	return vm.Handlers{
		opcode.PlayMusic:       p.playMusic,
		opcode.RestartMusic:    p.restartMusic(true),
		opcode.PlayMusicOnce:   p.restartMusic(false),
		opcode.StopMusic:       p.stopMusic,
		opcode.GetMusicTrack:   p.getMusicTrack,
		opcode.FadeMusic:       p.fadeMusic,
		opcode.SetMusicTrack:   infallible(p.setMusicTrack),
		opcode.PauseMusic:      infallible(func(*vm.Machine) { p.music.paused = !p.music.paused }),
		opcode.ResetTrackGroup: infallible(func(m *vm.Machine) { m.SetInt(0, p.resetGroup(m.Int(1))) }),
		opcode.AddGroupTrack:   infallible(func(m *vm.Machine) { m.SetInt(0, p.addToGroup(m, m.Int(1), m.Resource(2))) }),

		opcode.LoadEffect:      p.onEffect(1, p.loadEffect),
		opcode.PlayEffect:      p.playEffect(false),
		opcode.LoopEffect:      p.playEffect(true),
		opcode.PlayEffectLater: p.onEffect(0, p.playEffectLater),
		opcode.ReleaseEffect:   p.onEffect(0, releaseEffect),
		opcode.IsSoundPlaying:  infallible(func(m *vm.Machine) { m.SetInt(0, truth(p.isPlaying(m.Int(1)))) }),

		opcode.PlayVoice:      func(m *vm.Machine) error { return p.playVoice(m, &p.voices[0], false) },
		opcode.ReplayVoice:    p.replayVoice,
		opcode.PlayVoiceLater: p.playFirstVoiceLater,
		opcode.StopVoices:     p.stopVoices,
		opcode.MuteNextVoice:  infallible(func(*vm.Machine) { p.voices[0].next.mute = true }),
		opcode.IsVoicePlaying: infallible(p.isVoicePlaying),
		opcode.SetDucking:     infallible(func(m *vm.Machine) { p.ducking.disabled = m.Int(0)&1 != 0 }),
		opcode.EndDucking:     infallible(func(*vm.Machine) { p.ducking.mayRecover = true }),

		opcode.PlayVoiceOn:      p.onVoice(2, func(m *vm.Machine, v *voice) error { return p.playVoice(m, v, m.Int(1) != 0) }),
		opcode.PlayVoiceLaterOn: p.onVoice(3, func(m *vm.Machine, v *voice) error { return p.playVoiceLater(m, v, m.Int(1)) }),
		opcode.StopVoice:        p.onVoice(0, stopVoice),
		opcode.MuteNextVoiceOn: p.onVoice(0, func(_ *vm.Machine, v *voice) error {
			v.next.mute = true
			return nil
		}),
		opcode.SetVoicePan: p.onVoice(0, func(m *vm.Machine, v *voice) error {
			v.pan = max(-maxPan, min(maxPan, m.Int(1)))
			return nil
		}),
		opcode.SetNextVoiceGain: p.onVoice(0, func(m *vm.Machine, v *voice) error {
			v.next.hasGain, v.next.gain = true, m.Int(1)
			return nil
		}),
		opcode.SetVoiceGain: p.onVoice(0, func(m *vm.Machine, v *voice) error {
			v.now.hasGain, v.now.gain = true, m.Int(1)
			v.next.hasGain = false
			return nil
		}),

		opcode.SetVolume:      onKind(masterKind, func(m *vm.Machine, k kind) { p.volumes.levels[k] = clampLevel(m.Int(1)) }),
		opcode.GetVolume:      onKind(masterKind, func(m *vm.Machine, k kind) { m.SetInt(1, int32(p.volumes.levels[k])) }),
		opcode.SetSoundSwitch: onKind(musicKind, p.setSwitch),
		opcode.GetSoundSwitch: onKind(musicKind, func(m *vm.Machine, k kind) { m.SetInt(1, truth(!p.volumes.off[k])) }),
	}
}

func (p *Player) isPlaying(channel int32) bool {
	switch channel {
	case musicChannel:
		return p.music.playing() && !p.music.paused
	case voiceChannel, voiceChannel + 1, voiceChannel + 2:
		return p.sounds(&p.voices[channel-voiceChannel])
	}
	return channel >= 0 && channel < effectChannels && p.effects[channel].playing()
}

func infallible(do func(*vm.Machine)) vm.Handler {
	return func(m *vm.Machine) error {
		do(m)
		return nil
	}
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// The revisions of AGE in which sound changed.
const (
	firstForgettingFade = 4424
	firstLoopCheck      = 4433
	firstFadeSetting    = 4443
	firstThreeVoices    = 4445
	firstLastingPan     = 4450
)

func revision(m *vm.Machine) int { return m.Program().Signature.Revision() }

// isGameSince is false in a scene script, where an opcode keeps the meaning that it had first.
func isGameSince(m *vm.Machine, first int) bool { return !m.Program().Scene && revision(m) >= first }
