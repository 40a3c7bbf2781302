package systems

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

func TestLargeLayersAreSortedAlikeOnAnyWorkers(t *testing.T) {
	awkward := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 0, 1e-40, -1e-40}
	for seed := range seeds(6) {
		w, random := newWorld(t, ecs.Config{Workers: 1 + int(seed)}), rand.New(rand.NewPCG(seed, 3))
		depth := [...]func() float64{
			random.NormFloat64,
			func() float64 { return float64(random.IntN(50) / 48) },
			func() float64 { return awkward[random.IntN(len(awkward))] },
		}[seed%3]
		var last components.Handle
		for i := range 24_000 {
			at := components.Transform{X: float32(i % 400), Y: float32(i / 400)}
			var order any = components.Depth(depth())
			if seed%2 == 1 && i%5 == 4 {
				order = components.Parent{Handle: last - components.Handle(random.IntN(3))}
			}
			last = w.Spawn(components.Layer(i/22_000-1), components.Surface{Slot: square}, at, order)
		}
		resolve := new(Resolve)
		tick(t, w, 0, resolve)
		require.True(t, slices.Equal(slowCommands(w), resolve.list.appendShown(nil)), "seed %d", seed)
	}
}
