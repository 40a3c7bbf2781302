package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/need"
	"example.com/maid/internal/testkit/scenetest"
)

// tree returns all that lies in the current folder, by path.
func tree(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	require.NoError(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			found[path] = readFile(t, path)
		}
		return err
	}))
	return found
}

// enterProject makes a folder of things to lose the current one.
func enterProject(t *testing.T) {
	game := smallGame(t)
	compiled := compile(t, "exit")
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("game", os.DirFS(game)))
	room := string(gradient(picture.PNG, 4, 4, 255))
	for name, content := range map[string]string{
		"intro.maid":           "drwa",
		"intro.txt":            "// An opening\nscreen 40 30\ntext 0 \"Hello\"",
		"late.maid":            "screen 8 8\nsleep 50\nload \"ART/room.png\" 1 -1\nsfx-load \"bell.wav\" 0",
		"pages.maid":           "screen 8 8\npause 0\nload \"pages/page_0001.png\" 1 -1",
		"art/room.png":         room,
		"pages/page_0001.png":  room,
		"patch/ROOM.AGF":       room,
		"bell.wav":             string(gametest.Tone(440, 10)),
		"walk.txt":             "maid-input 1\n1 end\n",
		"listing.txt":          scenetest.ListingHeader + "exit",
		"A.BIN":                string(compiled),
		"out/earlier.png":      room,
		"out/transcript.txt":   "Wait\nHana:\n",
		"out/profile.json":     `{"maid_profile": 1}`,
		"out/page_0001.png.gz": "",
	} {
		writeFile(t, name, content)
	}
	require.NoError(t, os.Link("art/room.png", "twin.png"))
}

func TestNoOutputReplacesWhatWouldBeMissed(t *testing.T) {
	enterProject(t)
	link := "ART" // on Windows another way to the folder, as a link is
	if need.HasLinks(t) {
		link = "link"
		require.NoError(t, os.Symlink("art", link))
	}
	packs, err := filepath.Glob("game/*.AAI")
	require.NoError(t, err)
	before := tree(t)
	for _, line := range []string{
		// A script, even when the output's name was forgotten.
		"run --frames 1 --shot intro.maid", "run --frames 1 --transcript intro.txt",
		"run --frames 1 --shot listing.txt", "run --frames 1 --record-audio A.BIN",
		"play --record-input intro.maid", "run --profile intro.txt",
		"bench --objects 1 --frames 1 --cpuprofile intro.maid",
		"disasm A.BIN -o intro.maid", "asm listing.txt -o listing.txt",

		// What the run reads, however late and by whatever spelling.
		"run late.maid --record-audio bell.wav", "run late.maid --shot link/../art/room.png",
		"run late.maid --shot twin.png", "run late.maid --shot new/../link/room.png",
		"run late.maid --record-audio out/earlier.png --transcript art/room.png",
		"run pages.maid --shot-pages pages", "run late.maid --input walk.txt --transcript ./walk.txt",
		"run SC0000 --game game --overlay patch --shot patch/ROOM.AGF",
		"run late.maid --profile out/profile.json --shot out/profile.json",
		"convert art/room.png link/room.png", "run --shot out/new --transcript out/./new",

		// A game.
		"convert art/room.png --format agf game/DATA1.ALF", "asm listing.txt -o game/SYS4INI.BIN",
		"disasm A.BIN -o " + packs[0], "run game --shot game/new/shot.png",
		"run game --shot-sequence game/frames", "extract game -o link/../game/all",
	} {
		args := strings.Fields(strings.ReplaceAll(line, "link/", link+"/"))
		assert.Contains(t, refuse(t, statusUsage, args...), "will not write "+args[len(args)-1])
		require.Equal(t, before, tree(t), line)
	}
	assert.NoDirExists(t, "game/new")
}

func TestAnEarlierOutputAndAPatchFileCanBeReplaced(t *testing.T) {
	enterProject(t)
	for _, line := range []string{
		"run late.maid --shot out/earlier.png", "run intro.txt --transcript out/transcript.txt",
		"asm listing.txt -o A.BIN", "disasm A.BIN -o listing.txt", "asm listing.txt -o game/SC0000.BIN",
		"convert art/room.png game/room.agf", "extract game -o all", "run late.maid --shot shot.maid",
	} {
		succeed(t, strings.Fields(line)...)
		succeed(t, strings.Fields(line)...)
	}
}

func TestPicturesOfAnEarlierRunAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	scene := writeScene(t, "screen 8 8\npause 0\npause 0\npause 0")
	writeFile(t, "p/page_cover.png", "mine")
	assert.Empty(t, maid(t, "run", scene, "--shot-pages", "p", "--shot-sequence", "p").stderr)
	got := maid(t, "run", scene, "--shot-pages", "p", "--shot-page", "1")
	assert.Regexp(t, `^warning: p.page_0002.png and 1 more are left from an earlier run\n$`, got.stderr)
	got = maid(t, "run", scene, "--shot-sequence", "p", "--frames", "1")
	assert.Contains(t, got.stderr, "frame_0001.png")
	assert.Equal(t, "mine", readFile(t, "p/page_cover.png"))
}
