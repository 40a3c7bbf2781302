package graphics_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
	"example.com/maid/systems"
)

// redAndBlue fills the slots 1 and 2 on a small canvas.
const redAndBlue = "screen 8 4;create 1 8 4 0;fill 1 0 0 8 4 255 #ff0000;create 2 8 4 0;fill 2 0 0 8 4 255 #0000ff;"

func start(t *testing.T, script string) *scenetest.Scene {
	return scenetest.Start(t, script, nil, runner.Config{})
}

func planOf(s *scenetest.Scene, h components.Handle) systems.Plan {
	plan, _ := systems.PlanOf(s.World(), h)
	return plan
}

// row spells a line of the frame with r, b and . for red, blue and anything else.
func row(s *scenetest.Scene, from, step image.Point) (letters string) {
	for at := from; at.In(s.Frame().Rect); at = at.Add(step) {
		letter, known := map[components.RGB]string{0xff0000: "r", 0x0000ff: "b"}[s.Pixel(at.X, at.Y)]
		letters += letter
		if !known {
			letters += "."
		}
	}
	return letters
}

func across(s *scenetest.Scene) string { return row(s, image.Point{}, image.Pt(1, 0)) }

func TestColourOpcodesMakeABlendPlan(t *testing.T) {
	for line, want := range map[string]string{
		"":                              "255 #ffffff opaque",
		"color 1 0 0x80 #102030":        "128 #102030 alpha",
		"fade 1 0 0 0x80 #102030":       "128 #102030 alpha",
		"color 1 300 999 -1":            "255 #ffffff alpha",
		"color 1 0 9 5;color 1 1 -1 -1": "9 #000005 additive",
	} {
		plan := planOf(scenetest.Run(t, "draw 1 1 0 0 0 0 0 0;"+line), 1)
		assert.Equal(t, want, fmt.Sprint(plan.Alpha, plan.Tint, plan.Blend), line)
	}
}

func TestQueries(t *testing.T) {
	const say = ";text 9 $a;text 9 $b;text 9 $c"
	for script, want := range map[string]string{
		"size 1 $a $b;size -1 $c $c":                                       "8 4 0",
		"draw 5 2 0 0 1 1 0 0;query-gfx-object $a 5;query-gfx-object $b 6": "2 -1 0",
		"query-gfx-field $a 1;query-gfx-field $b -1":                       "-1 0 0",
		"position 5 -7.9 8 9;get-gfx-geom3-b 5 $a $b $c":                   "-7 8 9",
		"anchor 5 2147483647 2 3;get-gfx-geom3 5 $a $b $c":                 "2147483647 2 3",
		"mov $b 4;query-gfx-translation-current $a 5 $b $c $c":             "1 4 0",
		"scale 5 53 150 100;query-gfx-scale-current $a 5 $b $c $z":         "0 53 150",
		"rotate 5 0 0 1 45;query-gfx-rotation-current $a 5 $z $z $b $c":    "0 1 45",

		"translate 5 1 2 3;gfx-reset-transform-range 0 9;query-gfx-translation-current $z 5 $a $b $c":    "0 0 0",
		"anchor 5 0 0 0;gfx-set-translation-range 0 9 1 2 3;query-gfx-translation-current $z 5 $a $b $c": "1 2 3",

		"draw 5 1 0 0 1 1 0 0;translate-to 5 0 100 9 9 9;sleep 50;query-gfx-translation-current $z 5 $a $b $c": "0 0 0",
	} {
		assert.Equal(t, want, scenetest.Run(t, redAndBlue+script+say).Said(), script)
	}
	early := scenetest.ListingHeader + "scale 5 96 46 64;" +
		"query-gfx-scale-current (local-int 0) 5 (local-int 1) (local-int 2) (local-int 3);" +
		"query-gfx-object (local-int 0) 5;text 9 (local-int 0);text 9 (local-int 1);text 9 (local-int 2)"
	assert.Equal(t, "０ １００ ０", scenetest.Run(t, early).Said())
}

