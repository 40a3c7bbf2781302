package systems

import "example.com/maid/components"

// one is the whole way along a curve. Its cube still fits 64 bits.
const one = 1 << 20

// along returns a linear progress as a curve has it. It may pass either end.
func (p progress) along(curve components.Curve) progress {
	if curve == components.Linear || curve > components.EaseOutBounce {
		return p
	}
	return progress{ease(curve, p.elapsed*one/p.duration), one, p.over}
}

func ease(curve components.Curve, t int64) int64 {
	switch curve {
	case components.EaseIn:
		return t * t / one
	case components.EaseInCubic:
		return t * t * t / (one * one)
	case components.EaseInBack:
		// (1+s)t³ - st² dips by a tenth where s is 1.70158.
		const s = 170158 * one / 100000
		return t * t * ((one+s)*t/one - s) / (one * one)
	case components.EaseOut:
		return backward(components.EaseIn, t)
	case components.EaseOutCubic:
		return backward(components.EaseInCubic, t)
	case components.EaseOutBack:
		return backward(components.EaseInBack, t)
	case components.EaseInOut:
		return bothWays(components.EaseIn, t)
	case components.EaseInOutCubic:
		return bothWays(components.EaseInCubic, t)
	}
	return bounce(t)
}

func backward(curve components.Curve, t int64) int64 { return one - ease(curve, one-t) }

func bothWays(curve components.Curve, t int64) int64 {
	if t < one/2 {
		return ease(curve, 2*t) / 2
	}
	return one - ease(curve, 2*(one-t))/2
}

// bounce is a fall and three hops, each half as long as the one before. They take
// 4 (from the top), 4, 2 and 1 elevenths of the time, under one gravity.
func bounce(t int64) int64 {
	at := 22 * t // in halves of those elevenths
	top, half := int64(0), int64(8*one)
	for at > top+half {
		top += half + half/2
		half /= 2
	}
	const fall = 8 * 8 * one
	return one - (half*half-(at-top)*(at-top))/fall
}
