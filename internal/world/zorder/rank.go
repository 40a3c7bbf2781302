package zorder

import (
	"math"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

// Rank is the component that holds an object's place in handle order. With it,
// objects can be visited as they lie in memory and still be emitted in order.
// Ranks start at 0 and may have gaps, which depend on history and so must never
// show. They are valid from one call of [Index.Renumber] until objects next come.
type Rank int32

// There is at most one gap for so many objects, after renumbering.
const objectsPerGap = 8

// ranking is what an index knows of ranks.
type ranking struct {
	world  *arche.World
	rankID arche.ID
	ranks  int // with the gaps

	// Since the last renumbering.
	stale    floor  // the objects whose ranks are wrong
	arrivals floor  // those that came, and all above them
	vacated  []Rank // below the stale ones

	stretches []stretch
	job       pool.Job // renumberStretch, bound once
}

// floor is all the handles from some lowest on. The zero value is none.
type floor struct {
	lowest components.Handle
	set    bool
}

func (f *floor) reaches(h components.Handle) bool { return f.set && h >= f.lowest }

func (f *floor) lower(h components.Handle) {
	if !f.reaches(h) {
		*f = floor{h, true}
	}
}

// Attach names the world whose entities the index holds.
func (x *Index) Attach(w *arche.World) {
	x.world, x.rankID, x.job = w, arche.ComponentID[Rank](w), x.renumberStretch
}

func (x *Index) setRank(e arche.Entity, rank Rank) {
	if x.world != nil { // an index that is not attached only keeps the order
		*(*Rank)(x.world.GetUnchecked(e, x.rankID)) = rank
	}
}

func (x *Index) vacate(h components.Handle, rank Rank) {
	switch {
	case x.stale.reaches(h):
	case len(x.vacated) > x.count/objectsPerGap:
		x.stale.lower(math.MinInt32)
	default:
		x.vacated = append(x.vacated, rank)
	}
}

// Renumbering says what has become of the ranks since the one before.
type Renumbering struct {
	Ranks   int    // in all, with the gaps
	Vacated []Rank // whose objects went; others may have come, and some may be past Kept

	// The ranks from Kept on were given anew, to the objects from the handle Lowest on.
	Kept   int
	Lowest components.Handle

	// Displaced counts the objects that came or lie above one that did. It is the
	// most that those can have cost, and does not depend on the gaps.
	Displaced int
}

// Renumber brings each object's Rank up to date. Its result holds until objects next go.
func (x *Index) Renumber(workers *pool.Pool) Renumbering {
	r := Renumbering{Vacated: x.vacated, Kept: x.ranks}
	if x.ranks-x.count > x.count/objectsPerGap {
		x.stale.lower(math.MinInt32)
	}
	if x.stale.set {
		r.Kept, r.Lowest = x.renumberStale(workers), x.stale.lowest
	}
	if x.arrivals.set {
		r.Displaced = x.Count(x.arrivals.lowest, math.MaxInt64)
	}
	r.Ranks = x.ranks
	x.stale, x.arrivals, x.vacated = floor{}, floor{}, x.vacated[:0]
	return r
}

// renumberStale returns the first rank that it gives.
func (x *Index) renumberStale(workers *pool.Pool) (kept int) {
	if x.count == 0 {
		x.ranks = 0
		return 0
	}
	first, at, _ := x.search(x.stale.lowest)
	var next Rank
	switch {
	case at > 0:
		next = x.blocks[first].base
	case first > 0:
		next = x.blocks[first-1].base + Rank(x.blocks[first-1].n)
	}
	kept = int(next) + at

	x.joinSparse(first + 1)
	x.stretches = x.stretches[:0]
	for blocks := range slices.Chunk(x.blocks[first:], stretchBlocks) {
		x.stretches = append(x.stretches, stretch{blocks, at})
		for _, k := range blocks {
			k.closeGaps(at)
			k.base = next
			next += Rank(k.n)
			at = 0
		}
	}
	x.ranks = int(next)
	workers.Run(len(x.stretches), x.job)
	return kept
}

// joinSparse joins neighbours that have few objects left, from a block on. Else a world
// in which objects come and go would take ever more blocks, and ever longer to search.
func (x *Index) joinSparse(from int) {
	const most = blockSize * 3 / 4 // which leaves room to insert
	last := from
	if last >= len(x.blocks) {
		return
	}
	for b := from + 1; b < len(x.blocks); b++ {
		lower, k := x.blocks[last], x.blocks[b]
		if lower.live+k.live > most {
			last++
			x.blocks[last], x.firsts[last] = k, x.firsts[b]
			continue
		}
		lower.closeGaps(0)
		k.closeGaps(0)
		copy(lower.handles[lower.n:], k.handles[:k.n])
		copy(lower.entities[lower.n:], k.entities[:k.n])
		lower.n, lower.live = lower.n+k.n, lower.n+k.n
		x.spare = append(x.spare, k)
	}
	x.blocks, x.firsts = x.blocks[:last+1], x.firsts[:last+1]
}

// stretch is the blocks that one task renumbers, from a place in the first.
type stretch struct {
	blocks []*block
	from   int
}

const stretchBlocks = 16

func (x *Index) renumberStretch(_, task int) {
	from := x.stretches[task].from
	for _, k := range x.stretches[task].blocks {
		for at := from; at < k.n; at++ {
			x.setRank(k.entities[at], k.base+Rank(at))
		}
		from = 0
	}
}

// RankOf returns the rank that parts the objects below handle h from the rest.
func (x *Index) RankOf(h int64) Rank {
	if x.count == 0 || h > math.MaxInt32 {
		return Rank(x.ranks)
	}
	b, at, _ := x.search(components.Handle(h))
	return x.blocks[b].base + Rank(at)
}
