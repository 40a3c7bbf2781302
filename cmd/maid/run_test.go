package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/testkit/gametest"
)

const examples, benchScenes = "../../testdata/examples/", "../../bench/scenes/"

func readPicture(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	m, err := picture.Decode([]byte(readFile(t, path)))
	require.NoError(t, err)
	return m
}

// checkExpected runs each scene that a folder's expected.tsv lists.
func checkExpected(t *testing.T, folder string, exact func(args []string) string) {
	for _, line := range strings.Split(strings.TrimSpace(readFile(t, folder+"expected.tsv")), "\n")[1:] {
		cells := strings.Fields(line)
		script, args := cells[0], []string{folder + cells[0], "--frames", cells[1], "--rules", cells[2]}
		if cells[3] == "exact" {
			assert.Equal(t, cells[4], exact(args), script)
			continue
		}
		shot := filepath.Join(t.TempDir(), "shot.png")
		succeed(t, append([]string{"run", "--shot", shot}, args...)...)
		got := readPicture(t, shot)
		want := readPicture(t, folder+"expected/"+strings.TrimSuffix(script, "maid")+"png")
		far := map[int]bool{}
		for i := range want.Pix {
			if max(got.Pix[i], want.Pix[i])-min(got.Pix[i], want.Pix[i]) > 4 {
				far[i/4] = true
			}
		}
		assert.Less(t, len(far), len(want.Pix)/4/200, script)
	}
}

func TestExamplesMatchWithEveryKernel(t *testing.T) {
	for _, kernel := range raster.Kernels() {
		checkExpected(t, examples, func(args []string) string {
			return lastHash(t, append(args, "--kernel", kernel)...)
		})
	}
}

func TestAFilteredSceneIsTheSameForEveryKernelAndWorkerCount(t *testing.T) {
	want := succeed(t, "run", benchScenes+"spin-1k.maid", "--frames", "3", "--hash")
	for i, kernel := range raster.Kernels() {
		assert.Equal(t, want, succeed(t, "run", benchScenes+"spin-1k.maid", "--frames", "3", "--hash",
			"--kernel", kernel, "--workers", fmt.Sprint(1+3*i)))
	}
}

func TestTheDemoEndsOnItsScene(t *testing.T) {
	folder := t.TempDir()
	assert.Contains(t, succeed(t, "run", "--shot", folder+"/new/demo.png", "--shot-pages", folder,
		"--transcript", "-"), "ようこそ")
	assert.Equal(t, readPicture(t, "../../docs/images/demo.png"), readPicture(t, folder+"/new/demo.png"))
	assert.FileExists(t, folder+"/page_0003.png")
	assert.NoFileExists(t, folder+"/page_0004.png")
}

func TestHowLongARunIs(t *testing.T) {
	scene := writeScene(t, "screen 8 8\nsleep 100\npause 0\npause 0")
	for want, args := range map[int][]string{
		9: nil, 4: {"--fps", "10"}, 30: {"--frames", "30"}, 8: {"--shot-page", "2"},
	} {
		assert.Equal(t, want, strings.Count(succeed(t,
			append([]string{"run", scene, "--hash"}, args...)...), "\n"), args)
	}
	assert.Contains(t, refuse(t, statusFailed, "run", scene, "--shot-page", "3"), "no page 3")
	assert.Contains(t, refuse(t, statusFailed, "run", scene, "--max-frames", "5"), "FRAME-LIMIT")
}

func TestAReplayTakesItsSettingsAndEndsAtItsLastTick(t *testing.T) {
	scene := writeScene(t, "random $n 1000\ntext 9 $n\npause 0\nget-monotonic-time-ms $t\ntext 9 $t\npause 0\ntext 9 0")
	recording := writeFile(t, scene+".txt", "maid-input 1\nfps 10\nseed 2\n5 click\n9 end\n")
	out := succeed(t, "run", scene, "--input", recording, "--transcript", "-", "--hash")
	assert.Regexp(t, `(?s)^45\n0 .*\n500\n5 .*\n9 \w+\n$`, out)
	assert.Contains(t, refuse(t, statusFailed, "run", scene, "--input",
		writeFile(t, recording, "maid-input 2\n")), recording+":1: ")
}

func TestAFolderAndPathsMayBeSpelledAnyWay(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my 絵 folder")
	writeFile(t, folder+"/Art/Disc.bmp", readFile(t, examples+"disc.bmp"))
	plain := writeFile(t, folder+"/a.maid", "load \"Art/Disc.bmp\" 1 #ff00ff\ndraw 1 1 0 0 0 0 5 5\n")
	odd := writeFile(t, folder+"/b.maid", "\ufeffLOAD\t\"ART\\DISC.BMP\", 1, #FF00FF\r\n\tDRAW 1,1,0,0,0,0,5,5")
	assert.Equal(t, lastHash(t, plain), lastHash(t, odd))
	assert.NotEqual(t, lastHash(t, plain), lastHash(t, writeScene(t, "")))
}

func TestBadInputNamesItsLineAndKeepsAnEarlierOutput(t *testing.T) {
	folder := t.TempDir()
	whole := gametest.Picture(picture.PNG, 40, 40, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(x * y), 0, 0, 255}
	})
	huge := bytes.Clone(whole)
	binary.BigEndian.PutUint64(huge[16:], 60000<<32|60000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for name, data := range map[string]string{
		"cut.png": string(whole[:len(whole)/2]), "huge.png": string(huge), "text.png": "hello",
	} {
		writeFile(t, filepath.Join(folder, name), data)
	}
	shot := writeFile(t, folder+"/out/shot.png", "earlier")
	for line, cause := range map[string]string{
		"drwa": "unknown mnemonic", "erase": "first count", "jmp x": "undefined label",
		`load "x`: "quote", "sleep 9999999999": "too large",
		`load "gone.png" 1 -1`: "gone.png", `load "cut.png" 1 -1`: "cut.png",
		`load "text.png" 1 -1`: "not an image", `load "huge.png" 1 -1`: "60000x60000",
		"release 1000": "slot 1000", "screen 0 1": "canvas", "create 1 16385 1 0": "16384",
		"create 1 4000 4000 0": "limit",
		"jmp top":              "STEP-LIMIT", "call top": "256", "u00417E30 1 2": "not implemented",
	} {
		scene := writeFile(t, folder+"/bad.maid", "top:\n"+line)
		message := refuse(t, statusFailed, "run", scene, "--shot", shot, "--record",
			folder+"/out/run.gif", "--max-pixel-mib", "16", "--max-steps", "9000000")
		assert.True(t, strings.HasPrefix(message, scene+":2:"), message)
		assert.Contains(t, message, cause)
	}
	left, err := os.ReadDir(folder + "/out")
	require.NoError(t, err)
	assert.Len(t, left, 1)
	assert.Equal(t, "earlier", readFile(t, shot))
}

func TestWrongUsage(t *testing.T) {
	scene := writeScene(t, "")
	for _, args := range [][]string{
		{"--frames", "0"}, {"--size", "0x5"}, {"--kernel", "mmx"}, {"--rules", "other"},
		{"--encoding", "klingon"}, {"--shot", scene},
		{"--hash", "--record", "-"}, {"--shot", scene + ".x", "--transcript", scene + ".x"},
		{"--record", filepath.Dir(scene) + "/video"},
	} {
		refuse(t, statusUsage, append([]string{"run", scene}, args...)...)
	}
	assert.Contains(t, refuse(t, statusFailed, "run", scene, "--font", scene), "font")
}
