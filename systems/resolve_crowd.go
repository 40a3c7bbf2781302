package systems

import (
	"bytes"
	"unsafe"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// isCrowd reports whether a batch's objects all show one picture, and may all
// land on whole pixels.
func (r *Resolve) isCrowd(l *looks) bool {
	return r.stage.Rules.Snap && !l.mayWarp() && l.cells == nil && l.loopCells == nil && allSame(l.surfaces)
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
func (r *Resolve) resolveCrowd(l *looks, ranks []zorder.Rank) (size crowd.Size, ok bool) {
	list, shown := &r.stage.List, r.picture(l, 0)
	size = crowd.Size{W: int16(shown.w), H: int16(shown.h)}
	if shown.empty() || shown.dx != 0 || shown.dy != 0 || max(shown.w, shown.h) >= raster.MaxSide || !r.placeCrowd(l, ranks, size) {
		return size, false
	}
	paint := raster.Paint{U: int16(shown.x), V: int16(shown.y), Ink: raster.Ink{Color: components.White, Source: shown.source}}
	if !l.colored() {
		paintCrowd(list.Paints, ranks, paint)
		return size, true
	}
	for i, rank := range ranks {
		color, p := l.color(i), &list.Paints[rank]
		if p.U, p.V, p.Color, p.Source, p.Mode = paint.U, paint.V, color.ARGB, paint.Source, color.Mode; r.isClear(color) {
			list.Boxes[rank], size = raster.Box{}, crowd.Size{}
		}
	}
	return size, true
}

// placeCrowd sets the boxes alone. It gives up at a member that needs more.
func (r *Resolve) placeCrowd(l *looks, ranks []zorder.Rank, size crowd.Size) bool {
	boxes := r.stage.List.Boxes
	if l.poses == nil && l.shifts == nil && r.cameraRange.Count <= 0 {
		return r.stage.Loops.Place(boxes, ranks, l.transforms, l.loopShifts, size)
	}
	var unclipped picture
	for i, rank := range ranks {
		x, y, shifts := r.shift(l, i, &unclipped)
		if !shifts || !size.Place(&boxes[rank], x, y) {
			return false
		}
	}
	return true
}

func paintCrowd(paints []raster.Paint, ranks []zorder.Rank, paint raster.Paint) {
	for _, rank := range ranks {
		paint.CopyTo(&paints[rank])
	}
}
