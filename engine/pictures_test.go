package engine_test

import (
	"image"
	"image/color"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/enginetest"
)

// The functions that are named picture... are the examples of docs/placing.md.

var (
	files = os.DirFS("../examples/grove/assets")
	cat   = components.Surface{Slot: 1}
	grass = components.Surface{Slot: 2, Source: components.Rect{W: 16, H: 16}}
	stone = components.Surface{Slot: 2, Source: components.Rect{X: 16, W: 16, H: 16}}
)

func picturePivot(w *ecs.World) {
	for h := range components.Handle(3) {
		w.Draw(h, cat, 70+130*float32(h), 70)
		w.Pivot.Set(h, components.Pivot{X: 0.5, Y: 0.5})
		w.Pose.Set(h, posed(0.7, 0))
	}
	w.Flip.Set(1, components.Flip{X: true})
	w.Pose.Set(2, posed(0.7, 30))
}

func pictureParent(w *ecs.World) {
	const group = 100 // which shows nothing itself
	w.Transform.Set(group, components.Transform{X: 200, Y: 70})
	w.Pivot.Set(group, components.Pivot{})
	w.Pose.Set(group, posed(1.5, -15))
	w.Color.Set(group, components.Color{ARGB: 0xa0ffffff})
	w.Clip.Set(group, components.Clip{Y: 35, W: 400, H: 70})
	for h := range components.Handle(12) {
		w.Draw(h, stone, 20*float32(h)-120, -8)
		w.Parent.Set(h, components.Parent{Handle: group})
	}
}

func pictureDepth(w *ecs.World) {
	for i, y := range []float32{110, 135, 120} {
		h := w.Spawn(0, cat, components.Transform{X: 160 + 40*float32(i), Y: y},
			components.Pivot{X: 0.5, Y: 1}, posed(0.6, 0), components.SortByY{})
		w.Spawn(0, stone, components.Parent{Handle: h}, components.Transform{X: -16, Y: -40})
	}
}

func pictureMap(w *ecs.World) {
	level := components.NewTileMap(4096, 4096)
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(1 + i%7/5)
	}
	w.Draw(1, grass, 0, 0)
	w.TileMap.Set(1, level)
}

func pictureFocus(w *ecs.World) {
	w.Draw(2, cat, 30000, 30000)
	w.Pivot.Set(2, components.Pivot{X: 0.5, Y: 0.5})
	w.Pose.Set(2, posed(0.3, 0))
	w.Focus.Set(2, components.Focus{Zoom: 2, Bounds: components.Rect{W: 65536, H: 65536}})
	w.Draw(3, stone, 8, 8)
	w.Fixed.Set(3, components.Fixed{})
}

func picturePanel(w *ecs.World) {
	w.Draw(1, stone, 20, 20)
	w.Draw(2, stone, 60, 20)
	w.Panel.Set(2, components.Panel{W: 320, H: 100, Left: 4, Top: 4, Right: 4, Bottom: 4})
}

func picturePick(w *ecs.World) {
	for h := range components.Handle(100) {
		w.Draw(h, stone, 2+20*float32(h%20), 22+20*float32(h/20))
	}
	for h := range w.Overlapping(image.Rect(50, 50, 150, 90)) {
		w.Color.Set(h, components.Color{ARGB: 0xff60ff60})
	}
	if h, found := w.Pick(image.Pt(310, 70)); found {
		w.Color.Set(h, components.Color{ARGB: 0xffff6060})
	}
}

func pictureEasing(w *ecs.World) {
	for curve := range components.EaseOutBounce + 1 {
		h := components.Handle(curve)
		w.Draw(h, stone, 12+40*float32(h), 12)
		w.Easing.Set(h, components.Easing{Translation: curve})
		w.TranslateTo.Start(h, components.TranslateTo{
			Timing: components.Timing{Duration: 1000}, To: components.Vector{Y: 100},
		})
	}
}

// bevelledTiles returns a green tile and a grey one.
func bevelledTiles() image.Image {
	m := image.NewNRGBA(image.Rect(0, 0, 32, 16))
	for i := range 32 * 16 {
		x, y := i%32, i/32
		level := uint8(110 + 30*min(x%16, 15-x%16, y, 15-y, 3))
		colors := []color.NRGBA{{level / 3, level / 3 * 2, level / 3, 255}, {level, level, level, 255}}
		m.SetNRGBA(x, y, colors[x/16])
	}
	return m
}

func TestTheManualsPicturesOfPlacing(t *testing.T) {
	catImage, err := engine.LoadImage(os.DirFS("../internal/tool/demo/assets"), "cat.png")
	require.NoError(t, err)
	for name, draw := range map[string]func(*ecs.World){
		"pivot": picturePivot, "parent": pictureParent, "map": pictureMap, "panel": picturePanel,
		"pick": picturePick, "easing": pictureEasing, "depth": pictureDepth,
		"grid": pictureGrid, "tiled": pictureTiled, "parallax": pictureParallax, "shapes": pictureShapes,
		"touching": pictureTouching, "minimap": pictureMinimap, "blur": pictureBlur, "transition": pictureTransition,
		"light": func(w *ecs.World) { pictureMap(w); pictureLight(w) },
		"focus": func(w *ecs.World) { pictureMap(w); pictureFocus(w) },
	} {
		e, err := engine.New(engine.Config{Size: image.Pt(400, 140)})
		require.NoError(t, err)
		require.NoError(t, e.World().SetImage(cat.Slot, catImage, 0xff00ff))
		require.NoError(t, e.World().SetImage(grass.Slot, bevelledTiles(), components.NoColorkey))
		draw(e.World())
		stepTimes(t, e, 25)
		enginetest.Golden(t, "../docs/images/placing-"+name+".png", e.Frame())
	}
	assertShownIn(t, "placing.md", "picture", "pictures_test.go", "pictures_game_test.go")
}

func readFrom(t *testing.T, fsys fs.FS, name string) []byte {
	data, err := fs.ReadFile(fsys, name)
	require.NoError(t, err)
	return data
}

// assertShownIn checks that a page of the manual has the body of each function whose name has a prefix.
func assertShownIn(t *testing.T, page, prefix string, sources ...string) {
	shown := string(readFrom(t, os.DirFS("../docs"), page))
	function := regexp.MustCompile(`(?s)\nfunc ` + prefix + `[^\n]*\{(\n.*?\n)(\treturn \w+\n)?\}`)
	for _, source := range sources {
		for _, example := range function.FindAllSubmatch(readFrom(t, os.DirFS("."), source), -1) {
			body := strings.ReplaceAll(string(example[1]), "\n\t", "\n")
			assert.True(t, strings.Contains(shown, body), "%s lacks%s", page, body)
		}
	}
}
