package systems

import (
	"cmp"
	"image"
	"sort"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// composite is a tile map or a panel. Its own command is empty, and those of its
// pieces come after all objects' in the list.
type composite struct {
	handle  components.Handle
	rank    int
	from    int              // where its pieces are in the list
	pieces  []raster.Command // a copy of those
	cutting place.Cutting
	touched bool // the object or an ancestor may have changed
}

func (c *composite) to() int { return c.from + len(c.pieces) }

// composites are all of them, in handle order.
type composites struct {
	all, spare []composite
	version    uint64 // of the world's selection
	renumbered bool   // any of them may have been, since the last refresh
	copyClear  bool
}

// firstFrom returns the index of the first one that is not below a rank.
func (c *composites) firstFrom(rank int) int {
	return sort.Search(len(c.all), func(i int) bool { return c.all[i].rank >= rank })
}

// indexOf returns that of the one with a rank, or -1.
func (c *composites) indexOf(rank int) int {
	if i := c.firstFrom(rank); i < len(c.all) && c.all[i].rank == rank {
		return i
	}
	return -1
}

// touchComposite notes that one may have changed, and perhaps passed another object.
func (l *drawList) touchComposite(h components.Handle, mayPass bool) {
	all := l.composites.all
	if i, found := sort.Find(len(all), func(i int) int { return cmp.Compare(h, all[i].handle) }); found {
		if all[i].touched = true; mayPass {
			l.damagePieces(all[i].pieces)
		}
	}
}

// refreshComposites makes anew the pieces of those that have changed, and keeps the rest.
func (l *drawList) refreshComposites() {
	list := &l.composites
	if version := l.core.Composites.Version(); version != list.version || list.renumbered {
		list.version, list.renumbered = version, false
		l.listComposites()
	}
	anew := l.scan == scanAll || list.copyClear != l.core.Stage.CopyClear
	list.copyClear = l.core.Stage.CopyClear
	next := l.ranks
	var s place.Sprite
	for i := range list.all {
		c := &list.all[i]
		touched := c.touched || l.core.Changes.Relabelled && c.cutting.ShowsLabel()
		same := !anew && !touched && l.scan == scanNothing && c.cutting.HasSameTiles(l.core.Clock.Now)
		if !same {
			s, _ = l.SpriteOf(c.handle)
			same = c.cutting.Update(&l.Scene, &s, image.Rectangle{Max: l.reach}) && !anew
		}
		if !same {
			l.cutUp(c, &s, next)
		} else if c.from != next {
			l.movePieces(c, next)
		}
		c.touched, next = false, c.to()
	}
	l.Resize(next)
}

// listComposites finds them and their ranks, and keeps what is known of those that have stayed.
func (l *drawList) listComposites() {
	list := &l.composites
	old, now := list.all, list.spare[:0]
	for h := range l.core.Composites.In(world.AllHandles) {
		for ; len(old) > 0 && old[0].handle < h; old = old[1:] {
			l.damagePieces(old[0].pieces)
		}
		c, rank := composite{handle: h, touched: true}, l.rankOf(int64(h))
		if len(old) > 0 && old[0].handle == h {
			c, old = old[0], old[1:]
		}
		if c.rank != rank {
			c.rank = rank
			l.damagePieces(c.pieces) // it may have passed an object
		}
		now = append(now, c)
	}
	for i := range old {
		l.damagePieces(old[i].pieces)
	}
	l.depths.unsorted = l.depths.unsorted || len(now)+len(list.all) > 0 // the stops name them by index
	clear(list.all)
	list.all, list.spare = now, list.all
}

func (l *drawList) damagePieces(pieces []raster.Command) {
	for i := range pieces {
		l.damage.Add(pieces[i].Box)
	}
}

// cutUp writes a composite's pieces from a place in the list on, and marks the pixels that this changes.
func (l *drawList) cutUp(c *composite, s *place.Sprite, from int) {
	var next int
	l.withWarps(func() {
		next = from
		c.cutting.EachPiece(&l.Scene, s, func(piece place.Sprite) bool {
			if next == len(l.Boxes) {
				l.Resize(next + 1)
			}
			l.write(zorder.Rank(next), &piece)
			next++
			return true
		})
	})
	count := next - from
	c.pieces = append(c.pieces, make([]raster.Command, max(count-len(c.pieces), 0))...)
	for i := range count {
		if before, now := &c.pieces[i], l.Command(from+i); *before != now {
			l.damage.Add(before.Box)
			l.damage.Add(now.Box)
			*before = now
		}
	}
	l.damagePieces(c.pieces[count:])
	c.from, c.pieces = from, c.pieces[:count]
}

func (l *drawList) movePieces(c *composite, from int) {
	c.from = from
	l.Resize(max(c.to(), len(l.Boxes)))
	for i := range c.pieces {
		piece := &c.pieces[i]
		l.Boxes[from+i], l.Paints[from+i] = piece.Box, piece.Paint
		if piece.Paint.Source == raster.Warped {
			l.Warps[from+i] = piece.Warp
		}
	}
}

// eachRun yields the commands of some ranks from back to front, pieces included.
func (l *drawList) eachRun(from, to int, yield func(from, to int)) {
	all := l.composites.all
	for i := l.composites.firstFrom(from); i < len(all); i++ {
		c := &all[i]
		if c.rank >= to {
			break
		}
		if len(c.pieces) > 0 {
			yield(from, c.rank)
			yield(c.from, c.to())
			from = c.rank + 1
		}
	}
	yield(from, to)
}
