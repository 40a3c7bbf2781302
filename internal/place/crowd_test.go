package place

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
	return []Loops{{}, LoopsFor(fastest)}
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
	clocks := []components.Loop{
		{Period: 9}, {Period: 8},
		{Period: 9, Start: components.Start{At: 1}}, {Period: 9, Start: components.Start{Set: true}},
	}
	for range 2000 {
		loops := make([]components.LoopTranslate, 1+random.IntN(20))
		alike, wave := 1+random.IntN(25), 0.01+random.Float64()
		swung := func(to float32) float32 { return float32(float64(to) * wave) }
		for i := range loops {
			loops[i] = components.LoopTranslate{Loop: clocks[0], To: vector(random), Value: vector(random)}
			if i == alike {
				loops[i].Loop = clocks[1+random.IntN(3)]
			}
		}
		want := slices.Clone(loops)
		for i, l := range loops[:min(alike, len(loops))] {
			want[i].Value = components.Vector{X: swung(l.To.X), Y: swung(l.To.Y), Z: swung(l.To.Z)}
		}
		for _, l := range bothLoops(t) {
			got := slices.Clone(loops)
			require.Equal(t, min(alike, len(loops)), l.Swing(got, wave), l)
			require.Equal(t, want, got, l)
		}
	}
}

func TestMoveSnapsEachCornerAndKeepsEachSize(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 4000 {
		var ranks []zorder.Rank
		var corners []components.Transform
		var shifts []components.LoopTranslate
		var pan Pan
		var panOrNil *Pan
		if random.IntN(2) == 0 {
			panOrNil = &pan
			pan.X, pan.Y = float64(coordinate(random)), float64(coordinate(random))
		}
		before, want := make([]raster.Box, 16), make([]raster.Box, 16)
		var outcome Outcome
		for _, rank := range random.Perm(len(want))[:random.IntN(12)] {
			corner, shift := vector(random), vector(random)
			ranks = append(ranks, zorder.Rank(rank))
			corners = append(corners, components.Transform(corner))
			shifts = append(shifts, components.LoopTranslate{Value: shift})
			x := Snap(float64(corner.X) + float64(shift.X) + pan.X)
			y := Snap(float64(corner.Y) + float64(shift.Y) + pan.Y)
			if !(min(x, y) >= -raster.MaxSide && max(x, y) < raster.MaxSide) {
				outcome |= TooFar
			}
			if random.IntN(20) == 0 {
				outcome |= Empty
				continue
			}
			w, h := int16(1+random.IntN(raster.MaxSide-1)), int16(1+random.IntN(40))
			before[rank] = raster.Box{X0: -7, Y0: 90, X1: w - 7, Y1: h + 90}
			want[rank] = raster.Box{X0: int16(x), Y0: int16(y), X1: int16(x) + w, Y1: int16(y) + h}
		}
		for _, l := range bothLoops(t) {
			got := slices.Clone(before)
			require.Equal(t, outcome, l.Move(got, ranks, corners, shifts, panOrNil), l)
			if outcome&TooFar == 0 {
				require.Equal(t, want, got, l)
			}
		}
	}
}
