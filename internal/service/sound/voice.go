package sound

import "example.com/maid/internal/script/vm"

// voice is one of the channels on which lines are spoken.
type voice struct {
	channel
	begun      bool // some of the line has gone by
	background bool
	paused     bool // a background voice gives way to the others
	resume     timer
	delay      int32
	pan        int32

	now, next requests

	later line
	timer timer
}

// requests change the level of one line.
type requests struct {
	mute    bool
	hasGain bool
	gain    int32
}

func (v *voice) gain() int64 {
	switch {
	case v.now.mute:
		return 0
	case v.now.hasGain:
		return int64(max(0, v.now.gain))
	}
	return fullLevel
}

// line is a sound for a voice, and how to play it.
type line struct {
	clip       *clip
	looping    bool
	background bool
	delay      int32
	heard      bool // it drops a request for silence
	centred    bool // it resets the pan
}

// ducking is the voices' hold on the music.
type ducking struct{ on, disabled, mayRecover bool }

// sounds is false for a line that waits for fast-forward or the other voices to end.
func (p *Player) sounds(v *voice) bool {
	return v.playing() && !v.paused && (v.begun || !p.fastForward)
}

func (p *Player) anySpeaks(voices []voice) bool {
	for i := range voices {
		if v := &voices[i]; p.sounds(v) && !v.background {
			return true
		}
	}
	return false
}

func (p *Player) beginVoices(moment Moment) {
	p.fastForward = moment.FastForward
	for i := range p.voices {
		v := &p.voices[i]
		switch {
		case p.anySpeaks(p.voices[:i]) || p.anySpeaks(p.voices[i+1:]):
			p.giveWay(v)
		case moment.Held:
		case v.later.background && v.timer.fire(p.now()):
			p.speak(v, v.later)
		case v.paused && v.resume.fire(p.now()):
			v.paused = false
		}
		if p.sounds(v) && !v.begun {
			v.begun = true
			if !v.background {
				p.ducking.on = !p.ducking.disabled
			}
		}
	}
	if p.ducking.on && p.ducking.mayRecover && !p.VoicePlaying() {
		p.ducking.on, p.ducking.mayRecover = false, false
	}
}

// giveWay makes a background voice count its delay from the next tick.
func (p *Player) giveWay(v *voice) {
	next := (p.tick + 1) * 1000 / int64(p.config.FPS)
	if v.later.background {
		v.timer.due = next + int64(v.later.delay)
	}
	if v.background {
		v.paused = true
		v.resume = timer{true, next + int64(v.delay)}
	}
}

func (v *voice) advance(frames int) {
	if v.begun && !v.paused {
		v.channel.advance(frames)
	}
}

// speak starts a line in place of the last. It uses up the voice's requests.
func (p *Player) speak(v *voice, l line) {
	v.load(l.clip)
	v.begun, v.paused = false, false
	v.background, v.delay = l.background, l.delay
	v.now, v.next = v.next, requests{}
	v.now.mute = v.now.mute && !l.heard
	if l.centred {
		v.pan = 0
	}
	if !p.volumes.off[voiceKind] {
		v.start(l.looping)
	}
}

// onVoice makes the handler of an opcode whose operand i is a voice.
func (p *Player) onVoice(i int, do func(*vm.Machine, *voice) error) vm.Handler {
	return func(m *vm.Machine) error {
		n := m.Int(i)
		if n < 0 || n >= voiceCount {
			m.Warnf("there is no voice %d: expected 0 to %d", n, voiceCount-1)
			return nil
		}
		return do(m, &p.voices[n])
	}
}

func (p *Player) loadLine(m *vm.Machine) (line, error) {
	c, err := p.shelf.load(m, m.Resource(0))
	return line{clip: c, centred: revision(m) < firstLastingPan}, err
}

func (p *Player) playVoice(m *vm.Machine, v *voice, looping bool) error {
	l, err := p.loadLine(m)
	l.looping = looping
	p.speak(v, l)
	return err
}

func (p *Player) replayVoice(m *vm.Machine) error {
	v := &p.voices[0]
	mute := v.next.mute
	err := p.playVoice(m, v, false)
	v.now.mute, v.next.mute = false, mute
	return err
}

func (p *Player) playVoiceLater(m *vm.Machine, v *voice, variant int32) (err error) {
	v.later, err = p.loadLine(m)
	v.later.looping, v.later.background = variant&1 != 0, variant == 3
	v.later.delay, v.later.heard = m.Int(2), revision(m) >= firstThreeVoices
	v.timer = p.after(m.Int(2))
	return err
}

func (p *Player) playFirstVoiceLater(m *vm.Machine) error {
	if isGameSince(m, firstThreeVoices) {
		return p.playVoiceLater(m, &p.voices[0], m.Int(1))
	}
	return p.playVoiceLater(m, &p.voices[0], 0)
}

func stopVoice(_ *vm.Machine, v *voice) error {
	*v = voice{pan: v.pan}
	return nil
}

func (p *Player) stopVoices(m *vm.Machine) error {
	if revision(m) < firstThreeVoices {
		p.voices[0] = voice{next: p.voices[0].next}
		return nil
	}
	for i := range p.voices {
		p.voices[i] = voice{pan: p.voices[i].pan}
	}
	return nil
}

func (p *Player) isVoicePlaying(m *vm.Machine) {
	voices := p.voices[:]
	if revision(m) < firstThreeVoices {
		voices = voices[:1]
	}
	m.SetInt(0, truth(p.anySpeaks(voices)))
}
