// Package window plays an engine in a window, with input and sound, as "maid play" does. It needs
// no cgo.
//
// The window keeps some keys for the developer. F1 shows frame times and the objects under the
// pointer. F5 pauses, F6 steps, F7 and F8 change the pace, and F9 rewinds. F11 fills the screen,
// and F12 saves a screenshot. To get these keys in your game, set [Options.NoDeveloperKeys]. A
// program that "maid ship" has built always gets F1 and F5 to F9.
//
// With GOOS=js the game fills a web page, which "maid web" builds. Shift+F4 pauses there, since the
// browser keeps F5, F11 and F12.
//
// With the build tag nowindow, no display or sound library is linked, and [Show] fails.
package window
