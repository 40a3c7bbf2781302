// Package zorder keeps a world's objects sorted by handle.
package zorder

import (
	"iter"
	"math"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

// blockSize bounds what one insertion moves. A flat sorted slice would move
// megabytes for each of a million shuffled handles.
const blockSize = 256

// block is a sorted, non-empty run of objects.
type block struct {
	n        int
	handles  [blockSize]components.Handle
	entities [blockSize]arche.Entity
}

// Index maps handles to entities, in order. The zero value is empty.
type Index struct {
	blocks []*block
	firsts []components.Handle // the lowest handle that belongs in each block
	spare  []*block
	count  int
	world  *arche.World
	rankID arche.ID

	// Scripts edit one object several times in a row, or one after another.
	lastBlock, lastAt int

	disturbed bool // objects came or went, the lowest of them at handle lowest
	lowest    components.Handle
	stretches []stretch
	job       pool.Job // renumberStretch, bound once
}

// Len returns the number of objects.
func (x *Index) Len() int { return x.count }

// search returns the place at which h is or would be. There must be a block.
func (x *Index) search(h components.Handle) (b, at int, found bool) {
	b = x.lastBlock
	if b >= len(x.blocks) || h < x.firsts[b] || b+1 < len(x.blocks) && h >= x.firsts[b+1] {
		b = countBelow(x.firsts[1:], int64(h)+1)
	}
	handles := x.blocks[b].handles[:x.blocks[b].n]
	at = x.lastAt
	switch {
	case at < len(handles) && handles[at] == h:
	case h > handles[len(handles)-1]:
		at = len(handles)
	default:
		at = countBelow(handles, int64(h))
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

// Find returns the entity that has handle h.
func (x *Index) Find(h components.Handle) (arche.Entity, bool) {
	if x.count > 0 {
		if b, at, found := x.search(h); found {
			return x.blocks[b].entities[at], true
		}
	}
	return arche.Entity{}, false
}

// Put gives handle h to an entity, in place of any other.
func (x *Index) Put(h components.Handle, e arche.Entity) {
	x.disturb(h)
	b, at, found := 0, 0, false
	if x.count == 0 {
		x.addBlock(0, math.MinInt32)
	} else if b, at, found = x.search(h); found {
		x.blocks[b].entities[at] = e
		return
	}
	if x.blocks[b].n == blockSize {
		b, at = x.split(b, at, h)
	}
	k := x.blocks[b]
	copy(k.handles[at+1:k.n+1], k.handles[at:k.n])
	copy(k.entities[at+1:k.n+1], k.entities[at:k.n])
	k.handles[at], k.entities[at] = h, e
	k.n++
	x.count++
	x.lastBlock, x.lastAt = b, at
}

// split makes room for h in a full block, and returns its new place.
func (x *Index) split(b, at int, h components.Handle) (int, int) {
	if at == blockSize && b == len(x.blocks)-1 {
		x.addBlock(b+1, h) // ascending handles leave full blocks behind
		return b + 1, 0
	}
	const half = blockSize / 2
	lower := x.blocks[b]
	upper := x.addBlock(b+1, lower.handles[half])
	copy(upper.handles[:], lower.handles[half:])
	copy(upper.entities[:], lower.entities[half:])
	lower.n, upper.n = half, half
	if at > half {
		return b + 1, at - half
	}
	return b, at
}

func (x *Index) addBlock(b int, first components.Handle) *block {
	if len(x.spare) == 0 {
		x.spare = append(x.spare, new(block))
	}
	k := x.spare[len(x.spare)-1]
	x.spare = x.spare[:len(x.spare)-1]
	x.blocks, x.firsts = slices.Insert(x.blocks, b, k), slices.Insert(x.firsts, b, first)
	return k
}

// Delete forgets handle h, if it is known.
func (x *Index) Delete(h components.Handle) {
	if _, found := x.Find(h); !found {
		return
	}
	x.disturb(h)
	b, at := x.lastBlock, x.lastAt
	k := x.blocks[b]
	copy(k.handles[at:], k.handles[at+1:k.n])
	copy(k.entities[at:], k.entities[at+1:k.n])
	x.count--
	k.n--
	if k.n > 0 {
		return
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
	return k.handles[k.n-1], true
}

// From yields the objects from handle first upward. Objects may come and go
// meanwhile: it goes on from the next higher handle.
func (x *Index) From(first components.Handle) iter.Seq2[components.Handle, arche.Entity] {
	return func(yield func(components.Handle, arche.Entity) bool) {
		for h := first; x.count > 0; h++ {
			b, at, _ := x.search(h)
			if at == x.blocks[b].n {
				b, at = b+1, 0
			}
			if b == len(x.blocks) {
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

// Clear forgets every handle.
func (x *Index) Clear() {
	x.disturb(math.MinInt32)
	for _, k := range x.blocks {
		k.n = 0
	}
	x.spare = append(x.spare, x.blocks...)
	x.blocks, x.firsts, x.count = x.blocks[:0], x.firsts[:0], 0
}
