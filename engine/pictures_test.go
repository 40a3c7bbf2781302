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
	centre, smaller := components.Pivot{X: 0.5, Y: 0.5}, components.Vector{X: 0.7, Y: 0.7}
	w.Spawn(0, cat, components.Transform{X: 70, Y: 70}, centre, components.Pose{Scale: smaller})
	w.Spawn(0, cat, components.Transform{X: 200, Y: 70}, centre, components.Pose{Scale: smaller},
		components.Flip{X: true})
	w.Spawn(0, cat, components.Transform{X: 330, Y: 70}, centre,
		components.Pose{Scale: smaller, Rotation: components.Rotation{Degrees: 30}})
}

func pictureParent(w *ecs.World) {
	row := w.Spawn(0, components.Transform{X: 200, Y: 70}, components.Pivot{},
		components.Pose{Scale: components.Vector{X: 1.5, Y: 1.5}, Rotation: components.Rotation{Degrees: -15}},
		components.Color{ARGB: 0xa0ffffff}, components.Clip{Y: 35, W: 400, H: 70})
	for i := range 12 {
		w.Spawn(0, stone, components.Parent{Handle: row}, components.Transform{X: 20*float32(i) - 120, Y: -8})
	}
}

func pictureDepth(w *ecs.World) {
	feet, smaller := components.Pivot{X: 0.5, Y: 1}, components.Pose{Scale: components.Vector{X: 0.6, Y: 0.6}}
	for i, y := range []float32{110, 135, 120} {
		h := w.Spawn(0, cat, components.Transform{X: 160 + 40*float32(i), Y: y}, feet, smaller, components.SortByY{})
		w.Spawn(0, stone, components.Parent{Handle: h}, components.Transform{X: -16, Y: -40})
	}
}

func pictureMap(w *ecs.World) {
	level := components.NewTileMap(4096, 4096)
	for i := range level.Tiles {
		level.Tiles[i] = components.Tile(1 + i%7/5)
	}
	w.Spawn(0, grass, level)
}

func pictureFocus(w *ecs.World) {
	hero := w.Spawn(0, cat, components.Transform{X: 30000, Y: 30000}, components.Pivot{X: 0.5, Y: 0.5},
		components.Pose{Scale: components.Vector{X: 0.3, Y: 0.3}})
	w.Focus.Set(hero, components.Focus{Zoom: 2, Bounds: components.Rect{W: 65536, H: 65536}})
	w.Spawn(1, stone, components.Transform{X: 8, Y: 8}, components.Fixed{})
}

func picturePanel(w *ecs.World) {
	w.Spawn(0, stone, components.Transform{X: 20, Y: 20})
	w.Spawn(0, stone, components.Transform{X: 60, Y: 20},
		components.Panel{W: 320, H: 100, Left: 4, Top: 4, Right: 4, Bottom: 4})
}

func picturePick(w *ecs.World) {
	for i := range 100 {
		w.Spawn(0, stone, components.Transform{X: 2 + 20*float32(i%20), Y: 22 + 20*float32(i/20)})
	}
	for h := range w.Overlapping(image.Rect(50, 50, 150, 90)) {
		w.Color.Set(h, components.Color{ARGB: 0xff60ff60})
	}
	if h, found := w.Pick(image.Pt(310, 70)); found {
		w.Color.Set(h, components.Color{ARGB: 0xffff6060})
	}
}

func pictureChannels(w *ecs.World) {
	second, start := components.Timing{Duration: 1000}, components.Transform{X: 20, Y: 62}
	w.Spawn(0, stone, start)
	w.Spawn(0, stone, start,
		components.TranslateTo{Timing: second, To: components.Vector{X: 360}},
		components.Fade{Timing: second, To: 0x00ffffff})
}

func pictureEnded(w *ecs.World) {
	for h := range w.Fade.Ended() {
		w.Erase(h)
	}
}

func pictureEasing(w *ecs.World) {
	fall := components.TranslateTo{Timing: components.Timing{Duration: 1000}, To: components.Vector{Y: 100}}
	for curve := range components.EaseOutBounce + 1 {
		w.Spawn(0, stone, components.Transform{X: 12 + 40*float32(curve), Y: 12}, fall, components.Easing{Translation: curve})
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
		"channels": pictureChannels,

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
	assertShownIn(t, "tiled.md", "pictureTiled", "pictures_game_test.go")
}

func TestTheManualsFadedStoneIsErased(t *testing.T) {
	e, w := engineWithTiles(t, engine.Config{FPS: 1})
	pictureChannels(w)
	e.AddSystem("erase", always(pictureEnded))
	stepTimes(t, e, 2)
	assert.Equal(t, 2, w.Len())
	stepTimes(t, e, 1)
	assert.Equal(t, 1, w.Len())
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
