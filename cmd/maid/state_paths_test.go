package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// nestedScripts returns a folder in which each script names files beside itself. The scene must never
// change, since a stored snapshot is of it.
func nestedScripts(t *testing.T) fstest.MapFS {
	t.Helper()
	picture, err := os.ReadFile("../../testdata/examples/glow.png")
	require.NoError(t, err)
	movie, err := os.ReadFile("../../internal/asset/mpeg/testdata/small.mpg")
	require.NoError(t, err)
	folder := fstest.MapFS{}
	for name, data := range map[string]string{
		"play/a.maid": "maid 2\nscreen 64 48\ninclude \"sub/part.maid\"\ntext 0 \"one\"\npause 0\npage 0\n" +
			"call-script \"SUB\\b.maid\"",
		"play/sub/part.maid": "load \"a.png\" 1 -1\ndraw 1 1 0 0 0 0 0 0",
		"play/sub/b.maid": "load \"b.png\" 2 -1\ndraw 2 2 0 0 0 0 9 9\nsfx-load \"b.wav\" 0\nsfx-start-loop 0\n" +
			"page 0\ntext 0 \"two\"\npause 0\ncall-script \"../../lib/c.maid\"",
		"lib/c.maid": "load \"../play/a.png\" 3 -1\ncreate 4 32 32 0\nplay-movie-to-surface \"c.mpg\" 4 0 0\n" +
			"draw 4 4 0 0 0 0 20 20\npage 0\nsleep 5000",
		"play/list.txt": scenetest.ListingHeader + "set-texture \"gone.png\" 1 0\nset-texture \"a.png\" 1 0\nsleep 1000",
		"play/a.png":    string(picture), "play/sub/b.png": string(picture),
		"play/sub/b.wav": string(gametest.Tone(440, 300)), "lib/c.mpg": string(movie),
	} {
		folder[name] = &fstest.MapFile{Data: []byte(data)}
	}
	game := gametest.Game{Files: []gametest.File{
		{Name: "SYSTEM4.BIN", Data: scenetest.Compile(t, "call-script 1")},
		{Name: "SC0000.BIN", Data: scenetest.Compile(t, "set-texture 2 1 0;sleep 1000")},
		{Name: "A.PNG", Data: picture},
	}}.FS()
	for name, file := range game {
		folder["play/game/"+name] = file
	}
	return folder
}

func sumOf(t *testing.T, path string) string {
	t.Helper()
	return fmt.Sprintf("%x", sha256.Sum256([]byte(readFile(t, path))))
}

func TestASnapshotDoesNotDependOnHowItsScriptWasNamed(t *testing.T) {
	here, there := t.TempDir(), filepath.Join(t.TempDir(), "a copy")
	for _, folder := range []string{here, there} {
		require.NoError(t, os.CopyFS(folder, nestedScripts(t)))
	}
	state := filepath.Join(t.TempDir(), "a.state")
	t.Chdir(filepath.Join(here, "play"))
	for _, script := range []string{"a.maid", "list.txt", "game"} {
		succeed(t, "run", script, "--frames", "20", "--save-state", state)
		want := sumOf(t, state)
		for _, typed := range []string{"./", "../play/", "sub/../", here + "/play/", there + "/play/"} {
			succeed(t, "run", typed+script, "--frames", "20", "--save-state", state)
			assert.Equal(t, want, sumOf(t, state), typed+script)
		}
		run := []string{"run", script, "--frames", "30", "--hash"}
		assert.Equal(t, linesFrom(succeed(t, run...), 20), succeed(t, append(run, "--load-state", state)...))
	}

	writeFile(t, "lib.maid", `call-script "sub/bad.maid"`)
	writeFile(t, "sub/bad.maid", `load "gone.png" 1 -1`)
	assert.Regexp(t, `\.\./play/sub/bad\.maid:1:1: .*\.\./play/sub/gone\.png(.|\n)*from \.\./play/lib\.maid:1:1`,
		filepath.ToSlash(refuse(t, 1, "run", "../play/lib.maid")))
}

func TestASnapshotOutlastsAChangeOfLetterCase(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, nestedScripts(t)))
	t.Chdir(folder)
	succeed(t, "run", "play/a.maid", "--frames", "20", "--save-state", "a.state")
	run := []string{"run", "play/a.maid", "--frames", "30", "--hash"}
	want := linesFrom(succeed(t, run...), 20)
	require.NoError(t, os.Rename("play/sub", "play/SUB"))
	assert.Equal(t, want, succeed(t, append(run, "--load-state", "a.state")...))
}

// The stored file is from "maid run play/a.maid --frames 20", and holds that path.
func TestASnapshotOfVersion1LosesItsTypedPaths(t *testing.T) {
	old, err := filepath.Abs("../../testdata/snapshots/version-1-nested.state")
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, nestedScripts(t)))
	t.Chdir(folder)
	for _, script := range []string{"play/a.maid", filepath.Join(folder, "play", "a.maid")} {
		run := []string{"run", script, "--frames", "30", "--hash", "--save-state"}
		whole := succeed(t, append(run, "whole.state")...)
		assert.Equal(t, linesFrom(whole, 20), succeed(t, append(run, "resumed.state", "--load-state", old)...))
		assert.Equal(t, sumOf(t, "whole.state"), sumOf(t, "resumed.state"))
	}
}
