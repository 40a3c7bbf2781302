package graphics_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// rectangle makes polygon 5 white over the top left 4x2 pixels.
const rectangle = "float $xs[4] $ys[4] $us[4] $vs[4];int $alphas[4] $rgbs[4];" +
	"copy-inline-int-array $xs [0 4 0 4];copy-inline-int-array $ys [0 0 2 2];" +
	"copy-inline-int-array $us [0 1 0 1];copy-inline-int-array $vs [0 0 1 1];" +
	"copy-inline-int-array $alphas [255 255 255 255];copy-inline-int-array $rgbs [#ffffff #ffffff #ffffff #ffffff];" +
	"create-polygon 5 $xs $ys $us $alphas $rgbs $us $vs 4 0;"

func polygonColor(s *scenetest.Scene) components.ARGB {
	return s.Inner().Polygon(5).Shown().Color.ARGB
}

func TestPolygonsLiveAmongTheObjects(t *testing.T) {
	const blue = redAndBlue + rectangle + "draw 1 1 0 0 8 4 0 0;set-polygon-color 5 0 255 #0000ff;"
	for line, want := range map[string]string{
		"":                                   "bbbbrrrr",
		"draw 5 1 0 0 1 1 1 0":               "brbbrrrr",
		"draw 4 1 0 0 1 1 1 0":               "bbbbrrrr",
		"camera 0 9 0 0 0;translate 5 1 0 0": "bbbbrrrr",
		"swap-gfx-objects 5 0":               "bbbbrrrr",
		"sleep 10;erase 5 0":                 "rrrrrrrr",
		"sleep 10;erase-all":                 "........",
		"clone 5 7;draw 6 1 0 0 8 4 0 0":     "bbbbrrrr",
		"sleep 10;swap-gfx-objects 1 9":      "rrrrrrrr",
		"clone 5 7;erase 2 5":                "bbbbrrrr",
		"create-polygon 5 $xs $ys $us $alphas $rgbs $us $vs 3 0":      "bbbrrrrr",
		"set-polygon-color 5 0 -1 #ffffff;set-polygon-texture 5 0 2":  "bbbbrrrr",
		"crossfade 9 3 0 0 5 1 0 0;draw 9 3 0 0 8 4 4 0;wait;present": "bbbbbbbb",
		"crossfade 9 3 0 0 5 1 0 0;draw 9 3 0 0 8 4 4 0":              "rrrrbbbb",
	} {
		assert.Equal(t, want, across(scenetest.Run(t, blue+line)), line)
	}
}

func TestPolygonColours(t *testing.T) {
	dimmed := scenetest.Start(t, "screen 8 4;create 1 8 4 0;fill 1 0 0 8 4 255 #c86432;draw 1 1 0 0 8 4 0 0;"+
		rectangle+"set-polygon-color 5 0 128 0", nil, runner.Config{Rules: "age"}).Finish()
	assert.Equal(t, components.RGB(100<<16|50<<8|25), dimmed.Pixel(3, 1))

	s := start(t, rectangle+"set-polygon-color 5 0 300 #102030;present;set-polygon-color 5 0 64 -1")
	assert.Equal(t, components.ARGB(0xff102030), polygonColor(s.Tick()))
	assert.Equal(t, components.ARGB(0x40102030), polygonColor(s.Tick()))
}

func TestPolygonFades(t *testing.T) {
	s := start(t, rectangle+`fade-polygon-color 5 100 1000 0 -1;wait;text 9 "over"`)
	assert.Equal(t, components.ARGB(191<<24|0xffffff), polygonColor(s.Until(350)))
	assert.Empty(t, s.Until(1100).Said())
	assert.Equal(t, "over", s.Tick().Said())

	assert.Equal(t, components.ARGB(7),
		polygonColor(start(t, rectangle+"fade-polygon-color 5 0 900 0 7;finish").Tick()))
	assert.Equal(t, components.White, polygonColor(scenetest.Run(t, rectangle+"fade-polygon-color 5 10 0 0 7")))
}

// numbered fills slot 1 with texels that have their x as red and their y as green.
const numbered = "screen 200 40;create 1 200 40 0;create 2 200 40 0;" +
	"next:;mod $x $i 200;div $y $i 200;mul $c $x 256;add $c $c $y;mul $c $c 256;fill 1 $x $y 1 1 255 $c;" +
	"add $c $c 1;fill 2 $x $y 1 1 255 $c;add $i $i 1;lt $more $i 8000;jcc $more next -1;"

func TestMosaics(t *testing.T) {
	copied := scenetest.Run(t, numbered+"mosaic-copy-surface-rect 1 2 10 20 12 12 3 5 12 12 4").Surface(2)
	assert.Equal(t, []byte{14, 28, 0, 255}, copied.Pix[copied.PixOffset(3+6, 5+9):][:4])

	s := start(t, numbered+"mosaic-transition-surfaces 1 2 10")
	for _, c := range []struct{ count, dot, second int }{
		{0, 1, 0}, {79, 79, 0}, {80, 81, 1}, {159, 2, 1}, {160, 1, 1},
	} {
		assert.Equal(t, components.RGB((199-199%c.dot)<<16|c.second), s.Until(10*c.count).Pixel(199, 0), c.count)
	}
	s = start(t, numbered+`mosaic-transition-surfaces 1 2 6;text 9 "on"`)
	assert.Empty(t, s.Until(960).Said())
	assert.Equal(t, "on", s.Tick().Said())
}

