package window

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"log"

	"example.com/maid/engine"
	"example.com/maid/internal/asset/cursor"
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

	// Scale enlarges the window to this many times the canvas's size. If the screen is too small, it
	// takes the largest whole number that fits. It has no effect on a web page.
	Scale int

	// Cursor replaces the desktop's cursor, and is enlarged with the canvas. It may be up to 256 pixels
	// wide and high. A cursor that a script sets overrides both this and HideCursor.
	Cursor     image.Image
	CursorTip  image.Point // the pixel that points, from the picture's top left corner
	HideCursor bool        // shows neither Cursor nor the desktop's

	// NoDeveloperKeys gives the game F1, F5 to F9, F11, F12, and the wheel while Shift is down.
	// F11 and Alt+Enter still fill the screen. On a page, F11 and F12 stay the browser's.
	NoDeveloperKeys bool

	// MouseAsFinger makes the mouse a touch too, while its left button is down. Use it to try touch
	// controls on a desktop, which reports even a touch screen as a mouse.
	MouseAsFinger bool
}

// forDisplay checks the options, and returns those that need no engine.
func (o Options) forDisplay() (d display.Options, err error) {
	d = display.Options{
		FullScreen: o.FullScreen, Scale: o.Scale, HideCursor: o.HideCursor, AllKeys: o.NoDeveloperKeys,
		MouseAsFinger: o.MouseAsFinger, Typing: true, Shipped: shipped != "",
	}
	if o.Scale < 0 {
		return d, fmt.Errorf("window.Options.Scale is %d; it must not be negative", o.Scale)
	}
	if o.Cursor != nil && !o.HideCursor {
		if d.Cursor, err = cursor.New(o.Cursor, o.CursorTip); err != nil {
			return d, fmt.Errorf("window.Options.Cursor: %w", err)
		}
	}
	return d, nil
}

// Show plays an engine in a window, in real time. It returns when the player closes the window, the
// script or a system quits, or a tick fails. A script's pages wait for the player.
//
// From the moment that Show starts, saved games and a script's profile are kept for the program's
// next run: see [engine.Config].
//
// Call it from the main goroutine, and only once in a process.
func Show(e *engine.Engine, o Options) error {
	options, err := o.forDisplay()
	if err != nil {
		return err
	}
	r := runner.Behind(e)
	r.Attend()
	warn := r.Config().Script.Warn
	if warn == nil {
		warn = func(message string) { log.Print(message) }
	}
	options.Title, options.Warn = cmp.Or(o.Title, r.StoryTitle(), "maid"), warn
	r.OpenUsersFiles(warn)
	err = display.Show(context.Background(), playback.New(r, playback.Config{}), options)
	if unsaved := r.Flush(); unsaved != nil {
		warn(unsaved.Error())
	}
	if err != nil && options.Shipped {
		alert.Show(options.Title, err.Error())
	}
	return err
}
