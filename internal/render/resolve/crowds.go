package resolve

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
func (l *drawList) isCrowd(c *columns) bool {
	return l.rules.Snap && !c.mayWarp() && !c.hasSheets() && allSame(c.surfaces)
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
func (l *drawList) resolveCrowd(c *columns, ranks []zorder.Rank) (size crowd.Size, ok bool) {
	shown := l.picture(c, 0)
	size = crowd.Size{W: int16(shown.W), H: int16(shown.H)}
	plain := !shown.Empty() && shown.dx == 0 && shown.dy == 0 && max(shown.W, shown.H) < raster.MaxSide
	if !plain || !l.placeCrowd(c, ranks, size) {
		return size, false
	}
	if !c.colored() {
		ink := raster.Ink{Color: components.White, Source: shown.source}
		paintCrowd(l.Paints, ranks, raster.Paint{U: int16(shown.X), V: int16(shown.Y), Ink: ink})
		return size, true
	}
	for i, rank := range ranks {
		if !l.paint(rank, &shown, c.color(i)) {
			size = crowd.Size{} // moving must not give this one a box
		}
	}
	return size, true
}

// placeCrowd sets the boxes alone. It gives up at a member that needs more.
func (l *drawList) placeCrowd(c *columns, ranks []zorder.Rank, size crowd.Size) bool {
	if c.poses == nil && c.shifts == nil && l.cameraRange.Count <= 0 {
		return l.loops.Place(l.Boxes, ranks, c.transforms, c.loopShifts, size)
	}
	var unclipped picture
	for i, rank := range ranks {
		x, y, shifts := l.shift(c, i, &unclipped)
		if !shifts || !size.Place(&l.Boxes[rank], x, y) {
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
