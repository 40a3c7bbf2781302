package saves_test

import (
	"image/color"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/scenetest"
)

// Every kind of component, none of which a frame has sampled yet.
const busyScene = `screen 64 64;load "pink.png" 1 -1;set-surface-persistence-flags 1 1;page 1
	draw 1 1 0 0 0 0 5 5;color 1 1 200 #80ff40;anchor 1 7 7 0;scale 1 300 200 100;rotate 1 0 0 1 30
	fade 1 20 200 50 #ff0000;scale-to 1 0 300 500 500 100;translate-to 1 50 0 9 9 0
	draw 2 1 0 0 2 2 30 30;cells 2 30 200 4 2 3;rotate-to 2 0 100 0 0 1 90;loop-translate 2 300 9 0 0
	draw 3 1 0 0 2 2 40 9;loop-cells 3 40 4 2;loop-color 3 200 255 #00ff00
	loop-scale 3 250 400 400 100;loop-rotate 3 900 0 0 1
	draw 4 9 0 0 8 8 50 50;color 4 0 255 #ffffff;anchor 5 1 1 1
	camera 1 3 32 32 0;camera-scale-to 0 400 80 80 100;`

func TestObjectsComeBackAndMoveAlike(t *testing.T) {
	files := scenetest.Files{"pink.png": picture4x4(color.NRGBA{255, 0, 255, 255})}
	plain := scenetest.Start(t, busyScene, files, runner.Config{})
	loaded := scenetest.Start(t, busyScene+`save-numbered-slot $status 1
		release 1;erase 0 9;draw 6 1 0 0 0 0 0 0;camera 0 0 0 0 0;load-numbered-slot-data-only $status 1`,
		files, runner.Config{})
	for tick := range 50 {
		require.Equal(t, plain.Tick().Hash(), loaded.Tick().Hash(), "tick %d", tick)
	}
	assert.Empty(t, loaded.Warnings)
}

func TestNoModeInASaveMultiplies(t *testing.T) {
	s := scenetest.Start(t, `draw 1 9 0 0 8 8 0 0;color 1 1 255 #4080c0;page 1;sleep 30
		save-numbered-slot $status 1;erase 1 1;load-numbered-slot-data-only $status 1`, nil, runner.Config{})
	s.Tick().World().Color.Edit(1).Mode = components.ModeMultiply // so that the file has its number
	loaded, _ := s.Finish().World().Color.Get(1)
	assert.Equal(t, components.Color{ARGB: 0xff4080c0}, loaded)
}

func TestSavesInMemoryAreInASnapshot(t *testing.T) {
	const script = `global int $runs 0;global float $half 0;mov $half 0.5
		continue-save-load-stack-restore;page 1;text 0 $runs;jcc $runs end -1
		mov $runs 1;save-numbered-slot $status 3;sleep 100;load-numbered-slot-and-resume $status 3
		end:;query-numbered-save-metadata $status 3 $year $n $n $n $n $n $n;text 0 $year`
	start := func() *scenetest.Scene { return scenetest.Start(t, script, nil, runner.Config{}) }
	assert.Equal(t, "0 1 2000", start().Finish().Said())
	assert.Equal(t, "1 2000", start().Until(80).Fork(start()).Finish().Said())
}

func TestAScriptWithoutContinueRestore(t *testing.T) {
	s := scenetest.Start(t, `global int $saved 0;jcc $saved end -1;mov $saved 1
		save-numbered-slot $status 0;load-numbered-slot-and-resume $status 0;end:`, nil, runner.Config{})
	assert.ErrorContains(t, s.Step(nil), "without continue-restore")
}

// The save in testdata/names1 was made by that folder's story.maid.
func TestASaveWithNamesOfVersion1(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/names1")))
	src, err := source.Open(dir+"/story.maid", source.Options{})
	require.NoError(t, err)
	s := scenetest.StartWith(t, src, runner.Config{}, runner.Options{Keep: runner.Keep{Home: dir}})
	assert.Equal(t, "two ü", s.Finish().Said())
}
