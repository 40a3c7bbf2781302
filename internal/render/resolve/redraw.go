package resolve

// Drawing says how much a run rasterizes. Scripts cannot tell.
type Drawing uint8

// The choices.
const (
	DrawChanges  Drawing = iota
	DrawAll              // also what is known to come out the same, for benchmarks
	DrawNothing          // for sweeps
	DrawSurfaces         // but do not compose the canvas, to get ahead quickly
)

// redraw says how much of the canvas a tick draws.
type redraw uint8

const (
	redrawNothing redraw = iota // the last frame stands
	redrawDamage                // each damaged pixel is cleared or covered, so the rest can stay
	redrawAll                   // every object, over whatever the canvas holds
	redrawLater                 // the frame counts as composed, and no pixel is drawn
)

// facts are all that decides a tick's redraw.
type facts struct {
	drawing Drawing
	open    bool // the script presents, or lets ticks draw by themselves
	due     bool // it presents, or something has changed since the canvas was composed
	covered bool // the frame owes nothing to the one before
	current bool // the canvas shows the objects and nothing else
}

// redrawFor is the one place that decides whether a tick composes, and how much.
//
//	open  due  drawing       covered  current  redraw
//	no                                         nothing
//	yes        DrawNothing                     nothing
//	yes   no   DrawAll       yes      yes      all, which gives the same pixels
//	yes   no   otherwise                       nothing
//	yes   yes  DrawSurfaces                    later
//	yes   yes  DrawChanges   yes               damage
//	yes   yes  otherwise                       all
func redrawFor(f facts) redraw {
	switch {
	case !f.open || f.drawing == DrawNothing:
		return redrawNothing
	case !f.due && f.drawing == DrawAll && f.covered && f.current:
		return redrawAll
	case !f.due:
		return redrawNothing
	case f.drawing == DrawSurfaces:
		return redrawLater
	case f.drawing == DrawChanges && f.covered:
		return redrawDamage
	}
	return redrawAll
}