func TestDigits(t *testing.T) {
	for flags, want := range map[int][]image.Point{
		0: {{130, 7}, {120, 7}}, 1: {{130, 7}, {120, 7}, {110, 7}, {100, 7}}, 2: {{120, 7}, {110, 7}},
		4: {{110, 7}, {100, 7}},
	} {
		s := scenetest.Run(t, fmt.Sprint("create 1 200 9 0;register-numeric-glyph-style 3 1 5 0 10 9;"+
			"draw 53 1 0 0 1 1 0 0;draw-decimal-glyphs 50 3 42 100 7 4 ", flags))
		assert.Equal(t, want, s.Places(), "flags %d", flags)
		assert.Equal(t, components.Rect{X: 25, W: 10, H: 9}, planOf(s, 50).Source)
		assert.Equal(t, components.Rect{X: 45, W: 10, H: 9}, planOf(s, 51).Source)
	}
}

func TestWholeScreenFades(t *testing.T) {
	s := start(t, redAndBlue+`crossfade-surfaces 1 2 10;text 9 "on"`)
	assert.Equal(t, components.RGB(0xff0000), s.Until(0).Pixel(0, 0))
	assert.Equal(t, components.RGB(0x7f007f), s.Until(80).Pixel(0, 0))
	assert.Equal(t, components.RGB(0x0000ff), s.Until(160).Pixel(0, 0))
	assert.Empty(t, s.Said())
	assert.Equal(t, "on", s.Tick().Said())
	assert.Equal(t, components.RGB(0x0000ff), s.Until(300).Pixel(0, 0), "the last picture stays")

	assert.Equal(t, components.RGB(0xff3f3f),
		start(t, redAndBlue+"fade-surface-out-to-white 1 160").Until(640).Pixel(0, 0))
	assert.Equal(t, components.RGB(0x3f0000),
		start(t, redAndBlue+"fade-surface-in-from-black 1 10").Until(40).Pixel(0, 0))
}

func TestReveals(t *testing.T) {
	for line, want := range map[string]string{
		"reveal-surface-wiped 2 10 4 0":            "bbbbrrrr",
		"reveal-surface-wiped 2 10 4 1":            "rrrrbbbb",
		"reveal-surface-striped 2 10 2 0":          "bbrrbbrr",
		"reveal-surface-staggered-strips 2 10 2 0": "bbrrbrrr",
		"reveal-surface-wiped 2 10 3 0":            "rrrrrrrr",
		"reveal-surface-wiped 2 10 0 0":            "bbbbbbbb",
	} {
		assert.Equal(t, want, across(start(t, redAndBlue+"draw 0 1 0 0 0 0 0 0;present;"+line).Until(30)), line)
	}
}

func TestPatternTransitions(t *testing.T) {
	halfway := func(pattern int) *scenetest.Scene {
		return start(t, fmt.Sprint(redAndBlue, "draw 1 1 0 0 0 0 0 0;draw 2 2 0 0 0 0 0 0;"+
			"draw 3 3 0 0 0 0 0 0;queue-patterned-surface-transition 3 3 1 1 2 1 ", pattern, " 4 0 100")).Until(50)
	}
	assert.Equal(t, "bbbbrrrr", across(halfway(0)))
	assert.Equal(t, "rrbb", row(halfway(3), image.Point{}, image.Pt(0, 1)))
	assert.Equal(t, "rrbbrrbb", across(halfway(5)))
	assert.Equal(t, "bbbbbbbb", across(halfway(8).Finish()))
}

func TestScaleCopyAveragesByArea(t *testing.T) {
	s := scenetest.Run(t, redAndBlue+"fill 1 0 0 1 4 255 #000000;scale-copy-surface-rect 1 2 0 0 8 4 0 0 2 1")
	assert.Equal(t, color.NRGBA{191, 0, 0, 255}, s.Surface(2).NRGBAAt(0, 0))
	assert.Equal(t, color.NRGBA{255, 0, 0, 255}, s.Surface(2).NRGBAAt(1, 0))
	assert.Equal(t, color.NRGBA{0, 0, 255, 255}, s.Surface(2).NRGBAAt(2, 0))
}

