package sound

// Level is a volume as scripts give it, from 0 to FullLevel.
type Level int32

// FullLevel leaves a sound as it is.
const FullLevel Level = 10000

func clampLevel(level Level) Level { return max(0, min(FullLevel, level)) }

// Gain is what samples are multiplied by, out of Unity.
type Gain int64

// Unity is the gain that changes nothing.
const Unity Gain = 1 << 16

// at returns the gain at a level. No level takes it past Unity.
func (g Gain) at(level Level) Gain { return max(0, min(Unity, g*Gain(level)/Gain(FullLevel))) }

func (g Gain) times(other Gain) Gain { return g * other / Unity }

func (g Gain) apply(value int16) int32 { return int32(Gain(value) * g / Unity) }

// Pan is the hundredths of a decibel that are taken off the left side or, if it
// is negative, off the right.
type Pan int32

// MaxPan is the far right.
const MaxPan Pan = 10000

func (p Pan) gains() (left, right Gain) { return gainLess(p), gainLess(-p) }

// gainLess returns 10^(-hundredths/2000) in integers, which all processors agree on.
func gainLess(hundredths Pan) Gain {
	const one = 1 << 32
	gain := uint64(one)
	factor := uint64(4290025378) // one hundredth of a decibel down
	for n := hundredths; n > 0; n /= 2 {
		if n%2 == 1 {
			gain = gain * factor / one
		}
		factor = factor * factor / one
	}
	return Gain((gain*uint64(Unity) + one/2) / one)
}
