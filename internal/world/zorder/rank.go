package zorder

import (
	"math"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

// Rank is the component that holds an object's place in handle order, from 0.
// With it, objects can be visited as they lie in memory and still be emitted
// in order. It is valid from one call of [Index.Renumber] until objects next
// come or go.
type Rank int32

// Attach names the world whose entities the index holds.
func (x *Index) Attach(w *arche.World) {
	x.world, x.rankID, x.job = w, arche.ComponentID[Rank](w), x.renumberStretch
}

func (x *Index) disturb(h components.Handle) {
	if !x.disturbed || h < x.lowest {
		x.disturbed, x.lowest = true, h
	}
}

// Renumber brings each object's Rank up to date. It returns the lowest handle
// that came or went since the last call, if any did.
func (x *Index) Renumber(workers *pool.Pool) (lowest components.Handle, disturbed bool) {
	if !x.disturbed {
		return 0, false
	}
	x.disturbed = false
	if x.count == 0 {
		return x.lowest, true
	}
	first, at, _ := x.search(x.lowest)
	x.stretches = x.stretches[:0]
	rank := x.RankOf(int64(x.lowest)) - Rank(at)
	for blocks := range slices.Chunk(x.blocks[first:], stretchBlocks) {
		x.stretches = append(x.stretches, stretch{blocks, rank})
		for _, k := range blocks {
			rank += Rank(k.n)
		}
	}
	workers.Run(len(x.stretches), x.job)
	return x.lowest, true
}

// stretch is the blocks that one task renumbers, and the rank that they start at.
type stretch struct {
	blocks []*block
	first  Rank
}

const stretchBlocks = 16

func (x *Index) renumberStretch(_, task int) {
	rank := x.stretches[task].first
	for _, k := range x.stretches[task].blocks {
		for _, e := range k.entities[:k.n] {
			*(*Rank)(x.world.GetUnchecked(e, x.rankID)) = rank
			rank++
		}
	}
}

// RankOf counts the objects whose handles are below h.
func (x *Index) RankOf(h int64) Rank {
	if x.count == 0 || h > math.MaxInt32 {
		return Rank(x.count)
	}
	b, below, _ := x.search(components.Handle(h))
	for _, k := range x.blocks[:b] {
		below += k.n
	}
	return Rank(below)
}
