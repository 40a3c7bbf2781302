package raster

import (
	"iter"
	"math/bits"
	"slices"
)

// A few large pieces, such as figures before a background, are drawn a strip of
// rows at a time. The strip is cut into cells, so that one word has a bit for
// each. A piece is left out of the cells where it is clear or hidden, and only
// copied where it is opaque.
const (
	fewPieces = 32
	stripRows = minStretchRows
	stripCell = cellSide // of which the widest tile has 64
)

// cells has a bit for each cell of a strip, the leftmost in bit 0.
type cells uint64

func cellsBetween(first, end int) cells { return 1<<end - 1<<first }

// runs yields the first cell and the end of each run of set bits.
func (c cells) runs() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for c != 0 {
			past := c + c&-c
			if !yield(bits.TrailingZeros64(uint64(c)), bits.TrailingZeros64(uint64(past))) {
				return
			}
			c &= past
		}
	}
}

// strip is some rows of a tile.
type strip struct{ Box }

// cells returns a run of cells as a box.
func (s strip) cells(first, end int) Box {
	return Box{s.X0 + int16(first*stripCell), s.Y0, min(s.X0+int16(end*stripCell), s.X1), s.Y1}
}

// touched returns the cells that share a pixel with a box in the strip.
func (s strip) touched(b Box) (first, end int) {
	return int(b.X0-s.X0) / stripCell, divideUp(int(b.X1-s.X0), stripCell)
}

// filled returns the cells that lie wholly in a box in the strip.
func (s strip) filled(b Box) cells {
	first, end := divideUp(int(b.X0-s.X0), stripCell), int(b.X1-s.X0)/stripCell
	if b.X1 == s.X1 {
		end = divideUp(s.width(), stripCell)
	}
	if b.height() < s.height() || first >= end {
		return 0
	}
	return cellsBetween(first, end)
}

// stripPiece is a piece in a strip, with the cells that it is drawn in.
type stripPiece struct {
	piece
	blended, opaque cells
	dissolved       cells // with the piece in front
	front           *piece
}

// countLarge returns how many of the pieces, from the back, are worth drawing in strips.
func countLarge(tile Box, pieces []piece) (count int) {
	const smallest = 2 << 10 // pixels
	area := 0
	for i := range min(len(pieces), fewPieces) {
		if pieces[i].Area() >= smallest {
			count = i + 1
			area += pieces[i].Area()
		}
	}
	if area <= tile.Area() {
		return 0
	}
	return count
}

func (t *tiler) drawInStrips(tile Box, pieces []piece) {
	s := strip{tile}
	rows := int16(divideUp(tile.height(), divideUp(tile.height(), stripRows)))
	for s.Y0 = tile.Y0; s.Y0 < tile.Y1; s.Y0 += rows {
		s.Y1 = min(s.Y0+rows, tile.Y1)
		var hidden cells
		for i := range slices.Backward(pieces) {
			p := &t.stripPieces[i]
			p.piece = pieces[i]
			shows, opaque := t.cellsOf(s, &p.piece)
			p.blended, p.opaque, p.dissolved = shows&^opaque&^hidden, opaque&^hidden, 0
			if opaque != 0 && p.hides() {
				hidden |= opaque & s.filled(p.Box)
			}
		}
		for i := 1; i < len(pieces) && t.kernel.dissolve != nil; i++ {
			t.pairUp(s, t.stripPieces[:i+1])
		}
		for i := range pieces {
			p := &t.stripPieces[i]
			for first, end := range p.dissolved.runs() {
				t.dissolve(s.cells(first, end), &p.piece, p.front)
			}
			t.drawCells(s, &p.piece, p.opaque, opaque)
			t.drawCells(s, &p.piece, p.blended, t.opacityOf(&p.piece))
		}
	}
}

func (t *tiler) drawCells(s strip, p *piece, which cells, texels opacity) {
	for first, end := range which.runs() {
		t.part[0] = *p
		t.part[0].clip(s.cells(first, end))
		t.drawAlike(t.part[:], texels)
	}
}

