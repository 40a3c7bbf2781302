package systems

import (
	"cmp"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
)

// entry is an object that is being sorted: its key in the high half, and its rank in the low.
type entry uint64

const stopFlag entry = 1 << 31

func entryOf(key uint32, rest entry) entry { return entry(key)<<32 | rest&math.MaxUint32 }

func (e entry) key() uint32  { return uint32(e >> 32) }
func (e entry) rank() int    { return int(e & (stopFlag - 1)) }
func (e entry) isStop() bool { return e&stopFlag != 0 }

// sorter sorts one layer at a time. Each of its tasks takes the entries between two depths, so they share nothing.
type sorter struct {
	gathered []entry // in handle order
	polygons []rankedPolygon
	shares   []share

	list  *drawList
	layer *sortedLayer
	job   pool.Job // sortShare, bound once
}

type rankedPolygon struct {
	rank   int
	handle components.Handle
}

// share is the work of one task.
type share struct {
	least, end     uint64 // of its keys
	entries, spare []entry
}

// gather lists the objects of a layer that a target may show, and reports whether any is a stop.
func (s *sorter) gather(l *drawList, layer *sortedLayer) (hasStops bool) {
	var stops []int
	for _, c := range l.composites.all[l.composites.firstFrom(layer.from):l.composites.firstFrom(layer.to)] {
		stops = append(stops, c.rank)
	}
	for h := range l.core.Polygons.In(layer.handles) {
		s.polygons = append(s.polygons, rankedPolygon{l.rankOf(int64(h)), h})
		stops = append(stops, l.rankOf(int64(h)))
	}
	slices.Sort(stops)
	s.gathered = slices.Grow(s.gathered[:0], layer.to-layer.from)
	from := layer.from
	for _, rank := range slices.Compact(stops) {
		s.gatherShown(l, from, rank)
		s.gathered = append(s.gathered, entryOf(uint32(l.depths.orders[rank].Depth), entry(rank)|stopFlag))
		from = rank + 1
	}
	s.gatherShown(l, from, layer.to)
	return len(stops) > 0
}

func (s *sorter) gatherShown(l *drawList, from, to int) {
	targets, orders := boxOf(l.reach), l.depths.orders[from:to]
	room, n := s.gathered[:cap(s.gathered)], len(s.gathered)
	for i, box := range l.Boxes[from:to] {
		if box.X1 > 0 && box.Y1 > 0 && box.X0 < targets.X1 && box.Y0 < targets.Y1 {
			room[n] = entryOf(uint32(orders[i].Depth), entry(from+i))
			n++
		}
	}
	s.gathered = room[:n]
}

func (s *sorter) polygonAt(rank int) int {
	byRank := func(p rankedPolygon, rank int) int { return cmp.Compare(p.rank, rank) }
	if i, found := slices.BinarySearchFunc(s.polygons, rank, byRank); found {
		return i
	}
	return -1
}

// sort fills the layer's entries with the gathered ones, and the list with their commands.
func (s *sorter) sort(l *drawList, layer *sortedLayer) {
	const leastShare, mostShares, samples = 4096, 8, 127 // each share looks at all entries once
	count := max(min(len(s.gathered)/leastShare, l.core.Config.Workers, mostShares), 1)
	s.shares = slices.Grow(s.shares[:0], count)[:count]
	s.shares[0].least, s.shares[count-1].end = 0, math.MaxUint32+1
	if count > 1 {
		var keys [samples]uint32
		for i := range keys {
			keys[i] = s.gathered[i*len(s.gathered)/samples].key()
		}
		slices.Sort(keys[:])
		for i := 1; i < count; i++ {
			s.shares[i].least = uint64(keys[i*samples/count])
			s.shares[i-1].end = s.shares[i].least
		}
	}
	if s.list, s.layer = l, layer; s.job == nil {
		s.job = s.sortShare
	}
	l.core.Workers.Run(count, s.job)
}

func (s *sorter) sortShare(_, task int) {
	own, d := &s.shares[task], &s.list.depths
	behind := own.take(s.gathered)
	if d.followers.Load() {
		own.rekey(func(rank int) uint32 { return uint32(d.orders[rank].Leader) ^ 1<<31 })
		own.sort()
		own.rekey(func(rank int) uint32 { return uint32(d.orders[rank].Depth) })
	}
	own.sort()
	copy(s.layer.entries[behind:], own.entries)
	s.list.copyCommands(own.entries, s.layer.first+behind)
}

// take picks the share's entries out of all, and counts those that lie behind them. It does not branch, since
// no guess would be right.
func (s *share) take(all []entry) (behind int) {
	room, n := slices.Grow(s.entries[:0], len(all)+1)[:len(all)+1], 0
	least, end := s.least, s.end
	for _, e := range all {
		key := uint64(e.key())
		below := int((key - least) >> 63)
		room[n] = e
		n += int((key-end)>>63) - below
		behind += below
	}
	s.entries = room[:n]
	return behind
}

func (s *share) rekey(key func(rank int) uint32) {
	for i, e := range s.entries {
		s.entries[i] = entryOf(key(e.rank()), e)
	}
}

// sort orders the entries by their keys, and keeps the order of equal ones. It is a radix sort, which takes
// a sixth of the time of slices.Sort for 50,000.
func (s *share) sort() {
	const few, bits, digits = 128, 11, 1 << 11
	if len(s.entries) <= few {
		slices.SortStableFunc(s.entries, func(a, b entry) int { return cmp.Compare(a.key(), b.key()) })
		return
	}
	var counts [3][digits]uint32
	for _, e := range s.entries {
		counts[0][e>>32%digits]++
		counts[1][e>>(32+bits)%digits]++
		counts[2][e>>(32+2*bits)%digits]++
	}
	s.spare = slices.Grow(s.spare[:0], len(s.entries))[:len(s.entries)]
	for pass := range counts {
		shift, next, to := (32+bits*pass)%64, &counts[pass], s.spare
		if int(next[s.entries[0]>>shift%digits]) == len(to) {
			continue // all have this digit
		}
		var sum uint32
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		for _, e := range s.entries {
			at := &next[e>>(uint(shift)%64)%digits]
			to[*at] = e
			*at++
		}
		s.entries, s.spare = to, s.entries
	}
}
