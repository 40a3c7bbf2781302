// Package zorder keeps a world's objects sorted by handle.
package zorder

import (
	"iter"
	"math"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// blockSize bounds what one insertion moves. A flat sorted slice would move
// megabytes for each of a million shuffled handles.
const blockSize = 256

// block is a sorted run of objects, at least one of which lives.
//
// An erased object leaves a gap, which keeps its handle and has the zero entity,
// so that no other object's rank changes.
type block struct {
	n, live  int
	base     Rank // of its first place
	handles  [blockSize]components.Handle
	entities [blockSize]arche.Entity
}

// Index maps handles to entities, in order. The zero value is empty.
type Index struct {
	blocks []*block
	firsts []components.Handle // the lowest handle that belongs in each block
	spare  []*block
	count  int

	// Scripts edit one object several times in a row, or one after another.
	lastBlock, lastAt int

	ranking
}

// Len returns the number of objects.
func (x *Index) Len() int { return x.count }

// search returns the place at which h or its gap is, or would be. There must be a block.
func (x *Index) search(h components.Handle) (b, at int, found bool) {
	b = x.lastBlock
	if b >= len(x.blocks) || h < x.firsts[b] || b+1 < len(x.blocks) && h >= x.firsts[b+1] {
		b = countBelow(x.firsts[1:], int64(h)+1)
	}
	handles := x.blocks[b].handles[:x.blocks[b].n]
	at = x.lastAt
	switch {
	case at < len(handles) && handles[at] == h:
	case b == len(x.blocks)-1 && h > handles[len(handles)-1]:
		at = len(handles)
	default:
		at = countBelowInBlock(handles, int64(h))
	}
	x.lastBlock, x.lastAt = b, at
	return b, at, at < len(handles) && handles[at] == h
}

// countBelow is a binary search without the branch that shuffled handles
// would mispredict at every step.
func countBelow(sorted []components.Handle, limit int64) int {
	below := 0
	for n := len(sorted); n > 0; n /= 2 {
		isBelow := (int64(sorted[below+n/2]) - limit) >> 63
		below += (n + 1) / 2 & int(isBelow)
	}
	return below
}

// countBelowInBlock first looks at one handle of each cache line. Those loads
// overlap, where a binary search would wait for each line in turn.
func countBelowInBlock(sorted []components.Handle, limit int64) int {
	const perLine = 16
	below := 0
	for last := perLine - 1; last < len(sorted); last += perLine {
		below += perLine & int((int64(sorted[last])-limit)>>63)
	}
	return below + countBelow(sorted[below:min(below+perLine, len(sorted))], limit)
}

// Find returns the entity that has handle h.
func (x *Index) Find(h components.Handle) (arche.Entity, bool) {
	if x.count == 0 {
		return arche.Entity{}, false
	}
	b, at, found := x.search(h)
	return x.blocks[b].entity(at, found)
}

// FindShared is Find for several goroutines at once, and a little slower.
func (x *Index) FindShared(h components.Handle) (arche.Entity, bool) {
	if x.count == 0 {
		return arche.Entity{}, false
	}
	k := x.blocks[countBelow(x.firsts[1:], int64(h)+1)]
	at := countBelow(k.handles[:k.n], int64(h))
	return k.entity(at, at < k.n && k.handles[at] == h)
}

func (k *block) entity(at int, found bool) (arche.Entity, bool) {
	if !found {
		return arche.Entity{}, false
	}
	return k.entities[at], !k.entities[at].IsZero()
}

func (k *block) isGap(at int) bool { return at >= 0 && at < k.n && k.entities[at].IsZero() }

// Put gives a handle that is free to an entity, which must have a [Rank].
func (x *Index) Put(h components.Handle, e arche.Entity) {
	b, at, found := 0, 0, false
	if x.count == 0 {
		x.addBlock(0, math.MinInt32)
	} else {
		b, at, found = x.search(h)
	}
	switch k := x.blocks[b]; {
	case !found && k.isGap(at-1):
		at--
		x.fillGap(k, at, h, e)
	case k.isGap(at):
		x.fillGap(k, at, h, e)
	default:
		b, at = x.insert(b, at, h, e)
	}
	x.blocks[b].live++
	x.count++
	x.arrivals.lower(h)
	x.lastBlock, x.lastAt = b, at
}

func (x *Index) fillGap(k *block, at int, h components.Handle, e arche.Entity) {
	if x.stale.reaches(k.handles[at]) {
		x.stale.lower(h)
	}
	k.handles[at], k.entities[at] = h, e
	x.setRank(e, k.base+Rank(at))
}

// insert moves the later objects of a block up, and returns the place that it took.
func (x *Index) insert(b, at int, h components.Handle, e arche.Entity) (int, int) {
	x.stale.lower(h)
	if x.blocks[b].n == blockSize {
		b, at = x.split(b, at, h)
	}
	k := x.blocks[b]
	if at < k.n {
		copy(k.handles[at+1:k.n+1], k.handles[at:k.n])
		copy(k.entities[at+1:k.n+1], k.entities[at:k.n])
	}
	k.handles[at], k.entities[at] = h, e
	k.n++
	return b, at
}

// split makes room for h in a full block, and returns its new place.
func (x *Index) split(b, at int, h components.Handle) (int, int) {
	lower := x.blocks[b]
	if lower.live < blockSize {
		x.stale.lower(lower.handles[0])
		lower.closeGaps(0)
		return b, countBelow(lower.handles[:lower.n], int64(h))
	}
	if at == blockSize && b == len(x.blocks)-1 {
		x.addBlock(b+1, h) // ascending handles leave full blocks behind
		return b + 1, 0
	}
	const half = blockSize / 2
	upper := x.addBlock(b+1, lower.handles[half])
	copy(upper.handles[:], lower.handles[half:])
	copy(upper.entities[:], lower.entities[half:])
	lower.n, lower.live = half, half
	upper.n, upper.live, upper.base = half, half, lower.base+half
	if at > half {
		return b + 1, at - half
	}
	return b, at
}

// closeGaps does so from a place on.
func (k *block) closeGaps(from int) {
	if k.live == k.n {
		return
	}
	n := from
	for at := from; at < k.n; at++ {
		if !k.isGap(at) {
			k.handles[n], k.entities[n] = k.handles[at], k.entities[at]
			n++
		}
	}
	k.n = n
}

func (x *Index) addBlock(b int, first components.Handle) *block {
	if len(x.spare) == 0 {
		x.spare = append(x.spare, new(block))
	}
	k := x.spare[len(x.spare)-1]
	k.n, k.live = 0, 0
	x.spare = x.spare[:len(x.spare)-1]
	x.blocks, x.firsts = slices.Insert(x.blocks, b, k), slices.Insert(x.firsts, b, first)
	return k
}

// Delete forgets handle h, if it is known.
func (x *Index) Delete(h components.Handle) {
	if _, found := x.Find(h); !found {
		return
	}
	b, at := x.lastBlock, x.lastAt
	k := x.blocks[b]
	k.entities[at] = arche.Entity{}
	k.live--
	x.count--
	x.vacate(h, k.base+Rank(at))
	if k.live > 0 {
		return
	}
	if x.stale.reaches(k.handles[k.n-1]) {
		x.stale.lower(x.firsts[b])
	}
	x.spare = append(x.spare, k)
	x.blocks, x.firsts = slices.Delete(x.blocks, b, b+1), slices.Delete(x.firsts, b, b+1)
	if x.count > 0 {
		x.firsts[0] = math.MinInt32
	}
}

// Next returns the lowest handle that is not below h.
func (x *Index) Next(h components.Handle) (components.Handle, bool) {
	for next := range x.From(h) {
		return next, true
	}
	return 0, false
}

// Last returns the highest handle.
func (x *Index) Last() (components.Handle, bool) {
	if x.count == 0 {
		return 0, false
	}
	k := x.blocks[len(x.blocks)-1]
	at := k.n - 1
	for k.isGap(at) {
		at--
	}
	return k.handles[at], true
}

// From yields the objects from handle first upward. Objects may come and go
// meanwhile: it goes on from the next higher handle.
func (x *Index) From(first components.Handle) iter.Seq2[components.Handle, arche.Entity] {
	return func(yield func(components.Handle, arche.Entity) bool) {
		for h := first; x.count > 0; h++ {
			b, at, found := x.seek(h)
			if !found {
				return
			}
			h = x.blocks[b].handles[at]
			if !yield(h, x.blocks[b].entities[at]) || h == math.MaxInt32 {
				return
			}
			x.lastAt = at + 1
		}
	}
}

// seek returns the place of the first object that is not below h.
func (x *Index) seek(h components.Handle) (b, at int, found bool) {
	for b, at, _ = x.search(h); b < len(x.blocks); b, at = b+1, 0 {
		k := x.blocks[b]
		for k.isGap(at) {
			at++
		}
		if at < k.n {
			return b, at, true
		}
	}
	return 0, 0, false
}

// Count returns how many objects there are from handle first up to end.
func (x *Index) Count(first components.Handle, end int64) (count int) {
	if x.count == 0 {
		return 0
	}
	for b, from, _ := x.search(first); b < len(x.blocks) && int64(x.firsts[b]) < end; b, from = b+1, 0 {
		k := x.blocks[b]
		if from == 0 && int64(k.handles[k.n-1]) < end {
			count += k.live
			continue
		}
		for at := from; at < k.n && int64(k.handles[at]) < end; at++ {
			if !k.isGap(at) {
				count++
			}
		}
	}
	return count
}

// Clear forgets every handle.
func (x *Index) Clear() {
	x.stale.lower(math.MinInt32)
	x.spare = append(x.spare, x.blocks...)
	x.blocks, x.firsts, x.count = x.blocks[:0], x.firsts[:0], 0
}