func TestBlocksSpreadFromTheirOrigin(t *testing.T) {
	for origin, want := range []string{"bbbbrrrr", "rrrrbbbb", "bbrrrrrr", "rrrrrrbb", "bbbbbbrr"} {
		s := start(t, fmt.Sprint(redAndBlue, "fade-surface-in-from-black 1 0;reveal-surface-blocks 2 10 2 2 ", origin))
		assert.Equal(t, want, across(s.Until(30)), origin)
		assert.Equal(t, "bbbb", row(s.Finish(), image.Pt(7, 0), image.Pt(0, 1)), origin)
	}
}

func TestBlursShowThroughTheirSlot(t *testing.T) {
	const dot = "screen 41 1;create 1 41 1 2;fill 1 20 0 1 1 255 #fa0000;draw 1 1 0 0 41 1 0 0;draw 0 3 0 0 41 1 0 0;"
	s := start(t, dot+"queue-directional-blur-range-transition 0 3 1 1 0 0 25 0 0 1000;wait").Until(500)
	for x, want := range map[int]components.RGB{7: 0, 8: 10 << 16, 20: 10 << 16, 32: 10 << 16, 33: 0} {
		assert.Equal(t, want, s.Pixel(x, 0), x)
	}
	s = start(t, dot+"queue-radial-blur-range-transition 0 3 1 1 0 9 0 9 9 0 0 1000;wait")
	assert.Equal(t, components.RGB(0xfa0000), s.Until(0).Pixel(20, 0))
	assert.NotZero(t, s.Until(1000).Pixel(22, 0))
}

func TestChannelsRestart(t *testing.T) {
	s := start(t, redAndBlue+"draw 1 1 0 0 1 1 0 0;translate-to 1 0 100 10 0 0;sleep 50;restart-armed-color-fades;wait")
	assert.Equal(t, []image.Point{{2, 0}}, s.Until(70).Places())
}

func TestTextureMemory(t *testing.T) {
	s := scenetest.Run(t, redAndBlue+"create 3 2 1 2;get-texture-memory $a $b $c;text 9 $a;text 9 $b;text 9 $c")
	assert.Equal(t, "264 0 256", s.Said())
}

func TestChangesByRevision(t *testing.T) {
	const script = "set-present-clear 0;create 0x26 1 1 0;release 0x26;create 1 2 1 0;create 2 2 1 1;" +
		"fill 2 0 0 2 1 255 7;" +
		"draw 1 1 0 0 1 1 0 0;color 1 2 255 -1;draw 2 1 0 0 1 1 1 0;color 2 2 0 -1;target 2;present"
	for revision, want := range map[string]struct {
		keeps38 bool
		alpha   byte
	}{"": {false, 255}, "4422": {false, 255}, "4424": {true, 255}, "4433": {true, 255}, "4438": {true, 0}} {
		header := ""
		if revision != "" {
			header = strings.Replace(scenetest.ListingHeader, "4422", revision, 1)
		}
		s := scenetest.Run(t, header+script)
		assert.Equal(t, want.keeps38, s.Inner().Surfaces.Size(38) != image.Point{}, revision)
		assert.Equal(t, []byte{want.alpha, want.alpha}, []byte{s.Surface(2).Pix[3], s.Surface(2).Pix[7]}, revision)
	}
}

func TestARestartFreesSurfacesIfTheCatalogAsks(t *testing.T) {
	compile := func(revision, lines string) []byte {
		text := strings.Replace(scenetest.ListingHeader, "4422", revision, 1) + strings.ReplaceAll(lines, ";", "\n")
		p, err := listing.Assemble("test", []byte(text), nil)
		require.NoError(t, err)
		data, err := bytecode.Encode(p, nil)
		require.NoError(t, err)
		return data
	}
	for _, c := range []struct {
		revision, createObject string
		freed                  bool
	}{{"4433", "3", true}, {"4433", "1", false}, {"4424", "3", false}} {
		game := gametest.Game{
			Files:    []gametest.File{{Name: "SYSTEM4.BIN", Data: compile(c.revision, "exit")}},
			Settings: []string{"AUTOFREETEX", "1", "CREATEOBJECT", c.createObject},
		}
		first := compile(c.revision, "create 1 1 1 0;exit-script")
		src, err := source.FromBytes(game.FS(), "A.BIN", first, source.Options{Game: "."})
		require.NoError(t, err)
		r, err := runner.New(src, runner.Config{})
		require.NoError(t, err)
		require.NoError(t, r.Finish(t.Context(), 10))
		assert.Equal(t, c.freed, r.Inner().Surfaces.Size(1) == image.Point{}, c)
	}
}
