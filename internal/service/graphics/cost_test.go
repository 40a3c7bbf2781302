package graphics_test

import (
	"errors"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
	"example.com/maid/internal/world"
)

func startLimited(t *testing.T, script string, steps int64) *scenetest.Scene {
	var c runner.Config
	c.Script.MaxSteps = steps
	return scenetest.Start(t, script, nil, c)
}

func TestAStampCostsByThePixelsThatItTouches(t *testing.T) {
	const stamps = "create 1 8 8 0;fill 1 0 0 8 8 255 #ff0000;create 2 2048 2048 1;set-present-clear 0;target 2;" +
		"again:;draw 1 1 0 0 0 0 $i $i;present-range 1 1;add $i $i 2;lt $more $i 2000;jcc $more again -1"
	s := startLimited(t, stamps, 2_000_000).Tick()
	assert.EqualValues(t, 255, s.Surface(2).NRGBAAt(2005, 2005).R)
	assert.Zero(t, s.Surface(2).NRGBAAt(2006, 2005).A)
}

func TestSlowWorkOnObjectsIsCounted(t *testing.T) {
	const large = "again:;add $h $h 1;position $h 0 0 0;lt $more $h 140000;jcc $more again -1;"
	for script, want := range map[string]world.Effort{
		"draw 1 1 0 0 0 0 0 0;color 1 0 9 9;loop-scale 1 9 1 1 1;position 9999 0 0 0":  {},
		"position 1 0 0 0;position 2 0 0 0;loop-scale 1 9 1 1 1;stop-loops 1":          {Moves: 2},
		large + "position 1 0 0 0;position 2 0 0 0;query-gfx-object $s 9000;erase 5 1": {Jumps: 3},
	} {
		got := start(t, script).Tick().Inner().Effort
		assert.Equal(t, want, world.Effort{Moves: got.Moves, Jumps: got.Jumps}, script)
	}
}

func TestEndlessReshapingPaysForItsEffort(t *testing.T) {
	const steps = 30_000_000 // the edits alone would last for over 4 million moves
	s := startLimited(t, "again:;loop-scale 1 9 1 1 1;loop-scale 1 0 1 1 1;jmp again", steps)
	require.ErrorContains(t, s.Step(nil), string(vm.HaltStepLimit))
	assert.Less(t, s.Inner().Effort.Moves, int64(2_600_000))
}

func TestDecodingOneFileOverAndOverCostsMore(t *testing.T) {
	grey := gametest.Picture(picture.PNG, 500, 400, func(_, _ int) color.NRGBA { return color.NRGBA{9, 9, 9, 255} })
	files := scenetest.Files{"a": grey, "b": grey, "c": grey, "d": grey}
	var c runner.Config
	c.Script.MaxSteps = 500_000
	for script, passes := range map[string]bool{
		`load "a" 1 1;load "b" 1 2;load "c" 1 3;load "d" 1 4`:         true,
		`load "a" 1 1;load "a" 1 2;load "a" 1 3`:                      false,
		`load "a" 1 1;load "a" 1 2;sleep 1;load "a" 1 3;load "a" 1 4`: true,
	} {
		s := scenetest.Start(t, script, files, c)
		err := errors.Join(s.Step(nil), s.Step(nil))
		assert.Equal(t, passes, err == nil, "%s: %v", script, err)
	}
}

func TestAScriptChoosesHowAnObjectIsSampled(t *testing.T) {
	const stretched = redAndBlue + "copy 2 1 0 0 1 4 1 0;draw 1 1 0 0 2 4 0 0;scale 1 400 100 100;"
	for way, want := range map[string]string{
		"":                           "rr......",
		"sampling 1 1":               "rrrrbbbb",
		"sampling 1 2":               "rr....bb",
		"sampling 1 1;sampling 1 -4": "rr......",
	} {
		assert.Equal(t, want, across(start(t, stretched+way).Tick()), way)
	}
	sampling, _ := start(t, "sampling 1 3").Tick().World().Sampling.Get(1)
	assert.Equal(t, components.SamplingAveraged, sampling)
}
