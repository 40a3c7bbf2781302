package playback

import (
	"fmt"

	"example.com/maid/components"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
)

// TakeReaderFrame returns what lies over a story's frame: see [reader.Reader.TakeFrame].
func (d *Driver) TakeReaderFrame() reader.Frame {
	frame, err := d.reader.TakeFrame()
	if err != nil {
		d.tell("the reader's screen is not whole: " + err.Error())
	}
	return frame
}

// Save keeps the run in a slot.
func (d *Driver) Save(slot runner.SaveSlot) {
	d.Runner().Save(slot, func(err error) {
		switch {
		case err != nil:
			d.tell("not saved: " + err.Error())
		case d.Runner().KeepsSlots():
			d.tell(fmt.Sprintf("saved in slot %d", slot))
		default:
			d.tell(fmt.Sprintf("saved in slot %d, but only until the window closes", slot))
		}
	})
}

// Load goes on from a slot, or else leaves the run as it is.
func (d *Driver) Load(slot runner.SaveSlot) {
	if d.reloading() {
		return
	}
	if err := d.Runner().Load(slot); err != nil {
		d.tell("not loaded: " + err.Error())
		return
	}
	d.wentBack(nil)
	d.tell(fmt.Sprintf("loaded slot %d", slot))
}

// stopSkipping keeps a story that has gone back from racing on, if Skip was on then.
func (d *Driver) stopSkipping() {
	if script := d.Runner().Script(); script != nil && script.Story.State().Begun && script.Dialogue.Skip() {
		d.pending = append(d.pending, components.Tap(story.SkipKey)...)
	}
}
