package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// tileSet is one picture that is cut into tiles, or a collection of pictures. None is loaded until it is used.
type tileSet struct {
	*element
	first int              // the map's number for its tile 0
	tiles map[int]*element // those that it says something of, by id
	sheet *element         // nil in a collection

	size, offset    image.Point
	margin, spacing int
	toGrid          bool // layers draw its tiles at the size of a cell
	keepsShape      bool // a tile that is drawn at another size is not stretched
	alignment       string

	listed bool // the palette has all of its sheet
}

const maxID = 1<<28 - 1

func (l *loader) readTileSets(of *element) {
	for e := range of.each("tileset") {
		if strings.HasPrefix(e.text("source"), ":/") { // the editor's own, for the rules of automapping
			continue
		}
		if set := l.readTileSet(e); set != nil {
			l.sets = append(l.sets, set)
		}
	}
	slices.SortStableFunc(l.sets, func(a, b *tileSet) int { return cmp.Compare(a.first, b.first) })
	if len(l.sets) > 0 {
		last := l.sets[len(l.sets)-1]
		l.plain = min(last.first-1+last.claimed(), mostPlain)
		l.palette, l.Tiles = make([]components.TileLook, l.plain), make([]Tile, l.plain)
	}
}

// readTileSet gives nil after a fault.
func (l *loader) readTileSet(e *element) *tileSet {
	first := e.whole("firstgid", 1, 1, maxID)
	if e.has("source") {
		e = l.follow(e, "source", "tileset")
	}
	if e == nil || !l.spend(e, len(e.children)) {
		return nil
	}
	offset := e.child("tileoffset")
	s := &tileSet{
		element: e, first: first, tiles: map[int]*element{}, sheet: e.child("image"),
		offset: image.Pt(offset.whole("x", 0, -raster.MaxSide, raster.MaxSide), offset.whole("y", 0, -raster.MaxSide, raster.MaxSide)),
		margin: e.whole("margin", 0, 0, raster.MaxSide), spacing: e.whole("spacing", 0, 0, raster.MaxSide),
		toGrid:     e.oneOf("tilerendersize", "tile", "grid") == "grid",
		keepsShape: e.oneOf("fillmode", "stretch", "preserve-aspect-fit") != "stretch",
		alignment: e.oneOf("objectalignment", "unspecified",
			"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"),
	}
	if s.sheet != nil {
		s.size = image.Pt(e.needed("tilewidth", 1, raster.MaxSide), e.needed("tileheight", 1, raster.MaxSide))
	}
	for tile := range e.each("tile") {
		s.tiles[tile.needed("id", 0, maxID)] = tile
	}
	return s
}

// claimed returns how many ids the set says that it has.
func (s *tileSet) claimed() (count int) {
	if s.sheet != nil {
		cells := s.cellsIn(image.Pt(s.sheet.whole("width", 0, 0, maxID), s.sheet.whole("height", 0, 0, maxID)))
		return max(min(cells.X, mostPlain)*min(cells.Y, mostPlain), s.whole("tilecount", 0, 0, maxID))
	}
	for id := range s.tiles {
		count = max(count, id+1)
	}
	return count
}

// cellsIn returns the columns and rows that a sheet of some size has. As in the editor, the far margins may be missing.
func (s *tileSet) cellsIn(sheet image.Point) image.Point {
	along := func(side, tile int) int { return max(side-s.margin+s.spacing, 0) / (tile + s.spacing) }
	return image.Pt(along(sheet.X, s.size.X), along(sheet.Y, s.size.Y))
}

// setOf returns the set that has a tile, or nil, and the tile's id there.
func setOf(sets []*tileSet, g gid) (*tileSet, int) {
	after, _ := slices.BinarySearchFunc(sets, g.id()+1, func(s *tileSet, id int) int { return cmp.Compare(s.first, id) })
	if after == 0 {
		return nil, 0
	}
	return sets[after-1], g.id() - sets[after-1].first
}

// still returns a look that has only the tile's picture, and loads that.
func (l *loader) still(s *tileSet, id int) (_ components.TileLook, exists bool) {
	if s.sheet == nil {
		tile := s.tiles[id]
		picture, has := l.picture(tile.child("image"))
		part := func(name string, usual int) int32 { return int32(tile.whole(name, usual, 0, raster.MaxSide)) }
		source := components.Rect{X: part("x", 0), Y: part("y", 0), W: part("width", picture.size.X), H: part("height", picture.size.Y)}
		return components.TileLook{Slot: picture.slot, Source: source}, has && source.W > 0 && source.H > 0
	}
	picture, _ := l.picture(s.sheet)
	return s.cut(picture, id)
}

func (s *tileSet) cut(sheet loadedPicture, id int) (_ components.TileLook, exists bool) {
	cells := s.cellsIn(sheet.size)
	if id >= cells.X*cells.Y {
		return components.TileLook{}, false
	}
	return components.TileLook{Slot: sheet.slot, Source: components.Rect{
		X: int32(s.margin + id%cells.X*(s.size.X+s.spacing)), Y: int32(s.margin + id/cells.X*(s.size.Y+s.spacing)),
		W: int32(s.size.X), H: int32(s.size.Y),
	}}, true
}

// frames returns the stills of a tile's animation, each with its duration.
func (l *loader) frames(s *tileSet, id int) (frames []components.TileLook) {
	for e := range s.tiles[id].child("animation").each("frame") {
		shown := e.needed("tileid", 0, maxID)
		frame, exists := l.still(s, shown)
		if !exists {
			e.fail("the tile set %q has no tile %d", s.text("name"), shown)
		}
		frame.Duration = components.Millis(e.whole("duration", 0, 0, math.MaxInt32))
		if frames = append(frames, frame); l.spend(e, 1) && len(frames) >= math.MaxUint16 {
			e.fail("the animation passes the limit of %d frames", math.MaxUint16-1)
		}
	}
	return frames
}

// fit returns the factors by which a tile's picture is drawn in a box of some size.
func (s *tileSet) fit(source components.Rect, w, h float64) (across, down float64) {
	across, down = w/float64(source.W), h/float64(source.H)
	if s.keepsShape {
		return min(across, down), min(across, down)
	}
	return across, down
}
