// Package window shows an engine in a window, with input and sound, as
// "maid play" does. It needs no cgo.
//
// F1 shows frame times and the objects under the pointer, F5 pauses, F6 steps,
// F7 and F8 change the pace, F11 fills the screen and F12 saves a screenshot.
// All other input goes to the script, and to [ecs.World.Events].
// In a program that "maid ship" has built, so do F1 and F5 to F9, as they do
// with [Options.NoDeveloperKeys].
//
// With GOOS=js it fills a web page, which "maid web" builds. Shift+F4 pauses there,
// since F5, F11 and F12 stay the browser's.
//
// With the build tag nowindow no display or sound library is linked, and [Show] fails.
package window
