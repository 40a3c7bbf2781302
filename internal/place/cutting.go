package place

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/world/label"
)

// Cutting is all that the pieces of a composite were made from, by which to tell
// whether they still hold.
type Cutting struct {
	from cuttingFrom

	// Tiles can change without a record, so it has a copy of those that were read.
	tiles []components.Tile
	runs  []tileRun
	read  []components.Tile
}

type cuttingFrom struct {
	sprite         Sprite // without its pointers
	panel          components.Panel
	content        label.Content // of the label that it shows
	columns, tiles int
	isMap          bool
	sheet          image.Point
	within         image.Rectangle
}

// tileRun is some tiles that lie side by side.
type tileRun struct{ first, count int }

// Update says what pieces are now to be made from, and reports whether that is as before.
func (c *Cutting) Update(v *Scene, s *Sprite, within image.Rectangle) (same bool) {
	from := cuttingFrom{sprite: *s, sheet: v.sheetOf(&s.Picture), within: within}
	from.sprite.tiles, from.sprite.panel, c.tiles = nil, nil, nil
	if s.panel != nil {
		from.panel = *s.panel
	}
	if s.Label != 0 {
		shown := v.world.Labels.Labels[s.Label]
		from.content = shown.Content()
	}
	if s.tiles != nil {
		from.isMap, from.columns, from.tiles, c.tiles = true, s.tiles.Columns, len(s.tiles.Tiles), s.tiles.Tiles
	}
	same, c.from = c.from == from, from
	return same && c.HasSameTiles()
}

// ShowsLabel reports whether the pieces were made from one.
func (c *Cutting) ShowsLabel() bool { return c.from.sprite.Label != 0 }

// HasSameTiles reports whether those that were last read are as they were.
func (c *Cutting) HasSameTiles() bool {
	read := c.read
	for _, run := range c.runs {
		if !slices.Equal(c.tiles[run.first:][:run.count], read[:run.count]) {
			return false
		}
		read = read[run.count:]
	}
	return true
}

// EachPiece is [Scene.EachPiece] for the sprite of the last Update.
func (c *Cutting) EachPiece(v *Scene, s *Sprite, yield func(Sprite) bool) {
	c.runs, c.read = c.runs[:0], c.read[:0]
	v.eachPiece(s, c.from.within, c, yield)
}

// note copies a row of the tiles. A nil cutting keeps none.
func (c *Cutting) note(first, count int) {
	if c != nil && count > 0 {
		c.runs, c.read = append(c.runs, tileRun{first, count}), append(c.read, c.tiles[first:][:count]...)
	}
}
