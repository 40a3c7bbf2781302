package systems

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/label"
	"example.com/maid/internal/world/zorder"
)

// A label is painted when a command is to show it on a target. Until then, a crowd
// moves a white box of its size, which lies on no target.

// labelling is what a draw list knows of labels.
type labelling struct {
	irregular atomic.Bool // as the list's, for the batches that have texts or shapes
	borrowed  atomic.Bool // one is shown by an object that has neither, and is no composite
	err       error       // the first failure to paint one
	isGuest   bool        // the list is not the canvas's, whose cells it must not sweep away

	lock      sync.Mutex
	unpainted []components.Handle // that a scan has left, since only one worker can paint
}

// writeLabel is write for a label. It reports false if that has yet to be painted, and cannot be now.
func (l *drawList) writeLabel(rank zorder.Rank, s place.Sprite) bool {
	targets := image.Rectangle{Max: l.reach}.Intersect(s.Clip)
	l.Boxes[rank] = raster.Box{}
	if s.Empty() || l.isClear(s.Color) || !s.Bounds().Inset(-1).Overlaps(targets) {
		return true
	}
	shown := l.core.Labels.Labels[s.Label]
	part, size := label.Part{Slot: s.Label}, shown.Size
	if shown.IsShape() {
		part.View, size = s.ChooseView(&shown, targets)
	}
	part.Window = s.Window(size, targets)
	if s.Crop(part.Window); s.Empty() {
		return true
	}
	cell, found := l.core.Pages.Find(part, &shown)
	if !found && l.core.InParallel() {
		return false
	}
	if !found {
		var err error
		if cell, err = l.paintLabel(part, shown); err != nil {
			l.labels.err = cmp.Or(l.labels.err, err)
			return true
		}
	}
	s.Source, s.X, s.Y = cell.Source, s.X+int32(cell.At.X), s.Y+int32(cell.At.Y)
	l.writePicture(rank, &s)
	return true
}

func (l *drawList) paintLabel(part label.Part, shown label.Label) (label.Cell, error) {
	if shown.IsShape() {
		cell, err := l.paintCell(part, &shown, func(m *image.NRGBA) { l.core.Shapes.Paint(m, &shown.Shape, part.View) })
		if err != nil {
			err = fmt.Errorf("a shape of %dx%d pixels: %w", shown.Size.X, shown.Size.Y, err)
		}
		return cell, err
	}
	var cell label.Cell
	laidOut, err := l.core.LayOut(shown.Text)
	if err == nil {
		cell, err = l.paintCell(part, &shown, laidOut.Paint)
	}
	if err != nil {
		err = fmt.Errorf("the text %.20q: %w", shown.Text.String, err)
	}
	return cell, err
}

func (l *drawList) paintCell(part label.Part, shown *label.Label, paint func(*image.NRGBA)) (label.Cell, error) {
	cell, err := l.core.Pages.Paint(l.core.Surfaces, part, shown, paint)
	if err != nil && !l.labels.isGuest {
		l.sweepLabels(true)
		return l.core.Pages.Paint(l.core.Surfaces, part, shown, paint)
	}
	return cell, err
}

func (l *drawList) paintLater(h components.Handle) {
	l.labels.lock.Lock()
	defer l.labels.lock.Unlock()
	l.labels.unpainted = append(l.labels.unpainted, h)
}

// paintLabels resolves the objects that a scan has left, in an order that owes nothing to the workers.
func (l *drawList) paintLabels() {
	slices.Sort(l.labels.unpainted)
	for _, h := range l.labels.unpainted {
		l.refreshOne(h)
	}
	l.labels.unpainted = l.labels.unpainted[:0]
}

// revealLabels resolves the members of a crowd whose white boxes have come onto a target.
func (l *drawList) revealLabels(c *place.Columns) {
	if !c.HasLabels() {
		return
	}
	var s place.Sprite
	var last place.Family
	targets := boxOf(l.reach)
	// Equal shapes lie in one cell, which is looked up once.
	var known [64]struct {
		shown components.Surface
		paint *raster.Paint
	}
	shares := c.HasShapes() && !c.HasSheets() && c.Flips == nil
	for i, rank := range c.Ranks {
		paint := &l.Paints[rank]
		if paint.Source != raster.White || l.Boxes[rank].Intersect(targets).Empty() {
			continue
		}
		first := &known[uint(c.Surfaces[i].Slot)%uint(len(known))]
		if first.paint != nil && first.shown == c.Surfaces[i] {
			paint.Source, paint.U, paint.V = first.paint.Source, first.paint.U, first.paint.V
			continue
		}
		l.FindSprite(&s, c, i, &last)
		if l.writeObject(c, i, &s); shares && paint.Source.IsPage() && !l.Boxes[rank].Empty() {
			first.shown, first.paint = c.Surfaces[i], paint
		}
	}
}

// moveShapes is moveCrowd for shapes without pivots, whose corners are not at their positions.
func (l *drawList) moveShapes(c *place.Columns, pan place.Pan) place.Outcome {
	switch moved := l.Camera.Moved(c); {
	case c.Parents != nil || c.LoopShifts != nil:
	case moved == 0:
		return place.MoveShapes(l.Boxes, c, place.Pan{})
	case moved == len(c.Ranks):
		return place.MoveShapes(l.Boxes, c, pan)
	}
	return l.moveEach(c)
}

// sweepLabels frees the cells that no target shows.
func (l *drawList) sweepLabels(thorough bool) {
	pages, targets := &l.core.Pages, boxOf(l.reach)
	keep := func(c raster.Command) {
		if c.Paint.Source.IsPage() {
			pages.Keep(c.Paint.Source, c.Paint.U, c.Paint.V)
		} else if c.Warp.Source.IsPage() {
			pages.Keep(c.Warp.Source, c.Warp.U, c.Warp.V)
		}
	}
	l.depths.unsorted = true
	pages.BeginSweep()
	for i := range l.Paints {
		switch paint := &l.Paints[i]; {
		case paint.Source.IsPage() && i < l.ranks && l.Boxes[i].Intersect(targets).Empty():
			paint.Source = raster.White
		case paint.Source.IsPage() || paint.Source == raster.Warped:
			keep(l.Command(i))
		}
	}
	for i := range l.composites.all {
		for _, piece := range l.composites.all[i].pieces {
			keep(piece)
		}
	}
	pages.EndSweep(l.core.Surfaces, thorough)
}
