package playback

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/service/story"
)

func (d *Driver) slots() reader.Slots {
	return reader.Slots{Folder: d.config.SlotsIn, Guard: d.config.Guard}
}

// ReaderPicture returns what a story's reader sees over the frame: see [reader.Reader.Picture].
func (d *Driver) ReaderPicture() *image.NRGBA { return d.reader.Picture() }

// Save keeps the run in a slot.
func (d *Driver) Save(slot reader.Slot) {
	state, err := d.runner.Snapshot()
	if err == nil {
		err = d.slots().Save(slot, reader.Saved{State: state, Input: d.Recording()}, d.runner.Frame())
	}
	if err != nil {
		d.tell("not saved: " + err.Error())
		return
	}
	d.tell(fmt.Sprintf("saved in slot %d", slot))
}

// Load goes on from a slot, or else leaves the run as it is.
func (d *Driver) Load(slot reader.Slot) {
	if d.reloading() {
		return
	}
	saved, err := d.slots().Load(slot)
	if err == nil {
		err = d.runner.Restore(saved.State)
	}
	if err != nil {
		d.tell("not loaded: " + err.Error())
		return
	}
	d.mutex.Lock()
	d.recording = *saved.Input
	d.mutex.Unlock()
	d.timeline.Forget()
	d.wentBack(nil)
	d.tell(fmt.Sprintf("loaded slot %d", slot))
}

// stopSkipping keeps a story that has gone back from racing on, if Skip was on then.
func (d *Driver) stopSkipping() {
	if script := d.runner.Script(); script != nil && script.Story.State().Begun && script.Dialogue.Skip() {
		d.pending = append(d.pending, components.Tap(story.SkipKey)...)
	}
}
