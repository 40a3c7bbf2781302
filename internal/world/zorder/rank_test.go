package zorder

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

func TestRanksFollowTheSortedHandles(t *testing.T) {
	const span = 8 * stretchBlocks * blockSize
	random, world, workers := rand.New(rand.NewPCG(1, 1)), arche.NewWorld(), pool.New(3)
	index, objects := new(Index), map[components.Handle]arche.Entity{}
	index.Attach(&world)
	for round := range 30 {
		lowest := random.IntN(span)
		for range 1 + random.IntN(5000) {
			h := components.Handle(lowest + random.IntN(span-lowest) - span/2)
			if _, exists := objects[h]; exists {
				index.Delete(h)
				delete(objects, h)
			} else {
				objects[h] = world.NewEntity(index.rankID)
				index.Put(h, objects[h])
			}
		}
		index.Renumber(workers)
		for want, h := range slices.Sorted(maps.Keys(objects)) {
			if got := *(*Rank)(world.Get(objects[h], index.rankID)); got != Rank(want) {
				require.Equal(t, Rank(want), got, "round %d, handle %d", round, h)
			}
		}
	}
	require.Greater(t, len(index.blocks), 2*stretchBlocks)
}
