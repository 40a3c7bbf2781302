package tiled

import (
	"image"
	"math"

	"example.com/maid/components"
)

// gid is a tile as a file numbers it: by an id that goes through all tile sets, and four flags.
type gid uint32

const (
	flippedX gid = 1 << (31 - iota)
	flippedY
	flippedDiagonally // or, among hexagons, turned by 60 degrees
	turned120

	mostPlain = 1<<15 - 1
)

func (g gid) id() int { return int(g & maxID) }

func (g gid) flip() components.Flip { return components.Flip{X: g&flippedX != 0, Y: g&flippedY != 0} }

// number returns the tile of the palette for a cell, and puts it there if it is new.
func (l *loader) number(g gid, in *element, cell image.Point) components.Tile {
	if !l.hexagons {
		g &^= turned120
	}
	switch {
	case g.id() == 0:
		return 0
	case g <= gid(l.plain) && l.palette[g-1].Source.W > 0:
		return components.Tile(g)
	}
	if known, found := l.numbers[g]; found {
		return known
	}
	set, id := setOf(l.sets, g)
	var still components.TileLook
	exists := set != nil
	if exists {
		still, exists = l.still(set, id)
	}
	if !exists {
		in.fail("column %d of row %d has the tile %d, which is in no tile set", cell.X, cell.Y, g.id())
		return 0
	}
	l.listSheet(set, in)
	if g <= gid(l.plain) {
		l.list(components.Tile(g), set, g, still, in)
		return components.Tile(g)
	}
	l.numbers[g] = l.extend(1, in)
	l.list(l.numbers[g], set, g, still, in)
	return l.numbers[g]
}

// listSheet puts all tiles of a set's one picture in the palette, so that a program can place those that the map lacks.
func (l *loader) listSheet(s *tileSet, in *element) {
	if s.listed || s.sheet == nil {
		return
	}
	s.listed = true
	sheet, _ := l.picture(s.sheet)
	for g := gid(s.first); g <= gid(l.plain) && l.fault == nil; g++ {
		owner, id := setOf(l.sets, g)
		still, exists := s.cut(sheet, id)
		if owner != s || !exists {
			return
		}
		l.list(components.Tile(g), s, g, still, in)
	}
}

// extend adds some looks to the palette, and returns the first. After a fault that is 0.
func (l *loader) extend(count int, in *element) components.Tile {
	if len(l.palette)+count > math.MaxUint16 {
		in.fail("the map passes the limit of %d tiles, with each flip and frame as one", math.MaxUint16)
		return 0
	}
	l.palette, l.Tiles = append(l.palette, make([]components.TileLook, count)...), append(l.Tiles, make([]Tile, count)...)
	return components.Tile(len(l.palette) - count + 1)
}

// list gives a tile of the palette its look and its facts, unless it has those.
func (l *loader) list(t components.Tile, s *tileSet, g gid, still components.TileLook, in *element) {
	if l.fault != nil || l.palette[t-1].Source.W > 0 {
		return
	}
	id, look := g.id()-s.first, l.inCell(s, g, still)
	if frames := l.frames(s, id); len(frames) > 0 {
		look.First, look.Frames = l.extend(len(frames), in), uint16(len(frames))
		for i := 0; i < len(frames) && l.fault == nil; i++ {
			l.palette[int(look.First)-1+i] = l.inCell(s, g, frames[i])
		}
	}
	e := s.tiles[id]
	tile := Tile{Set: s.text("name"), ID: id, Class: e.class(), Properties: l.properties(e)}
	for shape := range e.child("objectgroup").each("object") {
		tile.Shapes = append(tile.Shapes, l.describe(shape, nil))
	}
	l.palette[t-1], l.Tiles[t-1] = look, tile
}

// inCell returns a still as a layer shows it.
func (l *loader) inCell(s *tileSet, g gid, look components.TileLook) components.TileLook {
	look.X, look.Y, look.Flip = int16(s.offset.X), int16(s.offset.Y), g.flip()
	if s.toGrid {
		w, h := float64(l.TileSize.X), float64(l.TileSize.Y)
		across, down := s.fit(look.Source, w, h)
		rounded := func(n float64) int16 { return int16(min(max(math.Round(n), math.MinInt16), math.MaxInt16)) }
		look.W, look.H = rounded(across*float64(look.Source.W)), rounded(down*float64(look.Source.H))
		look.X = rounded(float64(across*float64(s.offset.X)) + (w-float64(look.W))/2)
		look.Y = rounded(float64(down*float64(s.offset.Y)) - (h-float64(look.H))/2)
	}
	switch {
	case g&flippedDiagonally == 0:
	case l.hexagons:
		look.Degrees = 60
	default:
		look.Degrees, look.Flip = 90, components.Flip{X: look.Flip.Y, Y: !look.Flip.X}
	}
	if g&turned120 != 0 {
		look.Degrees += 120
	}
	return look
}
