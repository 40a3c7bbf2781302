package window

import (
	"cmp"
	"context"
	"log"

	"example.com/maid/engine"
	"example.com/maid/internal/host/alert"
	"example.com/maid/internal/host/display"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
)

// shipped is set through the linker by "maid ship".
var shipped string

// Options set up the window. The zero value of each field is its default.
type Options struct {
	Title      string // the story's title, or else "maid"
	FullScreen bool
}

// Show steps an engine at its own rate and shows each frame, until the window
// is closed, the script or a system quits, or a tick fails. Pages wait for the player.
//
// Slots and a script's profile are there again at the next start: see engine.Config.Saves.
//
// Call it from the main goroutine, and only once in a process.
func Show(e *engine.Engine, o Options) error {
	r := runner.Behind(e)
	r.Attend()
	warn := r.Config().Script.Warn
	if warn == nil {
		warn = func(message string) { log.Print(message) }
	}
	title := cmp.Or(o.Title, r.StoryTitle(), "maid")
	options := display.Options{Title: title, FullScreen: o.FullScreen, Typing: true, Shipped: shipped != "", Warn: warn}
	r.OpenUsersFiles(warn)
	err := display.Show(context.Background(), playback.New(r, playback.Config{}), options)
	if unsaved := r.Flush(); unsaved != nil {
		warn(unsaved.Error())
	}
	if err != nil && options.Shipped {
		alert.Show(title, err.Error())
	}
	return err
}
