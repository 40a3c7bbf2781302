package crowd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// bothLoops are those of Go and of the fastest kernel.
func bothLoops(t *testing.T) []Loops {
	fastest, err := raster.KernelNamed("auto")
	require.NoError(t, err)
	return []Loops{{}, For(fastest)}
}

// coordinate is mostly ordinary, often half way between pixels, and rarely awkward.
func coordinate(random *rand.Rand) float32 {
	awkward := []float32{-16384, -16384.51, 16383, 16383.5, 40000, -1e9, 1 << 32, 1e30, float32(math.Inf(-1))}
	if random.IntN(60) == 0 {
		return awkward[random.IntN(len(awkward))]
	}
	return []float32{0, float32(random.IntN(199)-99) / 2, 900*random.Float32() - 100}[random.IntN(3)]
}

func vector(random *rand.Rand) components.Vector {
	return components.Vector{X: coordinate(random), Y: coordinate(random), Z: coordinate(random)}
}

func TestSwingSamplesTheLoopsOfOneClock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	clocks := []components.Loop{{Period: 9}, {Period: 8}, {Period: 9, Start: components.Start{At: 1}}, {Period: 9, Start: components.Start{Set: true}}}
	for range 2000 {
		loops, alike, wave := make([]components.LoopTranslate, 1+random.IntN(20)), 1+random.IntN(25), 0.01+random.Float64()
		for i := range loops {
			if loops[i] = (components.LoopTranslate{Loop: clocks[0], To: vector(random), Value: vector(random)}); i == alike {
				loops[i].Loop = clocks[1+random.IntN(3)]
			}
		}
		want := slices.Clone(loops)
		for i, l := range loops[:min(alike, len(loops))] {
			want[i].Value = components.Vector{X: float32(float64(l.To.X) * wave), Y: float32(float64(l.To.Y) * wave), Z: float32(float64(l.To.Z) * wave)}
		}
		for _, l := range bothLoops(t) {
			got := slices.Clone(loops)
			require.Equal(t, min(alike, len(loops)), l.Swing(got, wave), l)
			require.Equal(t, want, got, l)
		}
	}
}

func TestPlaceSnapsEachCorner(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 4000 {
		n, size := random.IntN(12), Size{int16(random.IntN(raster.MaxSide)), int16(1 + random.IntN(40))}
		ranks, corners, shifts := make([]zorder.Rank, n), make([]components.Transform, n), make([]components.LoopTranslate, n)
		want, near := make([]raster.Box, 16), true
		for i, rank := range random.Perm(len(want))[:n] {
			ranks[i], corners[i], shifts[i].Value = zorder.Rank(rank), components.Transform(vector(random)), vector(random)
			x, y := Snap(float64(corners[i].X)+float64(shifts[i].Value.X)), Snap(float64(corners[i].Y)+float64(shifts[i].Value.Y))
			near = near && min(x, y) >= -raster.MaxSide && max(x, y) < raster.MaxSide
			want[rank] = raster.Box{X0: int16(x), Y0: int16(y), X1: int16(x) + size.W, Y1: int16(y) + size.H}
		}
		for _, l := range bothLoops(t) {
			got := make([]raster.Box, len(want))
			if require.Equal(t, near, l.Place(got, ranks, corners, shifts, size), l); near {
				require.Equal(t, want, got, l)
			}
		}
	}
}