func TestAColorkeyIsBakedForEachFileAndKey(t *testing.T) {
	texels := []color.NRGBA{{255, 0, 255, 255}, {254, 0, 255, 255}, {0, 0, 0, 255}, {1, 0, 0, 255}}
	files := scenetest.Files{
		"Art/a.bmp": gametest.Picture(picture.BMP, 4, 1, func(x, _ int) color.NRGBA { return texels[x] }),
	}
	s := scenetest.Start(t, `load "art\A.BMP" 1 #ff00ff;load "Art/a.bmp" 2 0;load "Art/a.bmp" 3 -1;`+
		`fill 3 0 0 4 1 9 9;load "Art/a.bmp" 4 -5`, files, runner.Config{}).Finish()
	assert.Equal(t, []byte{254, 0, 255, 0, 254, 0, 255, 255, 0, 0, 0, 255, 1, 0, 0, 255}, s.Surface(1).Pix)
	assert.Equal(t, []byte{255, 0, 255, 255, 254, 0, 255, 255, 127, 0, 127, 0, 1, 0, 0, 255}, s.Surface(2).Pix)
	assert.Equal(t, []byte{255, 0, 255, 255, 254, 0, 255, 255, 0, 0, 0, 255, 1, 0, 0, 255},
		s.Surface(4).Pix, "painting on slot 3 leaves the cache alone")
}

func TestAMissingPictureStopsOnlyASceneScript(t *testing.T) {
	assert.ErrorContains(t, start(t, `load "gone.png" 1 -1`).Step(nil), "test.maid:1:1: cannot read gone.png")
	s := scenetest.Run(t, scenetest.ListingHeader+`load 5 1 -1;play-modal-movie-to-surface 6 1 0;text 9 "on"`)
	assert.Equal(t, "on", s.Said())
	assert.Len(t, s.Warnings, 2)
}

func TestHugeOperandsClip(t *testing.T) {
	for line, want := range map[string]string{
		"draw 1 1 0 0 2147483647 2147483647 2 0":                             "..rrrrrr",
		"draw 1 1 -2147483648 0 2147483647 4 0 0":                            "........",
		"draw 1 9 0 0 2147483647 9 -2147483000 0;color 1 0 255 #0000ff":      "bbbbbbbb",
		"draw 1 1 0 0 0 0 2147483647 -2147483648":                            "........",
		"draw 1 1 0 0 0 0 0 0;scale 1 2147483647 2147483647 0":               "rrrrrrrr",
		"draw 1 1 0 0 0 0 0 0;scale 1 0 100 100":                             "........",
		"draw 1 1 0 0 0 0 0 0;rotate 1 0 0 0 90":                             "rrrrrrrr",
		"draw 1 1 0 0 0 0 0 0;fill 1 4 -9 2147483647 2147483647 255 #0000ff": "rrrrbbbb",
		"draw -5 1 0 0 0 0 0 0;erase -2147483648 2147483647":                 "........",
	} {
		assert.Equal(t, want, across(scenetest.Run(t, redAndBlue+line)), line)
	}
}

func TestNoExtremeOperandPanics(t *testing.T) {
	for _, op := range opcode.All() {
		draws := op.Category == opcode.CategoryDraw && op.Status != opcode.Missing
		for wild := 0; draws && wild < len(op.Operands); wild++ {
			for _, value := range []int{0, -1, math.MaxInt32, math.MinInt32} {
				line := []string{op.Mnemonic()}
				for i, operand := range op.Operands {
					line = append(line, "1")
					if operand.Role == opcode.RoleOutput {
						line[i+1] = "$out"
					} else if i == wild {
						line[i+1] = fmt.Sprint(value)
					}
				}
				const setUp = "draw 1 1 0 0 0 0 0 0;register-numeric-glyph-style 1 1 0 0 1 1;camera 0 9 0 0 0;"
				s := start(t, redAndBlue+setUp+strings.Join(line, " "))
				for range 3 {
					if err := s.Step(nil); err != nil {
						require.ErrorContains(t, err, "test.maid:9:1: ", line)
					}
				}
			}
		}
	}
}
