// Package display puts a driver in a window, with its sound. It is the only package that
// links a display or a sound library, and does not under the nowindow tag.
package display

import (
	"errors"

	"example.com/maid/internal/asset/cursor"
)

// ErrNoDisplay starts the error of a window that could not be opened.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// Options set up the window.
type Options struct {
	Title         string
	FullScreen    bool
	Typing        bool // typed characters are events even outside the dialog for a name
	Shipped       bool // to readers, so that the developer's keys are off
	AllKeys       bool // reach the run: the developer's are off, and so is the screenshot's
	MouseAsFinger bool
	Scale         int           // of the canvas, at which the window opens; 0 is 1
	Cursor        cursor.Cursor // unless a script sets one; without an image, the desktop's own
	HideCursor    bool          // the desktop's own
	Warn          func(message string)
}
