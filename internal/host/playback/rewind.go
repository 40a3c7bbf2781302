package playback

import (
	"context"
	"errors"

	"example.com/maid/components"
	"example.com/maid/internal/run/rewind"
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
	script := d.runner.Script()
	if script == nil || d.reloading() {
		return
	}
	page := d.runner.Pages()
	if script.Dialogue.Waiting() {
		page--
	}
	d.wentBack(d.timeline.BackToPage(context.Background(), d.Recording(), page))
}

func (d *Driver) goBack(ticks int) {
	if ticks > 0 && !d.reloading() {
		d.wentBack(d.timeline.Back(context.Background(), d.Recording(), d.runner.Ticks()-ticks))
	}
}

// wentBack lets play go on from where the run now is.
func (d *Driver) wentBack(err error) {
	switch {
	case errors.Is(err, rewind.ErrStart):
		d.overlay.announce(err.Error(), d.UpdateRate())
		return
	case err != nil && d.overlay.message != err.Error(): // once, while a key is held
		d.tell(err.Error())
	}
	if err != nil {
		return
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.recording.Truncate(d.runner.Ticks())
	d.pending = d.pending[:0]
	d.stopSkipping()
	d.repaint = true
	d.stalled = false
	d.outOfStep = true
}

// controls is where some events leave the keys, the buttons and the pointer.
type controls struct {
	keys, buttons [256]bool
	pointer       components.Event
}

func (c *controls) follow(e components.Event) {
	switch e.Kind {
	case components.KeyDown, components.KeyUp:
		c.keys[e.Key] = e.Kind == components.KeyDown
	case components.ButtonDown, components.ButtonUp:
		c.buttons[e.Button] = e.Kind == components.ButtonDown
	case components.PointerMove:
		c.pointer = e
	}
}

// catchUp returns the events that bring a run that has gone back in step with the
// player's hands. Without them, a key that was down then would stay down.
func (d *Driver) catchUp() (events []components.Event) {
	var then controls
	for tick := range d.runner.Ticks() {
		for _, e := range d.recording.Events(tick) {
			then.follow(e)
		}
	}
	if now := d.hands.pointer; now != then.pointer && now.Kind == components.PointerMove {
		events = append(events, now)
	}
	for code := range then.keys {
		if then.keys[code] && !d.hands.keys[code] {
			events = append(events, components.Event{Kind: components.KeyUp, Key: components.Key(code)})
		}
		if then.buttons[code] && !d.hands.buttons[code] {
			events = append(events, components.Event{Kind: components.ButtonUp, Button: components.Button(code)})
		}
	}
	return events
}
