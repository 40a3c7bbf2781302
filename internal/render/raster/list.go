package raster

import (
	"math"
	"slices"
	"unsafe"

	"example.com/maid/components"
)

// Box is the pixels with X0 <= x < X1 and Y0 <= y < Y1. It may overhang a target.
type Box struct{ X0, Y0, X1, Y1 int16 }

// Empty reports whether the box has no pixel.
func (b Box) Empty() bool { return b.X0 >= b.X1 || b.Y0 >= b.Y1 }

// Intersect returns the pixels in both boxes, which may be an empty box.
func (b Box) Intersect(c Box) Box {
	return Box{max(b.X0, c.X0), max(b.Y0, c.Y0), min(b.X1, c.X1), min(b.Y1, c.Y1)}
}

// isLeftOf reports whether c has the same rows as b, and starts where that ends.
func (b Box) isLeftOf(c Box) bool { return b.X1 == c.X0 && b.Y0 == c.Y0 && b.Y1 == c.Y1 }

// union returns the box around b, which may be zero, and c.
func (b Box) union(c Box) Box {
	if b == (Box{}) {
		return c
	}
	return Box{min(b.X0, c.X0), min(b.Y0, c.Y0), max(b.X1, c.X1), max(b.Y1, c.Y1)}
}

// Area returns the number of pixels.
func (b Box) Area() int { return max(b.width(), 0) * max(b.height(), 0) }

func (b Box) width() int  { return int(b.X1) - int(b.X0) }
func (b Box) height() int { return int(b.Y1) - int(b.Y0) }

// Source says where a command's texels come from: a slot, White or Warped.
type Source uint16

const (
	// White is an endless opaque white picture, which a tint turns into a fill.
	White Source = imageSources + iota
	// Warped stands for the source of the command's Warp.
	Warped
	// shaded stands for the colours of a polygon's triangle.
	shaded
	// sampled is the texels that a worker has filtered out of warps.
	sampled
	// pretinted is the texels that a worker has tinted for many sprites.
	pretinted
	// backdrop is White for wiping, where the colour overwrites.
	backdrop
)

// Ink is how a command's texels are coloured and blended.
type Ink struct {
	Color  components.ARGB
	Source Source
	Mode   components.Mode // a known one: see KnownMode
}

// KnownMode returns the mode that any value acts as.
func KnownMode(mode components.Mode) components.Mode {
	if mode > components.ModeMultiply {
		return components.ModeNormal
	}
	return mode
}

// hasHidingMode reports whether the mode puts a colour in place of the one below.
func (ink Ink) hasHidingMode() bool {
	return ink.Mode == components.ModeNormal || ink.Mode == components.ModeCopy
}

// hides reports whether an opaque texel in this ink hides what is behind it.
func (ink Ink) hides() bool { return ink.Color.Alpha() == 255 && ink.hasHidingMode() }

// Paint is what a command puts in its box, whose corner shows the texel (U, V).
// All texels in the box must exist. For White and Warped, U and V are 0.
type Paint struct {
	U, V int16
	Ink
}

// CopyTo is an assignment that takes two stores, instead of one for each field.
func (p *Paint) CopyTo(to *Paint) {
	type whole = [unsafe.Sizeof(*p)]byte
	*(*whole)(unsafe.Pointer(to)) = *(*whole)(unsafe.Pointer(p))
}

// List is the commands of a frame, from back to front. It fits any target.
// Command i is Boxes[i] with Paints[i], and with Warps[i] if its source is
// Warped. The boxes lie apart because most commands are only ever tested
// against a tile. A command that draws nothing has the zero Box.
type List struct {
	Boxes  []Box
	Paints []Paint
	Warps  []Warp
}

// Resize makes the list n commands long, and keeps those that remain.
func (l *List) Resize(n int) {
	l.Boxes, l.Paints = resized(l.Boxes, n), resized(l.Paints, n)
	if l.Warps != nil {
		l.AllowWarps()
	}
}

// AllowWarps makes room for a Warp for each command.
func (l *List) AllowWarps() { l.Warps = resized(l.Warps, len(l.Boxes)) }

func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}

// Place returns the box of a w by h picture at (x, y), or the zero box if no
// target could show it. Only White is large enough to lose its corner.
func Place(x, y, w, h int64) Box {
	if w <= 0 || h <= 0 || x >= MaxSide || y >= MaxSide || x+w <= 0 || y+h <= 0 {
		return Box{}
	}
	return Box{
		X0: int16(max(x, -MaxSide)), Y0: int16(max(y, -MaxSide)),
		X1: int16(min(x+w, math.MaxInt16)), Y1: int16(min(y+h, math.MaxInt16)),
	}
}

// Sources is the image in each slot, and in each cache after those.
type Sources [imageSources]*Image

// Command is one entry of a list, gathered for comparing.
type Command struct {
	Box   Box
	Paint Paint
	Warp  Warp
}

// Command returns entry i, without the parts that its drawing does not read.
func (l *List) Command(i int) Command {
	switch {
	case l.Boxes[i].Empty():
		return Command{}
	case l.Paints[i].Source == Warped:
		return Command{l.Boxes[i], l.Paints[i], l.Warps[i]}
	}
	return Command{Box: l.Boxes[i], Paint: l.Paints[i]}
}

// source returns what command i shows, whether warped or not.
func (l *List) source(i int) Source {
	if s := l.Paints[i].Source; s != Warped {
		return s
	}
	return l.Warps[i].Source
}

// reads reports whether one of the commands from..to-1 shows a slot, flipped or not.
func (l *List) reads(slot components.Slot, from, to int) bool {
	for i := from; i < to; i++ {
		if l.Boxes[i].Empty() {
			continue
		}
		if shown, _ := l.source(i).Original(); shown == slot {
			return true
		}
	}
	return false
}
