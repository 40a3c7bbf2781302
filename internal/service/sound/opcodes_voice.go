package sound

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
)

func (s *Service) voiceHandlers() vm.Handlers {
	ducking := &s.state.Ducking
	return vm.Join(
		// Those that name no voice.
		vm.Do(func(m *vm.Machine, o op.PlayVoice) { s.playVoice(m, op.PlayVoiceOn{Sound: o.Sound}) }),
		vm.Do(s.replayVoice),
		vm.Do(s.playFirstVoiceLater),
		vm.Do(func(*vm.Machine, op.MuteNextVoice) { s.state.Voices[0].Next.Mute = true }),
		vm.Do(s.stopVoices),
		vm.Do(s.isVoicePlaying),
		vm.Do(func(_ *vm.Machine, o op.SetDucking) { ducking.Disabled = o.Flags&1 != 0 }),
		vm.Do(func(*vm.Machine, op.EndDucking) { ducking.MayRecover = true }),

		vm.Do(s.playVoice),
		vm.Do(s.playVoiceLater),
		vm.Do(func(m *vm.Machine, o op.StopVoice) {
			if s.voice(m, o.Voice) != nil {
				s.StopVoice(VoiceID(o.Voice))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.MuteNextVoiceOn) {
			if v := s.voice(m, o.Voice); v != nil {
				v.Next.Mute = true
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetVoicePan) {
			if v := s.voice(m, o.Voice); v != nil {
				v.Pan = max(-MaxPan, min(MaxPan, Pan(o.Pan)))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetNextVoiceGain) {
			if v := s.voice(m, o.Voice); v != nil {
				v.Next = Requests{Mute: v.Next.Mute, HasLevel: true, Level: Level(o.Gain)}
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetVoiceGain) {
			if v := s.voice(m, o.Voice); v != nil {
				v.Level = Level(o.Gain)
				v.Next = Requests{Mute: v.Next.Mute}
			}
		}),
	)
}

// voice warns and returns nil if there is no such voice.
func (s *Service) voice(m *vm.Machine, n int32) *Voice {
	if !exists(m, "voice", n, 0, VoiceCount-1) {
		return nil
	}
	return &s.state.Voices[n]
}

// The variants that the text history gives its voices.
const (
	spokenVariant   = 0
	replayedVariant = 1
)

func (s *Service) playVoice(m *vm.Machine, o op.PlayVoiceOn) {
	if s.voice(m, o.Voice) == nil {
		return
	}
	d := Delivery{Loop: o.Variant != 0, Centred: !since(m, firstLastingPan)}
	s.settle(m, s.PlayVoice(VoiceID(o.Voice), o.Sound, d))
	s.noteVoice(o.Sound, spokenVariant, o.Voice)
}

func (s *Service) replayVoice(m *vm.Machine, o op.ReplayVoice) {
	var pan Pan
	if since(m, firstLastingPan) {
		pan = s.state.Voices[0].Pan
	}
	s.settle(m, s.ReplayVoice(0, o.Sound, pan))
	s.noteVoice(o.Sound, replayedVariant, 0)
}

func (s *Service) noteVoice(file vm.Resource, variant, voice int32) {
	if s.config.OnVoice != nil {
		s.config.OnVoice(file, variant, voice, int32(s.state.Voices[voice].Pan))
	}
}

func (s *Service) playFirstVoiceLater(m *vm.Machine, o op.PlayVoiceLater) {
	later := op.PlayVoiceLaterOn{Sound: o.Sound, MS: o.MS}
	if gameSince(m, firstThreeVoices) {
		later.Variant = o.Variant
	}
	s.playVoiceLater(m, later)
}

func (s *Service) playVoiceLater(m *vm.Machine, o op.PlayVoiceLaterOn) {
	const backgroundVariant = 3
	if s.voice(m, o.Voice) == nil {
		return
	}
	s.settle(m, s.PlayVoiceLater(VoiceID(o.Voice), o.Sound, Delivery{
		Loop:       o.Variant&1 != 0,
		Background: o.Variant == backgroundVariant,
		Delay:      o.MS,
		Centred:    !since(m, firstLastingPan),
		Unmuted:    since(m, firstThreeVoices),
	}))
}

func (s *Service) stopVoices(m *vm.Machine, _ op.StopVoices) {
	first := &s.state.Voices[0]
	if !since(m, firstThreeVoices) {
		*first = Voice{Next: first.Next}
		return
	}
	for id := range VoiceID(VoiceCount) {
		s.StopVoice(id)
	}
}

func (s *Service) isVoicePlaying(m *vm.Machine, o op.IsVoicePlaying) {
	if since(m, firstThreeVoices) {
		o.Playing.SetBool(s.VoicePlaying())
	} else {
		o.Playing.SetBool(s.state.speaks(0))
	}
}
