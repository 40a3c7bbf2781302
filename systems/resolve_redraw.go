package systems

import "example.com/maid/internal/world"

// redraw says how much of the canvas a tick draws.
type redraw uint8

const (
	redrawNothing redraw = iota // the last frame stands
	redrawDamage                // each damaged pixel is cleared or covered, so the rest can stay
	redrawAll                   // every object, over whatever the canvas holds
	redrawLater                 // the frame counts as composed, and no pixel is drawn
)

// facts are all that decides the redraw of a tick that may compose.
type facts struct {
	omit    world.Omit
	due     bool // the script presents, or something has changed since the canvas was composed
	covered bool // the frame owes nothing to the one before
	current bool // the canvas shows the objects and nothing else
}

// redrawFor is the one place that decides whether such a tick composes, and how much.
//
//	due  omit         covered  current  redraw
//	no   OmitNothing  yes      yes      all, which gives the same pixels
//	no   otherwise                      nothing
//	yes  OmitCanvas                     later
//	yes  OmitNothing                    all
//	yes  otherwise    yes               damage
//	yes  otherwise    no                all
func redrawFor(f facts) redraw {
	canvas, nothing := f.omit.Any(world.OmitCanvas), f.omit.Any(world.OmitNothing)
	switch {
	case !f.due && nothing && !canvas && f.covered && f.current:
		return redrawAll
	case !f.due:
		return redrawNothing
	case canvas:
		return redrawLater
	case !nothing && f.covered:
		return redrawDamage
	}
	return redrawAll
}
