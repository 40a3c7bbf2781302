// Package display puts a driver in a window, with its sound. It is the only package that
// links a display or a sound library, and does not under the nowindow tag.
package display

import "errors"

// ErrNoDisplay starts the error of a window that could not be opened.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// Options set up the window.
type Options struct {
	Title      string
	FullScreen bool
	Typing     bool // typed characters are events even outside the dialog for a name
	Shipped    bool // to readers, so that the developer's keys are off
	Warn       func(message string)
}
