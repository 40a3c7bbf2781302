package zorder

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

// The test keeps a list by rank, and changes it only as each renumbering says.
func TestRenumberingsKeepAListInHandleOrder(t *testing.T) {
	const span = 4 * stretchBlocks * blockSize
	random, world, workers := rand.New(rand.NewPCG(1, 1)), arche.NewWorld(), pool.New(3)
	index, objects := new(Index), map[components.Handle]arche.Entity{}
	index.Attach(&world)
	rankOf := func(e arche.Entity) Rank { return *(*Rank)(world.Get(e, index.rankID)) }
	var list, came []arche.Entity
	set := func(h components.Handle, wanted bool) {
		if _, exists := objects[h]; exists && !wanted {
			index.Delete(h)
			delete(objects, h)
		} else if !exists && wanted {
			objects[h] = world.NewEntity(index.rankID)
			index.Put(h, objects[h])
			came = append(came, objects[h])
		}
	}
	for h := range components.Handle(span / 2) {
		set(2*h, true)
	}

	gaps := 0
	for round := range 400 {
		near := random.IntN(span)
		for range random.IntN(5) {
			first, wanted := near+random.IntN(600)-300, random.IntN(2) == 0
			step := 1 - 2*random.IntN(2)
			for i := range random.IntN(1 << random.IntN(11)) {
				set(components.Handle(first+i*step), wanted)
			}
		}
		r := index.Renumber(workers)
		for _, rank := range r.Vacated {
			list[rank] = arche.Entity{}
		}
		list = append(list[:r.Kept], make([]arche.Entity, r.Ranks-r.Kept)...)
		var want []arche.Entity
		handles := slices.Sorted(maps.Keys(objects))
		for _, h := range handles {
			e := objects[h]
			if r.Kept < r.Ranks && h >= r.Lowest || len(came) > 0 && e.ID() >= came[0].ID() {
				list[rankOf(e)] = e
			}
			want = append(want, e)
		}
		came = nil
		gaps += r.Ranks - len(want)
		require.True(t, slices.Equal(want, slices.DeleteFunc(slices.Clone(list), arche.Entity.IsZero)), round)

		below, _ := slices.BinarySearch(handles, components.Handle(near))
		require.Equal(t, below, index.Count(math.MinInt32, int64(near)))
		before := slices.Clone(list[:index.RankOf(int64(near))])
		require.Len(t, slices.DeleteFunc(before, arche.Entity.IsZero), below)
	}
	require.Positive(t, gaps)
	require.Greater(t, len(index.blocks), 2*stretchBlocks)
}
