// Package alert tells of an error where a program was started with no terminal to print it on.
package alert

import "strings"

// Show shows a message in a box, and waits until that is closed. Only Windows and macOS are sure
// to have such a box, so the caller prints the message too.
func Show(title, message string) {
	show(strings.ReplaceAll(title, "\x00", ""), strings.ReplaceAll(message, "\x00", ""))
}

// IsNeeded reports whether what the program prints on standard error will be lost, as it is on Windows
// when a file is dropped on the program. Ask before opening any file, which could take the number of a
// standard error that has been closed.
func IsNeeded() bool { return isNeeded() }
