package playback

import (
	"context"
	"errors"

	"example.com/maid/internal/run/runner"
)

// Rewind makes the next Update run backward, at the present pace.
func (d *Driver) Rewind() { d.rewinding = true }

// StepBack pauses at the frame before.
func (d *Driver) StepBack() {
	d.paused = true
	d.goBack(1)
}

// RollBack goes to the page before the one that is on show.
func (d *Driver) RollBack() {
	script := d.Runner().Script()
	if script == nil || d.reloading() {
		return
	}
	page := d.Runner().Pages()
	if script.Dialogue.Waiting() {
		page--
	}
	d.wentBack(d.Runner().BackToPage(context.Background(), page))
}

// RollForward undoes a RollBack.
func (d *Driver) RollForward() {
	if d.reloading() {
		return
	}
	if err := d.Runner().ForwardAPage(context.Background()); !errors.Is(err, runner.ErrLatest) {
		d.wentBack(err)
	}
}

func (d *Driver) goBack(ticks int) {
	if ticks > 0 && !d.reloading() {
		d.wentBack(d.Runner().Back(context.Background(), d.Runner().Ticks()-ticks))
	}
}

// wentBack lets play go on from where the run now is.
func (d *Driver) wentBack(err error) {
	switch {
	case errors.Is(err, runner.ErrStart):
		d.overlay.announce(err.Error(), d.UpdateRate())
		return
	case err != nil && d.overlay.message != err.Error(): // once, while a key is held
		d.Tell(err.Error())
	}
	if err != nil {
		return
	}
	d.Runner().NoteInput(d.pending)
	d.pending = d.pending[:0]
	d.stopSkipping()
	d.reader.WentBack()
	d.repaint = d.Runner().Frame().Rect
	d.stalled = false
}
