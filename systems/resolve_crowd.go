package systems

import (
	"bytes"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/raster"
	"example.com/maid/internal/stage"
	"example.com/maid/internal/zorder"
)

// isCrowd reports whether a batch's objects all show one picture on whole
// pixels, shifted by a loop at most.
func (r *Resolve) isCrowd(l *looks) bool {
	return r.stage.Rules.Snap && r.cameraRange.Count <= 0 && l.poses == nil && l.shifts == nil && !l.mayWarp() &&
		l.cells == nil && l.loopCells == nil && allSame(l.surfaces)
}

// allSame compares each value with the next, all in one sweep over their bytes.
// Padding can make it miss that they are the same, which only costs time.
func allSame[T comparable](values []T) bool {
	size := int(unsafe.Sizeof(values[0]))
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size*len(values))
	return bytes.Equal(memory[size:], memory[:len(memory)-size])
}

// resolveCrowd is resolveEach for a crowd, of which only the corners and the
// colours differ. It reports false if it has met a case that it does not handle.
func (r *Resolve) resolveCrowd(l *looks, ranks []zorder.Rank) (crowd stage.Crowd, ok bool) {
	list, shown := &r.stage.List, r.picture(l, 0)
	crowd = stage.Crowd{W: int16(shown.w), H: int16(shown.h)}
	if shown.empty() || shown.dx != 0 || shown.dy != 0 || max(shown.w, shown.h) >= raster.MaxSide ||
		!placeCrowd(list.Boxes, ranks, l.transforms, l.loopShifts, crowd) {
		return crowd, false
	}
	paint := raster.Paint{U: int16(shown.x), V: int16(shown.y), Ink: raster.Ink{Color: components.White, Source: shown.source}}
	if !l.colored() {
		paintCrowd(list.Paints, ranks, paint)
		return crowd, true
	}
	for i, rank := range ranks {
		color, p := l.color(i), &list.Paints[rank]
		if p.U, p.V, p.Color, p.Source, p.Mode = paint.U, paint.V, color.ARGB, paint.Source, color.Mode; color.ARGB.Alpha() == 0 {
			list.Boxes[rank], crowd = raster.Box{}, stage.Crowd{}
		}
	}
	return crowd, true
}

var noShifts [ecs.MaxBatch]components.LoopTranslate

// placeCrowd reports whether every corner was near enough for a box.
func placeCrowd(boxes []raster.Box, ranks []zorder.Rank, at []components.Transform, shifts []components.LoopTranslate, size stage.Crowd) bool {
	if shifts == nil {
		shifts = noShifts[:]
	}
	at, shifts = at[:len(ranks)], shifts[:len(ranks)]
	// The four sides are worked out in one word. They start out raised by
	// MaxSide, and no sum carries from one into the next.
	const eachSide, lowest = 0x0001_0001_0001_0001, snapOffset - raster.MaxSide
	toSides, all := uint64(size.W)<<32|uint64(size.H)<<48+raster.MaxSide*eachSide, uint64(0)
	for i, rank := range ranks {
		corner, shift := &at[i], &shifts[i].Value
		x := uint64(int64(float64(corner.X)+float64(shift.X)+snapBias) - lowest)
		y := uint64(int64(float64(corner.Y)+float64(shift.Y)+snapBias) - lowest)
		all |= x | y
		sides, box := ((x|y<<16)*(1<<32+1)+toSides)^2*raster.MaxSide*eachSide, &boxes[rank]
		box.X0, box.Y0, box.X1, box.Y1 = int16(sides), int16(sides>>16), int16(sides>>32), int16(sides>>48)
	}
	return all < 2*raster.MaxSide
}

func paintCrowd(paints []raster.Paint, ranks []zorder.Rank, paint raster.Paint) {
	// As bytes, a Paint takes two stores instead of one for each field.
	type whole = [unsafe.Sizeof(paint)]byte
	value := *(*whole)(unsafe.Pointer(&paint))
	for _, rank := range ranks {
		*(*whole)(unsafe.Pointer(&paints[rank])) = value
	}
}
