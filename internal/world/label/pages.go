package label

import (
	"fmt"
	"image"
	"maps"
	"math/bits"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/shape"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/surface"
)

// Pages is the cache of painted labels. A cell never changes while a command shows it, so
// painting damages nothing. The zero value is empty.
type Pages struct {
	pages []page
	cells map[Part]painted

	taken, room int // in texels of cells: those in use, and how many more than leastRoom call for a sweep
	frame       int
	view        image.NRGBA
}

// Part is some texels of the label in a slot.
type Part struct {
	Slot   components.Slot
	Window image.Rectangle
	View   shape.View // in which a shape is painted
}

// Cell is where the corner of a part lies.
type Cell struct {
	Source raster.Source
	At     image.Point
}

type painted struct {
	Cell
	content Content
}

// page is an image that is cut into equal cells.
type page struct {
	image    *raster.Image // nil once it is freed
	cellSize image.Point
	taken    []bool // by cell
	free     int

	painted, paintedBefore int // in which frames
}

const (
	// margin keeps filtering from reaching a neighbour.
	margin = 1
	// MaxWindow is the longest side of a part.
	MaxWindow = raster.MaxSide - 2*margin
	// A page is small, since all of it is studied after each change.
	pageWidth, pageHeight = 512, 256
	leastSide             = 32
	leastRoom             = 4 * pageWidth * pageHeight
)

// cellSizeFor rounds up, so that few sizes serve all labels.
func cellSizeFor(size image.Point) image.Point {
	up := func(side int) int {
		if side > pageWidth {
			return (side + pageHeight - 1) / pageHeight * pageHeight
		}
		return 1 << bits.Len(uint(max(side, leastSide)-1))
	}
	return image.Pt(up(size.X+2*margin), up(size.Y+2*margin))
}

func area(size image.Point) int { return size.X * size.Y }

func (p *page) columns() int { return p.image.W / p.cellSize.X }

func (p *page) cellAt(at image.Point) int { return at.Y/p.cellSize.Y*p.columns() + at.X/p.cellSize.X }

// Find returns where a part of a label is painted, if it is. It is safe for concurrent use.
func (c *Pages) Find(part Part, l *Label) (Cell, bool) {
	known, found := c.cells[part]
	return known.Cell, found && known.content == l.Content()
}

// Paint has a part of a label painted in a free cell.
func (c *Pages) Paint(surfaces *surface.Store, part Part, l *Label, paint func(*image.NRGBA)) (Cell, error) {
	n, err := c.pageFor(surfaces, cellSizeFor(part.Window.Size()))
	if err != nil {
		return Cell{}, err
	}
	p := &c.pages[n]
	cell := slices.Index(p.taken, false)
	c.take(p, cell)
	corner := image.Pt(cell%p.columns()*p.cellSize.X, cell/p.columns()*p.cellSize.Y)
	c.view = image.NRGBA{
		Pix: p.image.Pix[4*(corner.Y*p.image.W+corner.X):], Stride: 4 * p.image.W, Rect: part.Window.Inset(-margin),
	}
	paint(&c.view)
	c.view = image.NRGBA{}
	p.image.Forget()
	if p.painted != c.frame {
		p.painted, p.paintedBefore = c.frame, p.painted
	}

	if c.cells == nil {
		c.cells = map[Part]painted{}
	}
	at := Cell{raster.FirstPage + raster.Source(n), corner.Add(image.Pt(margin, margin))}
	c.cells[part] = painted{at, l.Content()}
	return at, nil
}

func (c *Pages) take(p *page, cell int) {
	if !p.taken[cell] {
		p.taken[cell] = true
		p.free--
		c.taken += area(p.cellSize)
	}
}

// pageFor finds a page with a free cell, or makes one.
func (c *Pages) pageFor(surfaces *surface.Store, cellSize image.Point) (n int, err error) {
	for n := range c.pages {
		if p := &c.pages[n]; p.free > 0 && p.cellSize == cellSize {
			return n, nil
		}
	}
	if n = slices.IndexFunc(c.pages, func(p page) bool { return p.image == nil }); n < 0 {
		n = len(c.pages)
	}
	if n == raster.Pages {
		return 0, fmt.Errorf("the texts and shapes that are seen would pass the limit of %d pages", raster.Pages)
	}
	columns, rows := max(pageWidth/cellSize.X, 1), max(pageHeight/cellSize.Y, 1)
	size := image.Pt(columns*cellSize.X, rows*cellSize.Y)
	if err := surfaces.CheckRoom(size, 4*int64(c.texels())); err != nil {
		return 0, err
	}
	p := page{
		image: raster.NewImage(size.X, size.Y), cellSize: cellSize,
		taken: make([]bool, columns*rows), free: columns * rows, painted: c.frame, paintedBefore: -2,
	}
	c.pages = slices.Replace(c.pages, n, min(n+1, len(c.pages)), p)
	surfaces.Images()[int(raster.FirstPage)+n] = p.image
	return n, nil
}

func (c *Pages) texels() (sum int) {
	for i := range c.pages {
		sum += len(c.pages[i].taken) * area(c.pages[i].cellSize)
	}
	return sum
}

// NeedsSweep reports whether enough has been painted since the last to repay one.
func (c *Pages) NeedsSweep() bool { return c.taken > c.room+leastRoom }

// BeginSweep frees every cell. Call Keep for those that are still shown, and then EndSweep.
func (c *Pages) BeginSweep() {
	c.taken = 0
	for i := range c.pages {
		p := &c.pages[i]
		clear(p.taken)
		p.free = len(p.taken)
	}
}

// Keep takes again the cell that has a texel. A command from before a restore may name none.
func (c *Pages) Keep(source raster.Source, u, v int16) {
	if n := int(source - raster.FirstPage); n < len(c.pages) && c.pages[n].image != nil {
		p := &c.pages[n]
		if cell := p.cellAt(image.Pt(int(u), int(v))); cell < len(p.taken) {
			c.take(p, cell)
		}
	}
}

// EndSweep forgets the other cells. It frees empty pages, but for a few unless it is to be thorough.
func (c *Pages) EndSweep(surfaces *surface.Store, thorough bool) {
	maps.DeleteFunc(c.cells, func(_ Part, cell painted) bool {
		p := &c.pages[cell.Source-raster.FirstPage]
		return !p.taken[p.cellAt(cell.At)]
	})
	c.room = 2 * c.taken
	spare := c.room + 2*leastRoom
	for n := range c.pages {
		p := &c.pages[n]
		if p.free < len(p.taken) {
			continue
		}
		if spare -= len(p.taken) * area(p.cellSize); spare < 0 || thorough {
			*p, surfaces.Images()[int(raster.FirstPage)+n] = page{}, nil
		}
	}
}

// Study prepares the pages for a frame. It passes over those that change in every frame, and waits
// with a large one until it has lasted, since studying it costs as much as drawing it many times.
func (c *Pages) Study() {
	const largeWait = 120 // frames
	for i := range c.pages {
		switch p := &c.pages[i]; {
		case p.image == nil, p.painted == c.frame && p.paintedBefore == c.frame-1:
		case p.image.W <= pageWidth || c.frame-p.painted >= largeWait:
			p.image.Study()
		}
	}
	c.frame++
}
