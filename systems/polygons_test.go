package systems_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/testkit/scenetest"
)

// Handle 1 has an additive red polygon on pixel 0. Handle 2 has a green one on pixel 1, and a blue object on
// pixel 2. Handle 3 has a white object on pixel 1. Layout 1 owns the handles from 1 to 2.
const polygonScene = `float $x[4] $y[4] $u[4];int $alpha[4] $rgb[4] $n $a $b $c
	continue-save-load-stack-restore
	copy-inline-int-array $y [0 0 1 1];fill-int-array $alpha 255 4;fill-int-array $rgb #ffffff 4
	define-adv-text-layout 1 100 40 0 0;set-adv-text-object-range 1 1 2;page 2
	copy-inline-int-array $x [0 1 0 1];create-polygon 1 $x $y $u $alpha $rgb $u $u 4 0
	copy-inline-int-array $x [1 2 1 2];create-polygon 2 $x $y $u $alpha $rgb $u $u 4 0
	set-polygon-color 1 1 255 #800000;set-polygon-color 2 0 255 #00ff00
	draw 2 1 0 0 1 1 2 0;color 2 0 255 #0000ff;draw 3 1 0 0 1 1 1 0;color 3 0 255 #ffffff
	`

var pixelLetters = map[components.RGB]string{
	0: ".", 0x800000: "r", 0xff0000: "R", 0x00ff00: "g", 0x0000ff: "b", 0xffffff: "w",
}

// Each result is the first four pixels, and then what the script says.
var polygonCases = map[string]string{
	"":                                     "rwb.",
	"swap-gfx-objects 1 3":                 "rgb.",
	"swap-gfx-objects 2 3;erase 2 1":       "r.b.",
	"swap-gfx-objects 2 2":                 "rwb.",
	"swap-gfx-objects 1 9;erase 9 1":       "rwb.",
	"clone 1 4":                            "Rwb.",
	"clone 1 2":                            "Rwb.",
	"clone 3 2;erase 3 1":                  "rw..",
	"clone 3 2;position 2 3 0 0;erase 3 1": "rg.w",
	"clone 2 4;position 4 3 0 0":           "rgbb",
	"erase 1 2":                            ".w..",
	"erase-all":                            "....",
	"gfx-set-translation-range 1 3 1 0 0":  "rgwb",
	"page 1":                               "rw..",
	"erase 3 1;page 1;query-gfx-scale-current $n 2 $a $b $c;text 2 $n": "rg.. 1",

	"query-gfx-object $n 1;text 2 $n;query-gfx-object $n 2;text 2 $n":                  "rwb. -1 1",
	"gfx-set-scale-range 1 1 50 50 50;query-gfx-scale-current $n 1 $a $b $c;text 2 $n": "rwb. 1",
	"stop-loops 1;query-gfx-scale-current $n 1 $a $b $c;text 2 $n":                     "rwb. 0",
	"swap-gfx-objects 2 9;query-gfx-translation-current $n 2 $a $b $c;text 2 $n":       "rwb. 1",
	"clone 1 4;query-gfx-rotation-current $n 4 $a $a $b $c;text 2 $n":                  "Rwb. 1",
	"save-numbered-slot $n 1;load-numbered-slot-data-only $n 1;" +
		"query-gfx-scale-current $n 1 $a $b $c;text 2 $n": ".wb. 1",

	// On a canvas that is not cleared, red grows if a frame is composed for no change.
	"set-present-clear 0;sleep 20;clone 9 1;clone 9 2;swap-gfx-objects 1 9": "rwb.",
	"erase 2 1;set-present-clear 0;sleep 20;publish-adv-text-layout 1":      "rw..",
	"set-present-clear 0;sleep 20;swap-gfx-objects 1 3":                     "Rgb.",
}

func TestAPolygonAndAnObjectOfOneHandleStayApart(t *testing.T) {
	for script, want := range polygonCases {
		s, got := scenetest.Run(t, polygonScene+script), ""
		for x := range 4 {
			got += pixelLetters[s.Pixel(x, 0)]
		}
		assert.Equal(t, want, strings.TrimSpace(got+" "+s.Said()), script)
	}
}
