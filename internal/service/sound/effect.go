package sound

import "example.com/maid/internal/script/vm"

// effect is one of the channels that a script loads and starts by hand.
type effect struct {
	channel
	timer     timer
	loopLater bool
}

// onEffect makes the handler of an opcode whose operand i is an effect channel.
func (p *Player) onEffect(i int, do func(*vm.Machine, *effect) error) vm.Handler {
	return func(m *vm.Machine) error {
		n := m.Int(i)
		if n < 0 || n >= effectChannels {
			m.Warnf("there is no effect channel %d: expected 0 to %d", n, effectChannels-1)
			return nil
		}
		return do(m, &p.effects[n])
	}
}

func (p *Player) loadEffect(m *vm.Machine, e *effect) error {
	c, err := p.shelf.load(m, m.Resource(0))
	*e = effect{channel: channel{clip: c}}
	return err
}

func (p *Player) playEffect(looping bool) vm.Handler {
	return p.onEffect(0, func(_ *vm.Machine, e *effect) error {
		p.startEffect(e, looping)
		return nil
	})
}

func (p *Player) startEffect(e *effect, looping bool) {
	if !p.volumes.off[effectKind] {
		e.start(looping)
	}
}

func (p *Player) playEffectLater(m *vm.Machine, e *effect) error {
	e.loopLater, e.timer = m.Int(1) != 0, p.after(m.Int(2))
	return nil
}

func releaseEffect(_ *vm.Machine, e *effect) error {
	*e = effect{}
	return nil
}
