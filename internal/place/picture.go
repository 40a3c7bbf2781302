package place

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/label"
	"example.com/maid/internal/world/stage"
)

// Picture is what an object shows.
type Picture struct {
	components.Rect                 // clipped to its slot; zero if nothing is left
	Source          raster.Source   // a slot, White, or for any label the first page
	Label           components.Slot // or 0
	DX, DY          float64         // how far clipping has moved its corner
	WholeW, WholeH  int32           // its size before that
}

// Empty reports whether there is nothing to draw.
func (p *Picture) Empty() bool { return p.W <= 0 }

// IsCell reports whether a surface shows just its source rectangle, of a picture
// of some size. That is the usual case.
func IsCell(shown *components.Surface, size image.Point) bool {
	r := &shown.Source
	small := uint32(r.X|r.Y) < raster.MaxSide && uint32((r.W-1)|(r.H-1)) < raster.MaxSide/2
	return small && int(r.X+r.W) <= size.X && int(r.Y+r.H) <= size.Y && !shown.Blank
}

// FindPicture sets the picture of a visible object.
func (v *Scene) FindPicture(p *Picture, c *Columns, i int) {
	shown := &c.Surfaces[i]
	if c.tileMaps != nil && len(c.tileMaps[i].Palette) > 0 {
		findPalettePicture(p, &c.tileMaps[i], shown)
		return
	}
	size := v.world.Surfaces.Size(shown.Slot)
	if c.HasSheets() || !IsCell(shown, size) {
		v.findAnyPicture(p, c, i, size)
		return
	}
	r := &shown.Source
	p.Rect, p.Source = *r, raster.Source(shown.Slot)
	p.DX, p.DY, p.Label = 0, 0, 0
	p.WholeW, p.WholeH = r.W, r.H
}

func (v *Scene) findAnyPicture(p *Picture, c *Columns, i int, size image.Point) {
	shown, rules := &c.Surfaces[i], &v.world.Rules
	if shown.Blank || c.cells != nil && c.cells[i].Value == -1 {
		*p = Picture{}
		return
	}
	source, part := raster.Source(shown.Slot), shown.Source
	if p.Label = 0; shown.Slot >= label.FirstSlot {
		if l, known := v.world.Labels.Labels[shown.Slot]; known {
			source, size, p.Label = raster.FirstPage, l.Size, shown.Slot
			part.X, part.Y = part.X-int32(l.Corner.X), part.Y-int32(l.Corner.Y)
		}
	}
	if size == (image.Point{}) && p.Label == 0 && rules.Fills && (c.Colored() || v.isWorld && part.W > 0 && part.H > 0) {
		fill := rules.Fill(shown, v.world.Config.Size)
		p.set(raster.White, fill, fill)
		return
	}
	whole := rules.Source(part, size)
	if c.cells != nil {
		whole = whole.Cell(c.cells[i].Sheet, c.cells[i].Value)
	} else if c.loopCells != nil {
		whole = whole.Cell(c.loopCells[i].Sheet, c.loopCells[i].Value)
	}
	p.set(source, whole, whole.Clip(size))
}

// sheetOf returns the size of all that a picture is a part of.
func (v *Scene) sheetOf(p *Picture) image.Point {
	if p.Label != 0 {
		return v.world.Labels.Labels[p.Label].Size
	}
	return v.world.Surfaces.Size(components.Slot(p.Source))
}

func (p *Picture) set(source raster.Source, whole, part stage.Area) {
	p.Source, p.Rect = source, components.Rect{}
	p.DX, p.DY = float64(part.X-whole.X), float64(part.Y-whole.Y)
	p.WholeW, p.WholeH = int32(whole.W), int32(whole.H)
	if !part.Empty() {
		p.Rect = components.Rect{X: int32(part.X), Y: int32(part.Y), W: int32(part.W), H: int32(part.H)}
	}
}
