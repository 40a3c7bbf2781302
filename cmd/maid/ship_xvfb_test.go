//go:build linux && !nowindow

package main

import (
	"archive/zip"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/xvfb"
)

var lanternRed = color.RGBA{R: 200, A: 255}

// writeLantern returns a new folder with a story in s.maid, whose second page is red.
func writeLantern(t *testing.T) string {
	red := func(int, int) color.NRGBA { return color.NRGBA(lanternRed) }
	folder := t.TempDir()
	writeFile(t, folder+"/art/red.png", string(gametest.Picture(picture.PNG, 400, 300, red)))
	writeFile(t, folder+"/s.maid", `maid 2
		screen 400 300
		story "Lantern: One"
		keep int $visits
		$visits = $visits + 1
		scene #0000c8
		say "The first page."
		scene "Art/Red.png"
		while 1
			say "The second page."
		end`)
	return folder
}

// shipLantern ships that story with no Go and no clone in reach, and returns the archive.
func shipLantern(t *testing.T) string {
	folder := writeLantern(t)
	ship := process(t, "ship", "s.maid", "--for", "linux", "-o", "out.zip")
	ship.Dir, ship.Env = folder, []string{asProgram + "=1", "PATH="}
	printed, err := ship.CombinedOutput()
	require.NoError(t, err, "%s", printed)
	return folder + "/out.zip"
}

// unpack returns a new folder with an archive's files.
func unpack(t *testing.T, archive string) string {
	folder := t.TempDir()
	files, err := zip.OpenReader(archive)
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(folder, files))
	require.NoError(t, files.Close())
	return folder
}

// readToRed presses Enter until the second page shows, and reports whether the first one did.
func (d *desktop) readToRed() (sawBlue bool) {
	d.await("the second page", func() bool {
		shown := d.picture().RGBAAt(2, 150)
		sawBlue = sawBlue || shown == color.RGBA{B: 200, A: 255}
		if shown != lanternRed {
			d.xdotool("key", "--delay", "100", "Return")
		}
		return shown == lanternRed
	})
	return sawBlue
}

func TestAShippedStoryPlaysWithNoGoAndNoClone(t *testing.T) {
	d := &desktop{t: t, server: xvfb.Start(t)}
	archive := shipLantern(t)
	assert.True(t, readFile(t, archive) == readFile(t, shipLantern(t)), "the same story gives the same archive")

	elsewhere := unpack(t, archive)
	require.NoError(t, os.RemoveAll(filepath.Dir(archive)))
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(elsewhere+"/Lantern One/Lantern One", link))
	start := func() *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), link)
		cmd.Dir, cmd.Env = "/", append([]string{asProgram + "=1", "PATH="}, d.server.Env...)
		return cmd
	}

	d.maid = start()
	d.maid.Stderr = &d.stderr
	d.open(d.server.Window)
	d.await("the title", func() bool { return d.server.Xdotool("getwindowname", d.window) == "Lantern: One" })
	d.xdotool("key", "F5") // which would pause it for a developer
	d.readToRed()
	require.NoError(t, d.maid.Process.Signal(os.Interrupt))
	require.NoError(t, d.maid.Wait(), "%s", &d.stderr)
	profiles, err := filepath.Glob(d.server.Home + "/maid/stories/lantern-one-*/profile.json")
	require.NoError(t, err)
	assert.Len(t, profiles, 1, "where maid play keeps it")

	require.NoError(t, os.Remove(elsewhere+"/Lantern One/story.data"))
	said, err := start().CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(said), "Unpack the whole archive")
}

func TestShippedStoriesOfOneNameKeepTheirOwnSaves(t *testing.T) {
	d := &desktop{t: t, server: xvfb.Start(t)}
	t.Chdir(t.TempDir())
	writeFile(t, "story.maid", "maid 2\nkeep int $seen\n$seen = 1\nscene #c80000\nwhile 1\nsay \"Hello\"\nend")
	succeed(t, "ship", "story.maid", "--for", "linux", "-o", "out.zip")
	for range 2 {
		d.maid = exec.CommandContext(t.Context(), unpack(t, "out.zip")+"/story/story")
		d.maid.Env = append([]string{asProgram + "=1"}, d.server.Env...)
		d.open(d.server.Window)
		d.readToRed()
		require.NoError(t, d.maid.Process.Signal(os.Interrupt))
		require.NoError(t, d.maid.Wait())
	}
	profiles, err := filepath.Glob(d.server.Home + "/maid/profiles/*.json")
	require.NoError(t, err)
	assert.Len(t, profiles, 2)
}
