//go:build wine

// These tests run on Linux, and use the Windows build as its users would. ".ci/wine" prepares them.

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/xvfb"
)

func wine(t *testing.T, program string, args ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), os.Getenv("WINE"), append([]string{program}, args...)...)
}

// onWindows runs a command line that must work, and returns all that it prints.
func onWindows(t *testing.T, args ...string) string {
	printed, err := os.Create(t.TempDir() + "/printed") // Wine's services would keep a pipe open
	require.NoError(t, err)
	cmd := wine(t, os.Getenv("MAID_EXE"), args...)
	cmd.Stdout, cmd.Stderr = printed, printed
	require.NoError(t, errors.Join(cmd.Run(), printed.Close()), "%s", readFile(t, printed.Name()))
	return readFile(t, printed.Name())
}

// wineDesktop starts an X server, and Wine anew, which keeps the first display that it sees.
func wineDesktop(t *testing.T) *desktop {
	endWine := func() { _ = exec.Command(os.Getenv("WINESERVER"), "--kill").Run() } // fails if none runs
	endWine()
	d := &desktop{t: t, server: xvfb.Start(t)}
	t.Cleanup(endWine)
	for _, setting := range d.server.Env {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	d.xdotool("mousemove", "0", "0") // off the buttons
	return d
}

// openOnWindows starts a program with no console, and waits for its window of some title.
func (d *desktop) openOnWindows(title, program string, args ...string) {
	d.maid = wine(d.t, program, args...)
	d.open(func() string { return d.server.WindowNamed(title) })
}

func TestWindowsDrawsTheSameFrames(t *testing.T) {
	assert.Contains(t, onWindows(t, "selftest"), "SELFTEST OK")
	assert.Equal(t, succeed(t, "run", "--hash"), onWindows(t, "run", "--hash"))
}

func TestWindowsWarnsThatThereIsNoSoundDevice(t *testing.T) {
	wineDesktop(t)
	assert.Contains(t, onWindows(t, "play", "--frames", "2"), "warning: there is no sound device")
}

func TestWindowsShipsAStoryThatTurnsItsPageAndSaves(t *testing.T) {
	t.Chdir(writeLantern(t))
	onWindows(t, "ship", "s.maid", "--for", "windows", "-o", "out.zip")
	folder := filepath.Join(unpack(t, "out.zip"), "Lantern One")
	program := filepath.Join(folder, "Lantern One.exe")
	saves := os.Getenv("WINEPREFIX") + "/drive_c/users/*/AppData/Roaming/maid/stories/lantern-one-*/"

	d := wineDesktop(t)
	d.openOnWindows("Lantern: One", program)
	d.readToRed()
	d.await("the quick save", func() bool {
		d.xdotool("key", "--delay", "100", "q")
		slots, _ := filepath.Glob(saves + "quick.slot")
		return len(slots) == 1
	})
	d.xdotool("key", "alt+F4")
	require.NoError(t, d.maid.Wait())
	profiles, err := filepath.Glob(saves + "profile.json")
	require.NoError(t, err)
	assert.Len(t, profiles, 1)

	d.openOnWindows("Lantern: One", program)
	assert.False(t, d.readToRed(), "Continue leads to the saved page")
	d.xdotool("key", "alt+F4")
	require.NoError(t, d.maid.Wait())

	require.NoError(t, os.Remove(folder+"/story.data"))
	d.openOnWindows("Lantern One.exe", program)
	d.xdotool("key", "Return")
	assert.EqualError(t, d.maid.Wait(), "exit status 1", "after the box with the error")
}

func TestWindowsShowsTheErrorOfADroppedFileInABox(t *testing.T) {
	t.Chdir(t.TempDir())
	d := wineDesktop(t)
	d.openOnWindows("maid", os.Getenv("MAID_EXE"), writeFile(t, "bad.maid", "nonsense 1"))
	d.xdotool("key", "Return")
	assert.EqualError(t, d.maid.Wait(), "exit status 1")
}
