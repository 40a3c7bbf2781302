//go:build darwin

package alert

import "os/exec"

// As arguments, the words cannot become part of the script.
func show(title, message string) {
	_ = exec.Command("/usr/bin/osascript", "-e", "on run argv",
		"-e", "display alert (item 1 of argv) message (item 2 of argv) as critical",
		"-e", "end run", "--", title, message).Run()
}
