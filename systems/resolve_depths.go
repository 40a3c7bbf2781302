package systems

import (
	"slices"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

// The list stays in handle order, so that it can be mended object by object. A layer
// that has depths is drawn from sorted copies of its commands, which come after the pieces.

// depths is what a draw list knows of them. In a world that has none, it stays empty.
type depths struct {
	orders  []place.Order // by rank; nil until the first depth is met
	lacking atomic.Bool   // one was met while that was so

	used      [world.LayerCount]atomic.Bool // the layers that may have one
	followers atomic.Bool                   // some child may have its parent's
	unsorted  bool                          // a command, a rank or an order may have changed since the last sort

	layers []sortedLayer
	sorter sorter
}

// sortedLayer is the objects of a layer that some target may show, from back to front.
type sortedLayer struct {
	handles  world.Span
	from, to int // its ranks
	first    int // where the copies start in the list
	entries  []entry
	stops    []stop
}

// stop is an entry whose object is more than its command: it has pieces, or a polygon.
type stop struct {
	at        int
	composite int // its index, or -1
	polygon   int // likewise, among the sorter's
}

// noteOrders writes those of a batch. Without all, it may take it that no object has lost a depth.
func (l *drawList) noteOrders(c *place.Columns, all bool) {
	d := &l.depths
	switch {
	case d.orders == nil:
		if c.HasDepths() {
			raise(&d.lacking)
		}
	case c.Parents != nil:
		var last place.Family
		for i, rank := range c.Ranks {
			d.orders[rank] = l.OrderOf(c, i, &last)
			follows := d.orders[rank].Leader != c.Handles[i]
			if follows {
				raise(&d.followers)
			}
			if follows || c.HasDepths() {
				raise(&d.used[world.LayerNumber(c.Handles[i])])
			}
		}
	case c.HasDepths():
		for i, rank := range c.Ranks {
			d.orders[rank] = c.OwnOrder(i)
			raise(&d.used[world.LayerNumber(c.Handles[i])])
		}
	case all:
		for i, rank := range c.Ranks {
			d.orders[rank] = c.OwnOrder(i)
		}
	}
}

// noteOrder is noteOrders for one object. It reports whether that may now pass another.
func (l *drawList) noteOrder(c *place.Columns) (mayPass bool) {
	d := &l.depths
	if d.orders == nil {
		l.noteOrders(c, true)
		return false
	}
	before := d.orders[c.Ranks[0]]
	l.noteOrders(c, true)
	d.unsorted = d.unsorted || d.used[world.LayerNumber(c.Handles[0])].Load()
	return d.orders[c.Ranks[0]] != before
}

func (d *depths) resize(ranks int) {
	if d.orders != nil {
		d.orders = slices.Grow(d.orders, max(ranks-len(d.orders), 0))[:ranks]
	}
}

// forgetUse precedes a scan of all objects, which finds it anew.
func (d *depths) forgetUse() {
	if d.orders != nil {
		clear(d.used[:])
		d.followers.Store(false)
	}
}

// sortLayers appends the copies to the list, once all other commands are there.
func (l *drawList) sortLayers() {
	d := &l.depths
	if d.lacking.Swap(false) {
		d.orders, d.unsorted = make([]place.Order, l.ranks, l.ranks+1), true
		l.core.Parallel(func(_ int, b world.Batch) {
			var c place.Columns
			l.Read(b, &c)
			l.noteOrders(&c, true)
		})
		l.damage.AddAll()
	}
	if d.orders == nil {
		return
	}
	if !d.unsorted {
		l.keepCopies()
		return
	}
	d.layers, d.unsorted, d.sorter.polygons = d.layers[:0], false, d.sorter.polygons[:0]
	for number := range d.used {
		if d.used[number].Load() {
			d.layers = slices.Grow(d.layers, 1)[:len(d.layers)+1] // with the memory of an earlier one
			l.sortLayer(&d.layers[len(d.layers)-1], world.NumberedLayer(number))
		}
	}
}

// keepCopies takes the copies back into the list. They are still there unless the number of pieces has changed.
func (l *drawList) keepCopies() {
	for i := range l.depths.layers {
		layer, end := &l.depths.layers[i], len(l.Boxes)
		l.Resize(end + len(layer.entries))
		if layer.first != end {
			layer.first = end
			l.copyCommands(layer.entries, end)
		}
	}
}

func (l *drawList) sortLayer(layer *sortedLayer, handles world.Span) {
	s := &l.depths.sorter
	layer.handles, layer.first, layer.stops = handles, len(l.Boxes), layer.stops[:0]
	layer.from, layer.to = l.rankOf(handles.First), l.rankOf(handles.End)
	hasStops := s.gather(l, layer)
	layer.entries = slices.Grow(layer.entries[:0], len(s.gathered))[:len(s.gathered)]
	l.Resize(layer.first + len(layer.entries))
	s.sort(l, layer)
	if !hasStops {
		return
	}
	for at, e := range layer.entries {
		if e.isStop() {
			layer.stops = append(layer.stops, stop{at, l.composites.indexOf(e.rank()), s.polygonAt(e.rank())})
		}
	}
}

func (l *drawList) copyCommands(entries []entry, to int) {
	boxes, paints := l.Boxes, l.Paints
	for i, e := range entries {
		boxes[to+i] = boxes[e.rank()]
		paints[e.rank()].CopyTo(&paints[to+i])
	}
	if l.Warps == nil {
		return
	}
	for i, e := range entries {
		if paints[to+i].Source == raster.Warped {
			l.Warps[to+i] = l.Warps[e.rank()]
		}
	}
}

// eachSortedRun yields the commands of a layer from back to front, pieces included, and each polygon just
// behind its object. With wanted, it leaves out the objects whose ranks that refuses.
func (l *drawList) eachSortedRun(
	layer *sortedLayer, wanted func(rank int) bool, run func(from, to int), polygon func(components.Handle),
) {
	from := 0
	runTo := func(to int) {
		for at := from; wanted != nil && at < to; at++ {
			if !wanted(layer.entries[at].rank()) {
				run(layer.first+from, layer.first+at)
				from = at + 1
			}
		}
		run(layer.first+from, layer.first+to)
		from = to
	}
	for _, s := range layer.stops {
		if wanted != nil && !wanted(layer.entries[s.at].rank()) {
			continue
		}
		runTo(s.at)
		if s.polygon >= 0 {
			polygon(l.depths.sorter.polygons[s.polygon].handle)
		}
		if s.composite >= 0 {
			c := &l.composites.all[s.composite]
			run(c.from, c.to())
		}
	}
	runTo(len(layer.entries))
}
