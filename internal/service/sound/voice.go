package sound

import "example.com/maid/internal/script/vm"

// voice is the channel of the line that is spoken, and its hold on the music.
type voice struct {
	channel
	begun       bool // some of the line has gone by
	fastForward bool // as of the last tick
	muted       bool
	muteNext    bool

	later *clip
	timer timer

	ducking    bool // the music is at half its volume
	noDucking  bool
	mayRecover bool
}

// speaking is false for a line that waits for fast-forward to end.
func (v *voice) speaking() bool { return v.playing() && (v.begun || !v.fastForward) }

func (v *voice) beginTick(fastForward bool) {
	v.fastForward = fastForward
	switch {
	case v.speaking() && !v.begun:
		v.begun, v.ducking = true, !v.noDucking
	case !v.speaking() && v.ducking && v.mayRecover:
		v.ducking, v.mayRecover = false, false
	}
}

func (v *voice) advance(frames int) {
	if v.begun {
		v.channel.advance(frames)
	}
}

// speak starts a line in place of the last. It uses up a request for silence.
func (p *Player) speak(line *clip) {
	p.replay(line)
	p.voice.muted, p.voice.muteNext = p.voice.muteNext, false
}

func (p *Player) replay(line *clip) {
	v := &p.voice
	v.load(line)
	if v.begun, v.muted = false, false; !p.volumes.off[voiceKind] {
		v.start(false)
	}
}

// withLine makes the handler of an opcode whose first operand is a voice's file.
func (p *Player) withLine(play func(*clip)) vm.Handler {
	return func(m *vm.Machine) error {
		line, err := p.shelf.load(m, m.Resource(0))
		play(line)
		return err
	}
}

func (p *Player) playVoiceLater(m *vm.Machine) (err error) {
	p.voice.later, err = p.shelf.load(m, m.Resource(0))
	p.voice.timer = p.after(m.Int(2))
	return err
}

func (p *Player) stopVoice(*vm.Machine) error {
	p.voice.load(nil)
	p.voice.later, p.voice.timer = nil, timer{}
	return nil
}
