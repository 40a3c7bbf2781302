package stage

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// Rules is all that the two rule sets disagree on.
type Rules struct {
	Rounding    raster.Rounding
	Fills       bool // a coloured object on an empty slot is a fill
	WholeSides  bool // a source side of 0 or less is the surface's
	Snap        bool // an object that is only shifted lands on whole pixels
	Bleeds      bool // the colour of a picture's clear texels never shows at its edges
	Clears      bool // full frames start out cleared
	GamesDrawOn bool // a whole game starts with ticks that draw by themselves
}

// RulesOf returns a rule set's rules.
func RulesOf(set components.Rules) Rules {
	if set == components.AGERules {
		return Rules{Rounding: raster.RoundNearest}
	}
	return Rules{
		Rounding: raster.RoundDown, Fills: true, WholeSides: true, Snap: true, Bleeds: true,
		Clears: true, GamesDrawOn: true,
	}
}

// Area is a rectangle of texels, wide enough for any operands.
type Area struct{ X, Y, W, H int64 }

// Source returns what a source rectangle means in a surface of some size.
func (r *Rules) Source(source components.Rect, size image.Point) Area {
	a := Area{int64(source.X), int64(source.Y), int64(source.W), int64(source.H)}
	if r.WholeSides && a.W <= 0 {
		a.W = int64(size.X)
	}
	if r.WholeSides && a.H <= 0 {
		a.H = int64(size.Y)
	}
	return a
}

// Fill returns the size of an object on an empty slot.
func (r *Rules) Fill(shown *components.Surface, canvas image.Point) Area {
	size := components.Rect{W: shown.Source.W, H: shown.Source.H}
	if !shown.Spans && (size.W > 0 || size.H > 0) {
		canvas = image.Point{}
	}
	return r.Source(size, canvas)
}

// Cell returns one cell of the sheet whose first is a.
func (a Area) Cell(sheet components.Sheet, n int32) Area {
	columns := max(sheet.Columns, 1)
	return Area{a.X + int64(n%columns)*a.W, a.Y + int64(n/columns)*a.H, a.W, a.H}
}

// Clip returns the part of a that lies in a surface. It may have no size.
func (a Area) Clip(size image.Point) Area {
	x, y := max(a.X, 0), max(a.Y, 0)
	return Area{x, y, min(a.X+a.W, int64(size.X)) - x, min(a.Y+a.H, int64(size.Y)) - y}
}

// Empty reports whether the area has no texel.
func (a Area) Empty() bool { return a.W <= 0 || a.H <= 0 }

// Saturate returns the 32-bit number that is nearest to n.
func Saturate(n int64) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }
