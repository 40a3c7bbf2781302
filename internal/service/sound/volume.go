package sound

import "example.com/maid/internal/script/vm"

// kind is a group of sounds that share a volume and a switch.
type kind int32

const (
	masterKind kind = iota // has no switch
	musicKind
	effectKind
	voiceKind
	movieKind
	kinds
)

const (
	fullLevel = 10000
	neverSet  = -1 // sounds as fullLevel
)

func clampLevel(level int32) int64 { return int64(max(0, min(fullLevel, level))) }

type volumes struct {
	levels [kinds]int64
	off    [kinds]bool
}

func newVolumes() (v volumes) {
	for k := range v.levels {
		v.levels[k] = neverSet
	}
	return v
}

// gain returns what a kind's samples are multiplied by, out of unity.
func (v *volumes) gain(k kind) int64 {
	if v.off[k] {
		return 0
	}
	return unity * v.level(masterKind) * v.level(k) / (fullLevel * fullLevel)
}

func (v *volumes) level(k kind) int64 {
	if v.levels[k] == neverSet {
		return fullLevel
	}
	return v.levels[k]
}

// onKind makes the handler of an opcode whose first operand is a kind, from first up.
func onKind(first kind, do func(*vm.Machine, kind)) vm.Handler {
	return func(m *vm.Machine) error {
		if k := kind(m.Int(0)); k >= first && k < kinds {
			do(m, k)
		} else {
			m.Warnf("there is no kind of sound %d: expected %d to %d", k, first, kinds-1)
		}
		return nil
	}
}

func (p *Player) setSwitch(m *vm.Machine, k kind) {
	p.volumes.off[k] = m.Int(1) == 0
	switch {
	case !p.volumes.off[k]:
	case k == voiceKind:
		for i := range p.voices {
			p.voices[i].stop()
		}
	case k == effectKind:
		for i := range p.effects {
			p.effects[i].stop()
		}
	}
}

// maxPan is the pan of a sound on the far right.
const maxPan = 10000

// panGain returns what is left of a side, out of unity, once so many hundredths
// of a decibel are taken off it.
func panGain(hundredths int32) int64 {
	const one = 1 << 32
	gain := uint64(one)
	factor := uint64(4290025378) // one * 10^(-1/2000)
	for n := hundredths; n > 0; n /= 2 {
		if n%2 == 1 {
			gain = gain * factor / one
		}
		factor = factor * factor / one
	}
	return int64((gain*unity + one/2) / one)
}
