package systems

import (
	"cmp"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// composite is a tile map or a panel. Its own command is empty, and those of its
// pieces come after all objects' in the list.
type composite struct {
	handle   components.Handle
	rank     int
	from, to int
}

// refreshComposites makes all pieces anew, since tiles can change without a record.
func (l *drawList) refreshComposites() {
	l.withWarps(func() {
		l.Resize(l.ranks)
		l.composites = l.composites[:0]
		for h := range l.core.Composites.In(world.AllHandles) {
			l.addComposite(h)
		}
	})

	count := len(l.Boxes) - l.ranks
	l.pieces = append(l.pieces, make([]drawnPiece, max(count-len(l.pieces), 0))...)
	for _, c := range l.composites {
		for i := c.from; i < c.to; i++ {
			l.replacePiece(i-l.ranks, drawnPiece{l.Command(i), c.rank})
		}
	}
	for i := count; i < len(l.pieces); i++ {
		l.replacePiece(i, drawnPiece{})
	}
	l.pieces = l.pieces[:count]
}

// drawnPiece is a piece's command, and the rank at which it is drawn.
type drawnPiece struct {
	raster.Command
	rank int
}

func (l *drawList) replacePiece(i int, now drawnPiece) {
	if before := &l.pieces[i]; *before != now {
		l.damage.Add(before.Box)
		l.damage.Add(now.Box)
		*before = now
	}
}

func (l *drawList) addComposite(h components.Handle) {
	s, _ := l.SpriteOf(h)
	from := len(l.Boxes)
	l.EachPiece(&s, image.Rectangle{Max: l.reach}, func(piece place.Sprite) bool {
		next := len(l.Boxes)
		l.Resize(next + 1)
		l.write(zorder.Rank(next), &piece)
		return true
	})
	l.composites = append(l.composites, composite{h, l.rankOf(int64(h)), from, len(l.Boxes)})
}

// eachRun yields the commands of some ranks from back to front, pieces included.
func (l *drawList) eachRun(from, to int, yield func(from, to int)) {
	first, _ := slices.BinarySearchFunc(l.composites, from, func(c composite, rank int) int {
		return cmp.Compare(c.rank, rank)
	})
	for _, c := range l.composites[first:] {
		if c.rank >= to {
			break
		}
		yield(from, c.rank)
		yield(c.from, c.to)
		from = c.rank + 1
	}
	yield(from, to)
}
