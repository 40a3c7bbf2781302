package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/testkit/naive"
)

// randomBlur returns a blur of any length, and the points that it reads for a pixel.
func randomBlur(random *rand.Rand, m *Image) (Filter, func(x, y float64) [][2]float64) {
	length := float64(oneOf(random, 0, 1, 100, 200, random.IntN(70), random.IntN(600)-300))
	if random.IntN(2) == 0 {
		sin, cos := math.Sincos(oneOf(random, 0, math.Pi/2, 7*random.Float64()))
		reach := min(math.Abs(length), 64)
		return LineBlur{m, int32(length), cos, sin}, func(x, y float64) (points [][2]float64) {
			for k := -reach; k <= reach; k++ {
				distance := k * length / max(reach, 1)
				points = append(points, [2]float64{x + distance*cos, y + distance*sin})
			}
			return points
		}
	}
	cx, cy := float64(random.IntN(200)-50), float64(random.IntN(100)-30)
	return RadialBlur{m, int32(length), int32(cx), int32(cy)}, func(x, y float64) [][2]float64 {
		points := [][2]float64{{x, y}, {x, y}}
		for k := -16.0; k <= 16; k++ {
			scale := 1 + k*length/(16*max(math.Hypot(cx, cy), 1))
			points = append(points, [2]float64{cx + (x-cx)*scale, cy + (y-cy)*scale})
		}
		return points
	}
}

func TestEveryKernelBlursByTheEquations(t *testing.T) {
	r := New(pool.New(2))
	for seed := range 150 {
		random := rand.New(rand.NewPCG(uint64(seed), 9))
		size := func() image.Point { return image.Pt(1+random.IntN(oneOf(random, 12, 130)), 1+random.IntN(20)) }
		source, want := naive.Noise(random, size(), 0, 99, 255), naive.Noise(random, size())
		want.Opaque = random.IntN(2) == 0
		blur, pointsOf := randomBlur(random, imageOf(source))
		before := imageOf(want)
		for i := range want.Pixels {
			x, y := i%before.W, i/before.W
			want.Set(x, y, meanOf(source, pointsOf(float64(x), float64(y))))
		}
		var first []byte
		for _, r.Kernel = range kernels {
			target := before.Clone()
			r.Apply(blur, target, !want.Opaque)
			require.NoError(t, want.Check(target.Pix), "seed %d: %T on %s", seed, blur, r.Kernel.Name())
			if first == nil {
				first = target.Pix
			}
			require.Equal(t, first, target.Pix, "seed %d: %T on %s", seed, blur, r.Kernel.Name())
		}
	}
}

func TestAveragingRoundsEverySumExactly(t *testing.T) {
	for taps := 3; taps <= maxLineTaps; taps += 2 {
		a := averagingOf(taps, 0)
		for sum := range uint64(255*taps + 1) {
			sums, want := sum*uint64(eachLane), (sum+uint64(taps/2))/uint64(taps)*0x01010101_01010101
			if got := a.means(pairSum{sums + sums<<8, sums}); got != want {
				require.Equal(t, want, got, "%d over %d", sum, taps)
			}
		}
	}
}

func TestSteadyFiltersAllocateNothing(t *testing.T) {
	source, target, r := NewImage(70, 40), NewImage(70, 40), New(pool.New(2))
	for _, f := range []Filter{&LineBlur{source, 100, 0.6, 0.8}, &RadialBlur{source, 9, 5, 5}, &KeepOpaque{source}} {
		assert.Zero(t, testing.AllocsPerRun(5, func() { r.Apply(f, target, false) }), "%T", f)
	}
}

func TestABlurOfNothingIsClear(t *testing.T) {
	for _, f := range []Filter{LineBlur{nil, 5, 1, 0}, RadialBlur{nil, 5, 1, 1}} {
		target := NewImage(9, 9)
		copy(target.Pix, whiteRow)
		New(pool.New(1)).Apply(f, target, true)
		assert.Equal(t, NewImage(9, 9).Pix, target.Pix, "%T", f)
	}
}
