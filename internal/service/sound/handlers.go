package sound

import (
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
)

// Handlers returns the sound opcodes. None of them blocks.
func (p *Player) Handlers() vm.Handlers {
	return vm.Handlers{
		opcode.PlayMusic:     p.playMusic,
		opcode.RestartMusic:  p.restartMusic(true),
		opcode.PlayMusicOnce: p.restartMusic(false),
		opcode.StopMusic:     p.stopMusic,
		opcode.GetMusicTrack: p.getMusicTrack,
		opcode.FadeMusic:     p.fadeMusic,

		opcode.LoadEffect:      p.onEffect(1, p.loadEffect),
		opcode.PlayEffect:      p.playEffect(false),
		opcode.LoopEffect:      p.playEffect(true),
		opcode.PlayEffectLater: p.onEffect(0, p.playEffectLater),
		opcode.ReleaseEffect:   p.onEffect(0, releaseEffect),
		opcode.IsSoundPlaying:  infallible(func(m *vm.Machine) { m.SetInt(0, truth(p.isPlaying(m.Int(1)))) }),

		opcode.PlayVoice:      p.withLine(p.speak),
		opcode.ReplayVoice:    p.withLine(p.replay),
		opcode.PlayVoiceLater: p.playVoiceLater,
		opcode.StopVoice:      p.stopVoice,
		opcode.MuteNextVoice:  infallible(func(*vm.Machine) { p.voice.muteNext = true }),
		opcode.IsVoicePlaying: infallible(func(m *vm.Machine) { m.SetInt(0, truth(p.VoicePlaying())) }),
		opcode.SetDucking:     infallible(func(m *vm.Machine) { p.voice.noDucking = m.Int(0)&1 != 0 }),
		opcode.EndDucking:     infallible(func(*vm.Machine) { p.voice.mayRecover = true }),

		opcode.SetVolume:      onKind(masterKind, func(m *vm.Machine, k kind) { p.volumes.levels[k] = clampLevel(m.Int(1)) }),
		opcode.GetVolume:      onKind(masterKind, func(m *vm.Machine, k kind) { m.SetInt(1, int32(p.volumes.levels[k])) }),
		opcode.SetSoundSwitch: onKind(musicKind, p.setSwitch),
		opcode.GetSoundSwitch: onKind(musicKind, func(m *vm.Machine, k kind) { m.SetInt(1, truth(!p.volumes.off[k])) }),
	}
}

func (p *Player) isPlaying(channel int32) bool {
	switch channel {
	case musicChannel:
		return p.music.playing()
	case voiceChannel:
		return p.voice.speaking()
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
