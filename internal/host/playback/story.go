package playback

import (
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
)

// ReaderPicture returns what a story's reader sees over the frame: see reader.Picture.
func (d *Driver) ReaderPicture() *image.NRGBA { return d.reader.Picture() }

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
