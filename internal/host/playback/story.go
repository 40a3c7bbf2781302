package playback

import (
	"example.com/maid/components"
	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/story"
)

// TakeReaderFrame returns what lies over a story's frame: see [reader.Reader.TakeFrame].
func (d *Driver) TakeReaderFrame() reader.Frame {
	frame, err := d.reader.TakeFrame()
	if err != nil {
		d.Tell("the reader's screen is not whole: " + err.Error())
	}
	return frame
}

// Reader returns the reader of the run's story, if it has one.
func (d *Driver) Reader() *reader.Reader { return d.reader }

// Save keeps the run in a slot.
func (d *Driver) Save(slot runner.SaveSlot) (saved bool) {
	d.Runner().Save(slot, func(err error) {
		switch saved = err == nil; {
		case err != nil:
			d.Tell("not saved: " + err.Error())
		case d.Runner().KeepsSlots():
			d.note("saved in " + slot.String())
		default:
			d.Tell("saved in " + slot.String() + ", but only until the window closes")
		}
	})
	return saved
}

// Load goes on from a slot, or else leaves the run as it is.
func (d *Driver) Load(slot runner.SaveSlot) bool {
	loaded := d.goElsewhere("not loaded", func() error { return d.Runner().Load(slot) })
	if loaded {
		d.note("loaded " + slot.String())
	}
	return loaded
}

// Restart takes a story back to its start.
func (d *Driver) Restart() bool { return d.goElsewhere("not started again", d.Runner().Restart) }

// ChangeLanguage goes on in another of a story's languages.
func (d *Driver) ChangeLanguage(to *source.Source) bool {
	return d.goElsewhere("the language is not changed", func() error { return d.Runner().ChangeLanguage(to) })
}

func (d *Driver) goElsewhere(failure string, move func() error) bool {
	if d.reloading() {
		return false
	}
	if err := move(); err != nil {
		d.Tell(failure + ": " + err.Error())
		return false
	}
	d.wentBack(nil)
	return true
}

// Quit closes the window.
func (d *Driver) Quit() { d.hasQuit = true }

// stopSkipping keeps a story that has gone back from racing on, if Skip was on then.
func (d *Driver) stopSkipping() {
	if script := d.Runner().Script(); script != nil && script.Story.State().Begun && script.Dialogue.Skip() {
		d.pending = append(d.pending, components.Tap(story.SkipKey)...)
	}
}
