package interpreter

import (
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/sound"
)

func (in *Interpreter) voiceHandlers() vm.Handlers {
	ducking := &in.sound.State().Ducking
	return vm.Join(
		// Those that name no voice.
		vm.On(func(m *vm.Machine, o op.PlayVoice) error { return in.playVoice(m, op.PlayVoiceOn{Sound: o.Sound}) }),
		vm.On(in.replayVoice),
		vm.On(in.playFirstVoiceLater),
		vm.Do(func(*vm.Machine, op.MuteNextVoice) { in.sound.State().Voices[0].Next.Mute = true }),
		vm.Do(in.stopVoices),
		vm.Do(in.isVoicePlaying),
		vm.Do(func(_ *vm.Machine, o op.SetDucking) { ducking.Disabled = o.Flags&1 != 0 }),
		vm.Do(func(*vm.Machine, op.EndDucking) { ducking.MayRecover = true }),

		vm.On(in.playVoice),
		vm.On(in.playVoiceLater),
		vm.Do(func(m *vm.Machine, o op.StopVoice) {
			if in.voice(m, o.Voice) != nil {
				in.sound.StopVoice(sound.VoiceID(o.Voice))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.MuteNextVoiceOn) {
			if v := in.voice(m, o.Voice); v != nil {
				v.Next.Mute = true
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetVoicePan) {
			if v := in.voice(m, o.Voice); v != nil {
				v.Pan = max(-sound.MaxPan, min(sound.MaxPan, sound.Pan(o.Pan)))
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetNextVoiceGain) {
			if v := in.voice(m, o.Voice); v != nil {
				v.Next = sound.Requests{Mute: v.Next.Mute, HasLevel: true, Level: sound.Level(o.Gain)}
			}
		}),
		vm.Do(func(m *vm.Machine, o op.SetVoiceGain) {
			if v := in.voice(m, o.Voice); v != nil {
				v.Level = sound.Level(o.Gain)
				v.Next = sound.Requests{Mute: v.Next.Mute}
			}
		}),
	)
}

// voice warns and returns nil if there is no such voice.
func (in *Interpreter) voice(m *vm.Machine, n int32) *sound.Voice {
	if !exists(m, "voice", n, 0, sound.VoiceCount-1) {
		return nil
	}
	return &in.sound.State().Voices[n]
}

// The variants that the text history gives its voices.
const (
	spokenVariant   = 0
	replayedVariant = 1
)

func (in *Interpreter) playVoice(m *vm.Machine, o op.PlayVoiceOn) error {
	if in.voice(m, o.Voice) == nil {
		return nil
	}
	d := sound.Delivery{Loop: o.Variant != 0, Centred: !since(m, firstLastingPan)}
	err := in.sound.Report(callerOf(m), in.sound.PlayVoice(sound.VoiceID(o.Voice), o.Sound, d))
	in.rememberVoice(o.Sound, spokenVariant, o.Voice)
	return err
}

func (in *Interpreter) replayVoice(m *vm.Machine, o op.ReplayVoice) error {
	var pan sound.Pan
	if since(m, firstLastingPan) {
		pan = in.sound.State().Voices[0].Pan
	}
	err := in.sound.Report(callerOf(m), in.sound.ReplayVoice(0, o.Sound, pan))
	in.rememberVoice(o.Sound, replayedVariant, 0)
	return err
}

func (in *Interpreter) rememberVoice(file vm.Asset, variant, voice int32) {
	pan := int32(in.sound.State().Voices[voice].Pan)
	in.Dialogue.RememberVoice(history.Line{File: file, Variant: variant, Voice: voice, Pan: pan})
}

func (in *Interpreter) playFirstVoiceLater(m *vm.Machine, o op.PlayVoiceLater) error {
	later := op.PlayVoiceLaterOn{Sound: o.Sound, MS: o.MS}
	if gameSince(m, firstThreeVoices) {
		later.Variant = o.Variant
	}
	return in.playVoiceLater(m, later)
}

func (in *Interpreter) playVoiceLater(m *vm.Machine, o op.PlayVoiceLaterOn) error {
	const backgroundVariant = 3
	if in.voice(m, o.Voice) == nil {
		return nil
	}
	return in.sound.Report(callerOf(m), in.sound.PlayVoiceLater(sound.VoiceID(o.Voice), o.Sound, sound.Delivery{
		Loop:       o.Variant&1 != 0,
		Background: o.Variant == backgroundVariant,
		Delay:      o.MS,
		Centred:    !since(m, firstLastingPan),
		Unmuted:    since(m, firstThreeVoices),
	}))
}

func (in *Interpreter) stopVoices(m *vm.Machine, _ op.StopVoices) {
	first := &in.sound.State().Voices[0]
	if !since(m, firstThreeVoices) {
		*first = sound.Voice{Next: first.Next}
		return
	}
	for id := range sound.VoiceID(sound.VoiceCount) {
		in.sound.StopVoice(id)
	}
}

func (in *Interpreter) isVoicePlaying(m *vm.Machine, o op.IsVoicePlaying) {
	if since(m, firstThreeVoices) {
		o.Playing.SetBool(in.sound.VoicePlaying())
	} else {
		o.Playing.SetBool(in.sound.State().Speaks(0))
	}
}
