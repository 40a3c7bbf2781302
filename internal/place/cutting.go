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
	from       cuttingFrom
	hasPalette bool

	// Tiles can change without a record, so it has a copy of those that were read.
	tiles []components.Tile
	runs  []tileRun
	read  []components.Tile
	holds period // before a tile shows its next frame
}

type cuttingFrom struct {
	sprite         Sprite // without its pointers
	panel          components.Panel
	content        label.Content // of the label that it shows
	columns, tiles int
	grid           components.Grid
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
		from.grid = s.tiles.Grid
	}
	same, c.from = c.from == from, from
	// Comparing a palette could take longer than cutting anew.
	hadPalette := c.hasPalette
	c.hasPalette = s.tiles != nil && len(s.tiles.Palette) > 0
	return same && !hadPalette && !c.hasPalette && c.HasSameTiles(v.world.Clock.Now)
}

// ShowsLabel reports whether the pieces were made from one.
func (c *Cutting) ShowsLabel() bool { return c.from.sprite.Label != 0 }

// HasSameTiles reports whether those that were last read are as they were, and look so at some time.
func (c *Cutting) HasSameTiles(now components.Millis) bool {
	if !c.holds.has(now) {
		return false
	}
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
	c.runs, c.read, c.holds = c.runs[:0], c.read[:0], always
	v.eachPiece(s, c.from.within, c, yield)
}

// note copies one of the tiles. A nil cutting keeps nothing.
func (c *Cutting) note(at int) {
	if c == nil {
		return
	}
	if last := len(c.runs) - 1; last >= 0 && c.runs[last].first+c.runs[last].count == at {
		c.runs[last].count++
	} else {
		c.runs = append(c.runs, tileRun{at, 1})
	}
	c.read = append(c.read, c.tiles[at])
}

// shorten notes for how long one tile's look holds.
func (c *Cutting) shorten(holds period) {
	if c != nil {
		c.holds = period{max(c.holds.from, holds.from), min(c.holds.last, holds.last)}
	}
}
