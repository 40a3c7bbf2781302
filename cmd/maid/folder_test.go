package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/testkit/scenetest"
)

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	paths, err := filepath.Glob(folder + "/*")
	assert.NoError(t, err)
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}

func TestWholeFoldersAreConverted(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "in/$1$A.txt", scenetest.ListingHeader+"show-text 0 \"あ\"\nu00417E30 1 2")
	writeFile(t, "in/b.maid", "sleep 1")
	writeFile(t, "in/bad1.txt", scenetest.ListingHeader+"nonsense")
	writeFile(t, "in/bad2.maid", `load "a.png" 1 -1`)
	writeFile(t, "in/headless.txt", "exit")
	said := refuse(t, statusFailed, "asm", "in", "-o", "bin")
	assert.Regexp(t, `(?s)headless.txt is left out.*bad1.txt:5:1.*bad2.maid:1:1.*2 of 4 scripts failed`, said)
	assert.Equal(t, []string{"$1$A.BIN", "b.BIN"}, namesIn(t, "bin"))
	assert.Equal(t, succeed(t, "asm", "in/$1$A.txt", "-o", "-"), readFile(t, "bin/$1$A.BIN"))

	succeed(t, "disasm", "bin", "-o", "out")
	assert.Equal(t, succeed(t, "disasm", "bin/b.BIN"), readFile(t, "out/b.txt"))
	assert.Regexp(t, `^0x4 +missing .*1 use, first at out.\$1\$A.txt:\d+:1\n$`, succeed(t, "ops", "--missing", "out"))

	refuse(t, statusUsage, "disasm", "bin")
	writeFile(t, "out/B.maid", "sleep 1")
	assert.Contains(t, refuse(t, statusFailed, "asm", "out", "-o", "bin"), "the same name")
}

func TestPack(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "files/System4.bin", string(compile(t, "call-script 5\nrun-mounted-append-autoruns")))
	writeFile(t, "files/a b.bin", string(compile(t, `show-text 9 "five"`)))
	writeFile(t, "files/$2$AUTORUN.BIN", string(compile(t, `show-text 9 "pack"`)))
	writeFile(t, "files/絵.AGF", "picture")
	writeFile(t, "files/.hidden", "")

	succeed(t, "pack", "files", "-o", "plain")
	assert.Regexp(t, `^0x0 .*System4.bin\n0x1 .*AUTORUN.BIN\n0x2 .*a b.bin\n0x3 +7 .*絵.AGF\n$`,
		succeed(t, "ls", "plain"))

	writeFile(t, "ids.txt", "\ufeff0x5 A B.BIN\r\n\r\n0x2000000\t$2$AUTORUN.BIN\r\n0x7 GONE.BIN")
	got := maid(t, "pack", "files", "-o", "game", "--ids", "ids.txt", "--size", "32x16")
	assert.Contains(t, got.stderr, "GONE.BIN")
	assert.Equal(t, "five\npack\n", succeed(t, "run", "game", "--transcript", "-", "--shot", "shot.png"))
	assert.Equal(t, "(32,16)", readPicture(t, "shot.png").Bounds().Size().String())

	listed := succeed(t, "ls", "game")
	assert.Regexp(t, `0x8 .*絵.AGF`, listed)
	succeed(t, "extract", "game", "-o", "again")
	succeed(t, "pack", "again", "-o", "copy", "--ids", writeFile(t, "ls.txt", listed))
	assert.Equal(t, listed, succeed(t, "ls", "copy"))
	assert.Equal(t, readFile(t, "game/DATA1.ALF"), readFile(t, "copy/DATA1.ALF"))
}

func TestWhatPackRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "files/A.BIN", "a")
	for ids, want := range map[string]string{
		"A.BIN":                "ids.txt:1:1: expected a resource id",
		"0x1 A.BIN\n0x1 B.BIN": "ids.txt:2:1: 0x1 is already the id of A.BIN",
		"0xffffff A.BIN":       "past the limit",
	} {
		writeFile(t, "ids.txt", ids)
		assert.Contains(t, refuse(t, statusFailed, "pack", "files", "-o", "game", "--ids", "ids.txt"), want)
	}
	assert.Contains(t, refuse(t, statusFailed, "pack", "files", "-o", "game", "--title", "é"), "cannot hold")
	assert.NoDirExists(t, "game")
	succeed(t, "pack", "files", "-o", "game")
	assert.Contains(t, refuse(t, statusUsage, "pack", "files", "-o", "game"), "never replaced")
}

func TestAStrayFileInAnOverlayIsNamed(t *testing.T) {
	game, patch := smallGame(t), t.TempDir()
	writeFile(t, patch+"/room.agf", "")
	writeFile(t, patch+"/SC000O.BIN", "")
	assert.Regexp(t, `^warning: .*SC000O.BIN hides no file of the game; the nearest name is SC0000.BIN\n$`,
		maid(t, "ls", game, "--overlay", patch).stderr)
}
