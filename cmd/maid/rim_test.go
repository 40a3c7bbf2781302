package main

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAScaledPictureHasADarkRimOnlyUnderTheOriginalsRules(t *testing.T) {
	t.Chdir(t.TempDir())
	dot, paper := image.NewNRGBA(image.Rect(0, 0, 3, 3)), image.NewNRGBA(image.Rect(0, 0, 18, 18))
	dot.Set(1, 1, color.White)
	dot.Set(0, 1, color.NRGBA{3, 0, 1, 0}) // as a lossy codec leaves it
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	for name, m := range map[string]image.Image{"dot.png": dot, "paper.png": paper} {
		var file strings.Builder
		require.NoError(t, png.Encode(&file, m))
		writeFile(t, name, file.String())
	}
	scene := writeFile(t, "a.maid", `screen 18 18
		load "paper.png" 2 -1
		draw 0 2 0 0 18 18 0 0
		load "dot.png" 1 -1
		draw 1 1 0 0 3 3 0 0
		scale 1 600 600 100`)
	for rules, isWhite := range map[string]bool{"scene": true, "age": false} {
		succeed(t, "run", scene, "--rules", rules, "--shot", "a.png")
		assert.Equal(t, isWhite, slices.Min(readPicture(t, "a.png").Pix) == 255, rules)
	}
}
