// Package crowd has the two loops that a frame runs for each of a great many
// moving sprites: one swings them, and one turns their places into boxes.
package crowd

//go:generate go run -C ../asmgen . -crowd -out ../crowd/avx2_amd64.s

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// Size is that of each box in a crowd. Its sides are below raster.MaxSide.
type Size struct{ W, H int16 }

// Snapping goes by way of a positive number, which a crowd need only truncate.
const (
	snapOffset = 1 << 16
	snapBias   = snapOffset + 0.5
)

// Snap returns the whole pixel on which a coordinate lands.
func Snap(x float64) float64 { return math.Floor(x+snapBias) - snapOffset }

// Place is [Loops.Place] for one corner.
func (s Size) Place(box *raster.Box, x, y float64) bool {
	left, top := int64(x+snapBias)-snapOffset, int64(y+snapBias)-snapOffset
	box.X0, box.Y0, box.X1, box.Y1 = int16(left), int16(top), int16(left)+s.W, int16(top)+s.H
	return uint64((left+raster.MaxSide)|(top+raster.MaxSide)) < 2*raster.MaxSide
}

// Loops is the code for the loops, for one kind of processor. The zero value is Go.
type Loops struct{ set raster.InstructionSet }

// For returns the loops that go with a kernel.
func For(k *raster.Kernel) Loops { return Loops{k.InstructionSet} }

// Swing samples the leading loops that share the first one's clock, at a point
// of their wave, and counts them. There must be at least one.
func (l Loops) Swing(loops []components.LoopTranslate, wave float64) int {
	if l.set.HasAVX2() {
		return swingVectors(loops, wave)
	}
	return swingGo(loops, wave)
}

var noShifts [world.MaxBatch]components.LoopTranslate

// Place sets the box at each rank from a corner and its shift, which may be nil
// for all. It reports whether every corner was near enough for a box. If not,
// it leaves those ranks' boxes undefined.
func (l Loops) Place(boxes []raster.Box, ranks []zorder.Rank, corners []components.Transform, shifts []components.LoopTranslate, size Size) bool {
	if shifts == nil {
		shifts = noShifts[:]
	}
	corners, shifts = corners[:len(ranks)], shifts[:len(ranks)]
	if l.set.HasAVX2() {
		return placeVectors(boxes, ranks, corners, shifts, size)
	}
	return placeGo(boxes, ranks, corners, shifts, size)
}

func swingGo(loops []components.LoopTranslate, wave float64) int {
	clock := loops[0].Loop
	for i := range loops {
		l := &loops[i]
		if l.Loop != clock {
			return i
		}
		l.Value.X, l.Value.Y, l.Value.Z = float32(float64(l.To.X)*wave), float32(float64(l.To.Y)*wave), float32(float64(l.To.Z)*wave)
	}
	return len(loops)
}

func placeGo(boxes []raster.Box, ranks []zorder.Rank, corners []components.Transform, shifts []components.LoopTranslate, size Size) bool {
	corners, shifts = corners[:len(ranks)], shifts[:len(ranks)]
	for i, rank := range ranks {
		corner, shift := &corners[i], &shifts[i].Value
		if !size.Place(&boxes[rank], float64(corner.X)+float64(shift.X), float64(corner.Y)+float64(shift.Y)) {
			return false
		}
	}
	return true
}