// cellsOf cuts a piece to a strip. It returns the cells in which the piece may
// show, and those in which all its texels are opaque.
func (t *tiler) cellsOf(s strip, p *piece) (shows, opaqueCells cells) {
	p.clip(s.Box)
	m, upright := t.pass.image(p.Source), true
	var w *Warp
	if p.Source == Warped {
		w = &t.pass.List.Warps[p.command]
		m, upright = t.pass.image(w.Source), w.stretches()
		if upright {
			p.Box = w.uprightBox(p.Box)
		}
	}
	if p.Empty() {
		return 0, 0
	}
	first, end := s.touched(p.Box)
	all := cellsBetween(first, end)
	switch {
	case upright && m.opacity == opaque:
		return all, all
	case !upright || m == softImage || !m.hasClearParts() || t.pass.overwrites(p.Mode):
		return all, 0
	}

	u, v := p.axes()
	taps := 0 // that a pixel reads after its first
	if w != nil {
		u, v = w.axes(t.pass.List.Boxes[p.command])
		taps = 1
	}
	texels := func(a, b fixed, side int) bounds {
		first, _ := min(a, b).texel(int32(side), anywhere)
		last, _ := max(a, b).texel(int32(side), anywhere)
		return bounds{first, min(last+taps, side-1)}
	}
	across := func(b Box) bounds { return texels(u.at(int(b.X0), 0), u.at(int(b.X1)-1, 0), m.W) }
	t.columns.fold(&m.bands, across(p.Box), texels(v.at(0, int(p.Y0)), v.at(0, int(p.Y1)-1), m.H))
	left := all
	if from, to := first+1, end-1; w == nil && from < to {
		some, every := t.columns.cellsFrom(int(p.U+s.X0-p.X0)+from*stripCell, to-from)
		shows, opaqueCells, left = some<<from, every<<from, all&^cellsBetween(from, to)
	}
	for ; left != 0; left &= left - 1 {
		cell := bits.TrailingZeros64(uint64(left))
		some, every := t.columns.within(across(s.cells(cell, cell+1).Intersect(p.Box)))
		if some {
			shows |= 1 << cell
		}
		if every {
			opaqueCells |= 1 << cell
		}
	}
	return shows, opaqueCells
}

// columns has a bit for each column of some rows of an image: whether any of its
// texels shows, and whether all are opaque.
type columns struct{ shows, hides [MaxSide/cellSide + 1]uint32 }

func (c *columns) fold(s *stencil, across, down bounds) {
	for word := across.least / cellSide; word <= across.most/cellSide; word++ {
		from, to := word*s.stride+down.least/bandRows, word*s.stride+down.most/bandRows+1
		c.shows[word], c.hides[word] = s.fold(from, to)
	}
}

// cellsFrom is within for so many whole cells, whose texels lie side by side from x on.
func (c *columns) cellsFrom(x, count int) (anyShows, allHide cells) {
	word, shift := x/cellSide, uint(x%cellSide)
	for cell := count - 1; cell >= 0; cell-- {
		shows := uint32((uint64(c.shows[word+cell]) | uint64(c.shows[word+cell+1])<<cellSide) >> shift)
		hides := uint32((uint64(c.hides[word+cell]) | uint64(c.hides[word+cell+1])<<cellSide) >> shift)
		anyShows, allHide = anyShows<<1|cells((uint64(shows)+1<<32-1)>>32), allHide<<1|cells((uint64(hides)+1)>>32)
	}
	return anyShows, allHide
}

func (c *columns) within(across bounds) (anyShows, allHide bool) {
	var shows, open uint32
	mask := ^uint32(0) << (across.least % cellSide)
	for word, last := across.least/cellSide, across.most/cellSide; word <= last; word++ {
		if word == last {
			mask &= 2<<(across.most%cellSide) - 1
		}
		shows |= c.shows[word] & mask
		open |= mask &^ c.hides[word]
		mask = ^uint32(0)
	}
	return shows != 0, open == 0
}
