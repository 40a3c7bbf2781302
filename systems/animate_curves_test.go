package systems

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
)

func TestCurvesFollowTheirFormulasAndEndExactly(t *testing.T) {
	power := func(n float64) func(float64) float64 { return func(t float64) float64 { return math.Pow(t, n) } }
	out := func(in func(float64) float64) func(float64) float64 {
		return func(t float64) float64 { return 1 - in(1-t) }
	}
	both := func(in func(float64) float64) func(float64) float64 {
		return func(t float64) float64 { return (in(min(2*t, 1)) + out(in)(max(2*t-1, 0))) / 2 }
	}
	back := func(t float64) float64 { return 2.70158*t*t*t - 1.70158*t*t }
	bounce := func(t float64) float64 {
		hop := func(top, height float64) float64 { return 1 - height + (t*11/4-top)*(t*11/4-top) }
		return min(hop(0, 1), hop(1.5, 0.25), hop(2.25, 1.0/16), hop(2.625, 1.0/64))
	}
	for curve, want := range map[components.Curve]func(float64) float64{
		components.Linear: power(1), 200: power(1),
		components.EaseIn: power(2), components.EaseOut: out(power(2)), components.EaseInOut: both(power(2)),
		components.EaseInCubic: power(3), components.EaseOutCubic: out(power(3)),
		components.EaseInOutCubic: both(power(3)),
		components.EaseInBack:     back, components.EaseOutBack: out(back), components.EaseOutBounce: bounce,
	} {
		at := func(elapsed int64) float64 { return progress{elapsed: elapsed, duration: 300}.along(curve).share() }
		for elapsed := range int64(300) {
			require.InDelta(t, want(float64(elapsed)/300), at(elapsed), 1e-5, "curve %d at %d", curve, elapsed)
		}
		require.Equal(t, [2]float64{0, 1}, [2]float64{at(0), at(300)}, curve)
	}
}
