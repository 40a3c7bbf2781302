package resolve

import (
	"image"
	"math"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/zorder"
)

// survey is where the objects of a still batch are before the camera moves them.
// With it, a batch that is out of sight costs nothing while only the camera moves.
type survey struct {
	done            bool
	bounds          area
	lowest, highest components.Handle
	hidden          bool // its commands are all empty
}

// surveyOf finds no bounds unless the camera moves all of the batch, and nothing else could.
func (l *drawList) surveyOf(c *columns) survey {
	s := survey{done: true, bounds: everywhere, lowest: slices.Min(c.handles), highest: slices.Max(c.handles)}
	if !c.isUpright() || l.camera.moved(c) < len(c.handles) {
		return s
	}
	var shown picture
	bounds := area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for i := range c.surfaces {
		if !c.repeatsPicture(i) {
			l.findPicture(&shown, c, i)
		}
		x, y, upright := c.corner(i, shown.dx, shown.dy)
		if !upright {
			return s
		}
		bounds.x0, bounds.x1 = min(bounds.x0, x), max(bounds.x1, x+float64(shown.W))
		bounds.y0, bounds.y1 = min(bounds.y0, y), max(bounds.y1, y+float64(shown.H))
	}
	s.bounds = bounds
	return s
}

// hideIfUnseen reports whether a batch is out of sight, and then empties its commands.
func (l *drawList) hideIfUnseen(s *survey, c *columns, ranks []zorder.Rank) bool {
	if !s.done {
		*s = l.surveyOf(c)
	}
	unseen := l.sight.misses(s.bounds)
	if unseen && !s.hidden {
		l.hide(ranks)
	}
	s.hidden = unseen
	return unseen
}

// forgetSurveys drops those of the batches that may hold any of some objects.
func (l *drawList) forgetSurveys(changed []components.Handle) {
	const few = 64
	if len(changed) > few {
		l.surveys = l.surveys[:0]
	}
	for _, h := range changed {
		for i := range l.surveys {
			if s := &l.surveys[i]; h >= s.lowest && h <= s.highest {
				*s = survey{}
			}
		}
	}
}

// widen makes the list fit every target that a plan may now have. That changes
// nothing on the canvas.
func (l *drawList) widen() {
	reach := l.reach
	for _, slot := range [...]components.Slot{l.stage.Target, stage.OldSlot, stage.NewSlot} {
		size := l.world.Surfaces.Size(slot)
		reach = image.Pt(max(reach.X, size.X), max(reach.Y, size.Y))
	}
	if reach == l.reach {
		return
	}
	l.reach, l.sight = reach, l.camera.sight(reach)
	if l.camera != (camera{}) {
		l.sweep = sweepAll
		l.sweepBatches()
	}
	l.refreshComposites()
}
