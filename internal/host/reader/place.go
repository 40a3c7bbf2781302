package reader

import (
	"maps"

	"example.com/maid/internal/run/runner"
)

// savedPlace is how far the automatic slots have followed the story, in its count of pages.
type savedPlace struct {
	atChoice  int
	slots     map[int]runner.SaveSlot // of this reading's choices, by the answers before each
	leaving   int
	slotPage  int // that was open last, less one
	hasFailed bool
}

// keepPlace saves at each choice, and on a page of the web at each page of the story. At the story's
// end it goes back to the title.
func (r *Reader) keepPlace() {
	run, d := r.run(), r.script().Dialogue
	switch page := d.Pages(); {
	case r.IsOpen() || run.Replaying():
	case run.HasTitle() && run.Done() && !run.Quit():
		r.backToTitle()
	case !d.Waiting() || d.FastForward():
	case r.script().Story.State().Options() > 0 && page != r.saved.atChoice:
		r.saved.atChoice = page
		r.saveUnasked(r.slotForChoice())
	case r.window.IsPage && page != r.saved.leaving:
		r.Leave()
	}
}

// WentBack notes a load or a rollback, which is no new choice to save at.
func (r *Reader) WentBack() { r.saved.atChoice, r.saved.leaving = r.run().Pages(), -1 }

// slotForChoice gives a choice that comes again, as after a rollback, the slot that it had.
func (r *Reader) slotForChoice() runner.SaveSlot {
	answers := r.script().Story.State().Answered
	slot, has := r.saved.slots[answers]
	if !has {
		slot = r.oldestAutoSlot()
		maps.DeleteFunc(r.saved.slots, func(_ int, taken runner.SaveSlot) bool { return taken == slot })
		r.saved.slots[answers] = slot
	}
	return slot
}

func (r *Reader) oldestAutoSlot() runner.SaveSlot {
	oldest := runner.FirstAutoSlot
	for slot := oldest; slot >= runner.LastAutoSlot; slot-- {
		if r.run().SavedAt(slot).Before(r.run().SavedAt(oldest)) {
			oldest = slot
		}
	}
	return oldest
}

// IsReading reports whether a story is under way, so that there is a place in it to come back to.
func (r *Reader) IsReading() bool {
	return r.hasStory() && r.script().Story.State().Begun && !r.isAtTitle() && !r.script().Machine.Ended()
}

// Leave saves the reader's place in a story that is under way.
func (r *Reader) Leave() {
	if r.IsReading() && !r.run().Replaying() {
		r.saved.leaving = r.run().Pages()
		r.saveUnasked(runner.LeavingSlot)
	}
}

// GoOn comes back to the place that Leave has saved.
func (r *Reader) GoOn() {
	if r.script() != nil && !r.run().SavedAt(runner.LeavingSlot).IsZero() && r.player.Load(runner.LeavingSlot) {
		r.closeAll()
	}
}

// saveUnasked tells only of the first failure, since the next is likely to be the same.
func (r *Reader) saveUnasked(slot runner.SaveSlot) {
	r.run().Save(slot, func(err error) {
		if err != nil && !r.saved.hasFailed {
			r.saved.hasFailed = true
			r.player.Tell("no automatic save: " + err.Error())
		}
	})
}
