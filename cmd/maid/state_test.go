package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/snapshot"
)

// linesFrom drops the first lines of a text.
func linesFrom(text string, first int) string {
	return strings.Join(strings.SplitAfter(text, "\n")[first:], "")
}

func TestARunGoesOnFromItsSnapshot(t *testing.T) {
	state := filepath.Join(t.TempDir(), "new", "a.state")
	whole := succeed(t, "run", "--frames", "90", "--fps", "20", "--hash")
	succeed(t, "run", "--frames", "50", "--fps", "20", "--save-state", state)
	assert.Equal(t, linesFrom(whole, 50), succeed(t, "run", "--frames", "90", "--load-state", state, "--hash"))
	assert.Equal(t, linesFrom(whole, 70),
		succeed(t, "run", "--frames", "90", "--load-state", state, "--from", "70", "--hash"))

	assert.Contains(t, refuse(t, 1, "run", "--frames", "40", "--load-state", state), "after 50 frames")
	assert.Contains(t, refuse(t, 1, "run", "--fps", "30", "--load-state", state), "20 frames a second")
	assert.Contains(t, refuse(t, 1, "run", writeScene(t, "sleep 1"), "--load-state", state), "another script")
	writeFile(t, state, readFile(t, state)[:100])
	assert.Contains(t, refuse(t, 1, "run", "--load-state", state), "a.state: the snapshot is damaged")
}

func TestFromStartsEveryOutputLate(t *testing.T) {
	scene := writeScene(t, "screen 99 99\nset-present-clear 0\nset-message-glyph-delay 0\n"+
		"again:\npage 0\nadd $n $n 1\ntext 0 $n\npause 0\nlt $more $n 6\njcc $more again -1")
	folder := t.TempDir()
	whole := succeed(t, "run", scene, "--hash")
	assert.Equal(t, linesFrom(whole, 4), succeed(t, "run", scene, "--from", "4", "--hash"))
	said := succeed(t, "run", scene, "--from", "4", "--transcript", "-", "--shot-pages", folder,
		"--shot-sequence", folder)
	assert.Equal(t, "5\n6\n", said)
	for name, exists := range map[string]bool{
		"page_0004": false, "page_0005": true, "frame_0003": false, "frame_0004": true,
	} {
		found, _ := filepath.Glob(filepath.Join(folder, name+".png"))
		assert.Equal(t, exists, len(found) == 1, name)
	}
	assert.Contains(t, refuse(t, 1, "run", scene, "--from", "99"), "there is no frame 99")
	assert.Contains(t, refuse(t, statusUsage, "run", scene, "--from", "5", "--frames", "5"), "--from 5")
}

// The stored files are never renewed: a change to the names in any state needs a
// new version, a migration, and one more file.
func TestSnapshotsOfEveryVersionStillOpen(t *testing.T) {
	const scene, taken = "../../testdata/snapshots/scene.maid", 15
	run := []string{"run", scene, "--frames", "70", "--hash", "--transcript", "-", "--record-audio"}
	folder := t.TempDir()
	sound, restoredSound := filepath.Join(folder, "a.wav"), filepath.Join(folder, "b.wav")
	want := succeed(t, append(run, sound, "--from", strconv.Itoa(taken))...)
	for version := 1; version <= snapshot.Version; version++ {
		state := fmt.Sprintf("../../testdata/snapshots/version-%d.state", version)
		assert.Equal(t, want, succeed(t, append(run, restoredSound, "--load-state", state)...), state)
		assert.Equal(t, readFile(t, sound), readFile(t, restoredSound), state)
	}
}

func TestLoadStateTakesASlot(t *testing.T) {
	slot, err := filepath.Abs("../../internal/host/playback/testdata/slots1/story1.slot")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	writeFile(t, "test.maid", strings.ReplaceAll(`maid 2;screen 320 240;set-message-glyph-delay 0;`+
		`say "A" "one";say "two";choice;option "x";option "y";end;say "end"`, ";", "\n"))
	assert.Equal(t, "two\nx\nend\n", succeed(t, "run", "test.maid", "--load-state", slot, "--transcript", "-"))

	writeFile(t, "cut.slot", readFile(t, slot)[:100])
	assert.Contains(t, refuse(t, 1, "run", "test.maid", "--load-state", "cut.slot"), "cut.slot: the slot is damaged")
}

func TestAStoredProfileWinsOverASnapshots(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "s.maid", strings.ReplaceAll(`global int $n 0;sleep 50;load-shared-profile-int $n
		add $n $n 1;store-shared-profile-int $n;sleep 100;text 0 $n`, ";", "\n"))
	succeed(t, "run", "s.maid", "--frames", "1", "--save-state", "a.state")
	run := []string{"run", "s.maid", "--load-state", "a.state", "--transcript", "-"}
	assert.Equal(t, "1\n", succeed(t, append(run, "--profile", "p.json")...))
	assert.Equal(t, "2\n", succeed(t, append(run, "--profile", "p.json")...))
	assert.Equal(t, "3\n", succeed(t, append(run, "--profile", "p.json", "--from", "6")...))
	assert.Equal(t, "1\n", succeed(t, run...))
}
