package zorder

import (
	"math"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// Rank is the component that holds an object's place in handle order, from 0.
// With it, objects can be visited as they lie in memory and still be emitted
// in order. It is valid from one call of [Index.Renumber] until objects next
// come or go.
type Rank int32

// Attach names the world whose entities the index holds.
func (x *Index) Attach(w *arche.World) { x.world, x.rankID = w, arche.ComponentID[Rank](w) }

func (x *Index) disturb(h components.Handle) {
	if !x.disturbed || h < x.lowest {
		x.disturbed, x.lowest = true, h
	}
}

// Renumber brings each object's Rank up to date. It returns the lowest handle
// that came or went since the last call, if any did.
func (x *Index) Renumber() (lowest components.Handle, disturbed bool) {
	if !x.disturbed {
		return 0, false
	}
	x.disturbed = false
	rank := x.rankOf(int64(x.lowest))
	for _, e := range x.From(x.lowest) {
		*(*Rank)(x.world.GetUnchecked(e, x.rankID)) = rank
		rank++
	}
	return x.lowest, true
}

// Ranks returns the places of the objects in a range: from up to, but not
// including, to.
func (x *Index) Ranks(r components.Range) (from, to Rank) {
	return x.rankOf(int64(r.First)), x.rankOf(int64(r.First) + int64(max(r.Count, 0)))
}

// rankOf counts the objects whose handles are below h.
func (x *Index) rankOf(h int64) Rank {
	if x.count == 0 || h > math.MaxInt32 {
		return Rank(x.count)
	}
	b, below, _ := x.search(components.Handle(h))
	for _, k := range x.blocks[:b] {
		below += k.n
	}
	return Rank(below)
}
