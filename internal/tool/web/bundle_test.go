package web

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/gametest"
)

// enter goes into a new folder with some scripts, and with a picture under each other name.
func enter(t *testing.T, scripts map[string]string, pictures ...string) {
	files := fstest.MapFS{}
	for name, script := range scripts {
		files[name] = &fstest.MapFile{Data: []byte(script)}
	}
	for i, name := range pictures {
		shade := func(int, int) color.NRGBA { return color.NRGBA{R: uint8(10 + i), A: 255} }
		files[name] = &fstest.MapFile{Data: gametest.Picture(picture.PNG, 4, 4, shade)}
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", files))
}

func needs(t *testing.T, script string) (files, warnings []string, err error) {
	src, err := source.Open(script, source.Options{})
	require.NoError(t, err)
	files, err = Needs(t.Context(), src, runner.Config{}, func(w string) { warnings = append(warnings, w) })
	for i, file := range files {
		files[i] = filepath.ToSlash(filepath.Clean(file))
	}
	return files, warnings, err
}

func TestAScriptNeedsWhatAnyBranchNamesAndNothingElse(t *testing.T) {
	enter(t, map[string]string{
		"s.maid": `maid 2
			include "part.maid"
			int $n = 2
			load "face{$n}.png" 1 -1
			say "notes.txt"
			choice
			option "Stay"
			option "Go"
				scene "Art\\Lake.PNG"
				play-bgm 7
				call-script "next/chapter"
				load "gone.png" 1 -1
			end`,
		"part.maid":    "say \"Hello\"",
		"next/chapter": "load \"../bare\" 1 -1\ncall-script \"../s.maid\"",
		"notes.txt":    "private", "BGM007.OGG": "",
	}, "art/lake.png", "face1.png", "face2.png", "bare", "unused.png")

	files, warnings, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(files))),
		[]string{"s.maid", "part.maid", "face2.png", "art/lake.png", "BGM007.OGG", "next/chapter", "bare"})
	require.Len(t, warnings, 2)
	assert.Regexp(t, `^s.maid:4:.*".png" is no file.*--with`, warnings[0])
	assert.Regexp(t, `^s.maid:12:.*gone.png`, warnings[1])
}

func TestAScriptThatFailsAtOnceIsRefused(t *testing.T) {
	enter(t, map[string]string{"s.maid": `load "gone.png" 1 -1`})
	_, _, err := needs(t, "s.maid")
	assert.ErrorContains(t, err, "s.maid:1:")
}

func TestAScriptThatNeverEndsIsTriedForAWhile(t *testing.T) {
	enter(t, map[string]string{"s.maid": "again:\nsleep 16\njmp again"})
	files, _, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.Equal(t, []string{"s.maid"}, files)
}

func TestABundleDrawsWhatTheDiskDoes(t *testing.T) {
	const script = "my story/場面.maid"
	enter(t, map[string]string{"mono.ttf": string(gomono.TTF), script: `
		load "../ART/a.png" 1 -1
		random $x 90
		draw 1 1 0 0 0 0 $x 0
		text 0 "Hello"`}, "art/a.png")
	config := runner.Config{Size: image.Pt(300, 200), FPS: 30, Seed: new(uint32(5)), Rules: "age"}
	var err error
	config.Script.Fonts, err = text.LoadFonts("mono.ttf")
	require.NoError(t, err)
	onDisk, err := source.Open(script, source.Options{})
	require.NoError(t, err)
	want := lastFrame(t, onDisk, config)

	files, _, err := needs(t, script)
	require.NoError(t, err)
	packed, err := Bundle{script, files, []string{"mono.ttf"}, config}.Pack(t.Context())
	require.NoError(t, err)
	assert.NotContains(t, string(packed), t.Name(), "the folders above stay private")

	t.Chdir(t.TempDir())
	src, unpacked, err := OpenBundle(packed)
	require.NoError(t, err)
	assert.Equal(t, want, lastFrame(t, src, unpacked))
	assert.Equal(t, 30, unpacked.FPS)
	assert.Equal(t, "age", unpacked.Rules)
}

func lastFrame(t *testing.T, src *source.Source, config runner.Config) string {
	r, err := runner.New(src, config)
	require.NoError(t, err)
	require.NoError(t, r.Finish(t.Context(), 0))
	return r.Hash()
}

func TestAnAbsolutePathIsRefused(t *testing.T) {
	enter(t, nil, "a.png")
	whole, err := filepath.Abs("a.png")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("s.maid", []byte(`load "`+filepath.ToSlash(whole)+`" 1 -1`), 0o666))
	files, warnings, err := needs(t, "s.maid")
	require.NoError(t, err)
	assert.Len(t, warnings, 1)
	_, err = Bundle{Script: "s.maid", Files: files}.Pack(t.Context())
	assert.ErrorContains(t, err, "absolute path")
}
