package place

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSincosIsAccurateAndExactAtRightAngles(t *testing.T) {
	for degrees := -720.0; degrees <= 720; degrees += 0.75 {
		sin, cos := Sincos(degrees)
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		if math.Mod(degrees, 90) == 0 {
			require.True(t, sin == math.Round(wantSin) && cos == math.Round(wantCos), degrees)
		}
		require.InDelta(t, 0, math.Hypot(sin-wantSin, cos-wantCos), 1e-11, degrees)
	}
}
