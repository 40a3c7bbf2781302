package place

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// findPalettePicture sets the picture of a map that has a palette, which is only the size of a cell.
func findPalettePicture(p *Picture, m *components.TileMap, shown *components.Surface) {
	w, h := sideOr(m.Grid.W, shown.Source.W), sideOr(m.Grid.H, shown.Source.H)
	if *p = (Picture{}); !shown.Blank && w > 0 && h > 0 {
		p.W, p.H, p.WholeW, p.WholeH = w, h, w, h
	}
}

func sideOr(side, otherwise int32) int32 {
	if side > 0 {
		return side
	}
	return otherwise
}

// grid returns that of a map's sprite, which is not empty.
func (s *Sprite) grid() Grid {
	g := s.tiles.Grid
	g.W, g.H = sideOr(g.W, s.W), sideOr(g.H, s.H)
	return NewGrid(g, image.Pt(s.tiles.Columns, s.tiles.Rows()))
}

// overhang returns how far a map's tiles may reach past each side of their cells' boxes.
func (s *Sprite) overhang(g *Grid) Area {
	reach := Area{Y0: -float64(s.H), X1: float64(s.W)}
	if len(s.tiles.Palette) > 0 {
		reach = reachOf(s.tiles.Palette)
	}
	return Area{-reach.X0, max(-reach.Y0-float64(g.H), 0), max(reach.X1-float64(g.W), 0), reach.Y1}
}

// mapArea returns the area around the tiles of a map, in its own pixels.
func (s *Sprite) mapArea() Area {
	g := s.grid()
	w, h := g.Size()
	if w == 0 {
		return Area{}
	}
	over := s.overhang(&g)
	a := Area{-over.X0, -over.Y0, w + over.X1, h + over.Y1}
	slanted := g.Kind == components.GridIsometric
	if g.RepeatX || g.RepeatY && slanted {
		a.X0, a.X1 = -farthest, farthest
	}
	if g.RepeatY || g.RepeatX && slanted {
		a.Y0, a.Y1 = -farthest, farthest
	}
	return a
}

// sheetCell returns the part of a sheet that a tile shows, in a map without a palette.
func (s *Sprite) sheetCell(t components.Tile, perRow, rows int32) (_ components.Rect, found bool) {
	n := int32(t) - 1
	if n < 0 || n >= perRow*rows {
		return components.Rect{}, false
	}
	return components.Rect{X: s.X + n%perRow*s.W, Y: s.Y + n/perRow*s.H, W: s.W, H: s.H}, true
}

func (v *Scene) eachTile(s *Sprite, within image.Rectangle, cutting *Cutting, yield func(Sprite) bool) {
	g, sheet := s.grid(), v.sheetOf(&s.Picture)
	perRow, sheetRows := (int32(sheet.X)-s.X)/s.W, (int32(sheet.Y)-s.Y)/s.H
	yieldTile := func(cell image.Point, clip image.Rectangle) bool {
		stored := g.wrap(cell)
		at := stored.Y*g.Cells.X + stored.X
		cutting.note(at)
		t := s.tiles.Tiles[at]
		if t == 0 {
			return true
		}
		var piece Sprite
		foot, shows := g.Corner(cell), false
		if foot.Y += float64(g.H); len(s.tiles.Palette) > 0 {
			shows = v.findLookPiece(&piece, s, t, foot, cutting)
		} else if part, found := s.sheetCell(t, perRow, sheetRows); found {
			piece, shows = s.piece(part, foot.X, foot.Y-float64(s.H)), true
		}
		piece.Clip = clip
		return !shows || yield(piece)
	}

	back := s.At.inverse()
	if math.Abs(s.At.determinant())*float64(g.W)*float64(g.H) >= 1 {
		const rounding = 1.0 / 1024
		a, over := back.around(centresOf(within)), s.overhang(&g)
		a = Area{a.X0 - over.X1 - rounding, a.Y0 - over.Y1 - rounding, a.X1 + over.X0 + rounding, a.Y1 + over.Y0 + rounding}
		g.eachNear(a, func(cell image.Point) bool { return yieldTile(cell, s.Clip) })
		return
	}
	// Tiles outnumber pixels, so each pixel looks for its own.
	within = within.Intersect(s.Bounds())
	if g.RepeatX || g.RepeatY {
		within = within.Intersect(image.Rect(0, 0, mostRepeated, mostRepeated))
	}
	for at := range pointsIn(within) {
		var p Point
		p.X, p.Y = back.point(float64(at.X)+centre, float64(at.Y)+centre)
		if cell := g.CellAt(p); !g.existing(pixelAt(cell)).Empty() && !yieldTile(cell, pixelAt(at)) {
			return
		}
	}
}

// findLookPiece sets the piece for a tile of a palette that stands on a point of its map, if it shows anything.
func (v *Scene) findLookPiece(piece, s *Sprite, t components.Tile, foot Point, cutting *Cutting) bool {
	look, holds := lookAt(s.tiles.Palette, t, v.world.Clock.Now)
	cutting.shorten(holds)
	if look == nil || !look.Slot.Valid() || !fits(look.Source, v.world.Surfaces.Size(look.Slot)) {
		return false
	}
	own := standing(look)
	*piece = s.piece(look.Source, foot.X+own.X, foot.Y+own.Y)
	piece.Source, piece.Flipped = raster.Source(look.Slot), s.Flipped || own.UX < 0 || own.VY < 0
	if !own.OnlyShifts() {
		piece.At.UX, piece.At.UY = s.At.step(own.UX, own.UY)
		piece.At.VX, piece.At.VY = s.At.step(own.VX, own.VY)
	}
	return true
}
