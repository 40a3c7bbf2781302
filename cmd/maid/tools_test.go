package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/tool/measure"
)

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

func TestInspect(t *testing.T) {
	scene := writeFile(t, t.TempDir()+"/s.maid", `load "disc.bmp" 1 0
		draw 256 1 0 0 0 0 400 0
		color 256 0 128 #102030
		draw -4 9 0 0 0 0 0 0
		color -4 0 255 #ff0000
		draw 300 9 0 0 9 9 0 0
		color 300 1 255 #0000ff
		loop-scale 300 1000 200 200 100
		position 500 0 0 0`)
	writeFile(t, filepath.Dir(scene)+"/disc.bmp", readFile(t, examples+"disc.bmp"))
	inspect := func(args ...string) []runner.ObjectJSON {
		return decode[struct{ Objects []runner.ObjectJSON }](t,
			succeed(t, append([]string{"inspect", scene, "--json"}, args...)...)).Objects
	}
	all := inspect("--frame", "30")
	require.Len(t, all, 3)
	assert.Nil(t, all[0].Colorkey)
	assert.Equal(t, "256 1 #000000 128 #102030 alpha 2",
		fmt.Sprintf("%d %d %s %d %s %s %d", all[1].Handle, all[1].Slot, *all[1].Colorkey, all[1].Alpha,
			all[1].Tint, all[1].Blend, all[1].Line))
	assert.Equal(t, "loop-scale", all[2].Channels[0].Name)
	assert.Equal(t, [6]float64{2, 0, 0, 2, 0, 0}, all[2].Transform.Matrix)

	under := inspect("--frame", "30", "--at", "12,12")
	require.Len(t, under, 2)
	assert.Equal(t, "#ff0000 #ff00ff", under[0].Pixel+" "+under[1].Pixel)
	assert.Len(t, inspect("--at", "12,12"), 1)
	assert.Regexp(t, `256 +1 .* #000000 +128 +#102030 +alpha .*s.maid:2:3`, succeed(t, "inspect", scene))
	refuse(t, statusUsage, "inspect", scene, "--at", "800,0")
}

func TestBenchScenesMatchAndAllocateNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws thousands of frames")
	}
	checkExpected(t, benchScenes, func(args []string) string {
		result := decode[measure.Result](t, succeed(t, append([]string{"bench", "--json"}, args...)...))
		assert.Zero(t, result.AllocsPerFrame, args[0])
		return result.LastHash
	})
}

func TestBenchDrawsWhatRunDoes(t *testing.T) {
	for _, args := range [][]string{{benchScenes + "spin-1k.maid"}, {examples + "age-rules.maid", "--rules", "age"}} {
		args = append(args, "--frames", "40")
		result := decode[measure.Result](t, succeed(t, append([]string{"bench", "--json"}, args...)...))
		assert.Equal(t, lastHash(t, args...), result.LastHash)
		assert.Zero(t, result.AllocsPerFrame)
	}
}

func TestBenchOfItsOwnScene(t *testing.T) {
	profile := t.TempDir() + "/cpu.prof"
	result := decode[measure.Result](t,
		succeed(t, "bench", "--objects", "77", "--frames", "3", "--workers", "3", "--json", "--cpuprofile", profile))
	assert.Equal(t, []int{77, 3, 3, 6}, []int{result.Objects, result.Frames, result.Workers, len(result.Systems)})
	assert.NotEmpty(t, readFile(t, profile))
	assert.Regexp(t, `^objects +1 worker +2 workers\n1000 .*\n2000 .*\n$`,
		succeed(t, "bench", "--scaling", "--objects", "2000", "--workers", "2", "--frames", "2"))
}

func TestSweepCountsHaltReasons(t *testing.T) {
	folder := t.TempDir()
	for name, script := range map[string]string{
		"a.maid": "sleep 500", "b.MAID": "", "loop.maid": "a:\njmp a", "bad.maid": "drwa",
		"slow.maid": "a:\nsleep 1\njmp a", "notes.txt": "hello",
	} {
		writeFile(t, filepath.Join(folder, name), script)
	}
	report := findFaults(t, folder, "--max-steps", "1000", "--max-frames", "100")
	assert.Contains(t, report, "loop.maid:2:1")
	assert.True(t, strings.HasSuffix(report, "\nexit=2, ERROR=1, FRAME-LIMIT=1, STEP-LIMIT=1\n"), report)
	refuse(t, statusFailed, "sweep", folder+"/none")
}

func TestOps(t *testing.T) {
	assert.Equal(t, 574, strings.Count(succeed(t, "ops"), "\n"))
	assert.Equal(t, succeed(t, "ops", "FADE"), succeed(t, "ops", "0x202"))
	assert.Contains(t, succeed(t, "ops", "gfx-blit-color"), "fade handle delay duration alpha rgb")
	assert.Contains(t, refuse(t, statusFailed, "ops", "fdae"), `"fade"`)
	assert.Regexp(t, `^0x4 +missing +u00417E30 +2 uses, first at .*:2:1\n$`,
		succeed(t, "ops", "--missing", writeScene(t, "wait\nu00417E30 1 2\nu00417E30 1 2")))
}

func TestSelftestAndVersion(t *testing.T) {
	assert.True(t, strings.HasSuffix(succeed(t, "selftest"), "\nSELFTEST OK\n"))
	assert.Regexp(t, `^maid .*\ngo1.*\nkernel \w+\n$`, succeed(t, "version"))
}
