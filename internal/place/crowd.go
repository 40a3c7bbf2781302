package place

//go:generate go run -C ../render/asmgen . -crowd -out ../../place/crowd_amd64.s

// A frame runs two loops for each of a great many moving sprites: one swings them,
// and one moves their boxes.

import (
	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// Outcome says what moving some boxes has met with. The zero value is nothing amiss.
type Outcome uint8

// The flags.
const (
	TooFar Outcome = 1 << iota // a corner is out of a box's reach, so the boxes are undefined
	Empty                      // a box was the zero box, and still is
)

// MoveBox is [Loops.Move] for one box.
func MoveBox(box *raster.Box, x, y float64) Outcome {
	left, top := int64(x+snapBias)-snapOffset, int64(y+snapBias)-snapOffset
	var outcome Outcome
	if uint64((left+raster.MaxSide)|(top+raster.MaxSide)) >= 2*raster.MaxSide {
		outcome = TooFar
	}
	w, h := box.X1-box.X0, box.Y1-box.Y0
	if w == 0 {
		return outcome | Empty
	}
	box.X0, box.Y0, box.X1, box.Y1 = int16(left), int16(top), int16(left)+w, int16(top)+h
	return outcome
}

// Pan is what a camera that only shifts adds to each corner.
type Pan struct{ X, Y float64 }

// Loops is the code for the loops, for one kind of processor. The zero value is Go.
type Loops struct{ set raster.InstructionSet }

// LoopsFor returns the loops that go with a kernel.
func LoopsFor(k *raster.Kernel) Loops { return Loops{k.InstructionSet} }

// Swing samples the leading loops that share the first one's clock, at a point
// of their wave, and counts them. There must be at least one.
func (l Loops) Swing(loops []components.LoopTranslate, wave float64) int {
	if l.set.HasAVX2() {
		return swingVectors(loops, wave)
	}
	return swingGo(loops, wave)
}

var noShifts [world.MaxBatch]components.LoopTranslate

// Move snaps the box at each rank to its corner, after a shift and a pan. Either
// may be nil. A box keeps its size, whose sides must be below raster.MaxSide.
func (l Loops) Move(
	boxes []raster.Box, ranks []zorder.Rank,
	corners []components.Transform, shifts []components.LoopTranslate, pan *Pan,
) Outcome {
	if shifts == nil {
		shifts = noShifts[:]
	}
	corners, shifts = corners[:len(ranks)], shifts[:len(ranks)]
	if l.set.HasAVX2() {
		return moveVectors(boxes, ranks, corners, shifts, pan)
	}
	return moveGo(boxes, ranks, corners, shifts, pan)
}

// MovePivoted is [Loops.Move] for objects that have pivots, and no shifts.
func MovePivoted(boxes []raster.Box, c *Columns, pan Pan) (outcome Outcome) {
	corners, pivots := c.Transforms[:len(c.Ranks)], c.Pivots[:len(c.Ranks)]
	for i, rank := range c.Ranks {
		box := &boxes[rank]
		x := float64(corners[i].X) - float64(float64(box.X1-box.X0)*float64(pivots[i].X))
		y := float64(corners[i].Y) - float64(float64(box.Y1-box.Y0)*float64(pivots[i].Y))
		outcome |= MoveBox(box, x+pan.X, y+pan.Y)
	}
	return outcome
}

// MoveShapes is [Loops.Move] for objects that have shapes, and neither pivots nor shifts.
func MoveShapes(boxes []raster.Box, c *Columns, pan Pan) (outcome Outcome) {
	origins, surfaces := c.Transforms[:len(c.Ranks)], c.Surfaces[:len(c.Ranks)]
	for i, rank := range c.Ranks {
		corner := &surfaces[i].Source
		x, y := float64(corner.X)+float64(origins[i].X), float64(corner.Y)+float64(origins[i].Y)
		outcome |= MoveBox(&boxes[rank], x+pan.X, y+pan.Y)
	}
	return outcome
}

// MoveChildren is [Loops.Move] for objects that have parents, and neither pivots nor shifts. It
// stops at one whose family does more than shift it or is not at hand, and then reports false.
func (t *Families) MoveChildren(boxes []raster.Box, c *Columns, pan Pan) (outcome Outcome, all bool) {
	corners := c.Transforms[:len(c.Ranks)]
	for i, rank := range c.Ranks {
		f := t.Above(c, i)
		if f == nil || !f.OnlyShifts {
			return outcome, false
		}
		x, y := f.At.X+float64(corners[i].X), f.At.Y+float64(corners[i].Y)
		if f.InCamera {
			x, y = x+pan.X, y+pan.Y
		}
		outcome |= MoveBox(&boxes[rank], x, y)
	}
	return outcome, true
}

func moveGo(
	boxes []raster.Box, ranks []zorder.Rank,
	corners []components.Transform, shifts []components.LoopTranslate, pan *Pan,
) (outcome Outcome) {
	corners, shifts = corners[:len(ranks)], shifts[:len(ranks)]
	for i, rank := range ranks {
		corner, shift := &corners[i], &shifts[i].Value
		x, y := float64(corner.X)+float64(shift.X), float64(corner.Y)+float64(shift.Y)
		if pan != nil {
			x, y = x+pan.X, y+pan.Y
		}
		outcome |= MoveBox(&boxes[rank], x, y)
	}
	return outcome
}

func swingGo(loops []components.LoopTranslate, wave float64) int {
	clock := loops[0].Loop
	for i := range loops {
		l := &loops[i]
		if l.Loop != clock {
			return i
		}
		l.Value.X = float32(float64(l.To.X) * wave)
		l.Value.Y = float32(float64(l.To.Y) * wave)
		l.Value.Z = float32(float64(l.To.Z) * wave)
	}
	return len(loops)
}
