package dialogue_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/testkit/scenetest"
)

// listing starts a listing of a revision, with a layout of 512x256 at (0, 0) whose
// handles start at 100.
func listing(revision string) string {
	return strings.Replace(scenetest.ListingHeader, "4422", revision, 1) +
		"define-adv-text-layout 1 200 100 0 0;set-adv-text-object-range 1 64 40;"
}

func source(t *testing.T, s *scenetest.Scene, h components.Handle) components.Rect {
	t.Helper()
	shown, ok := s.World().Surface.Get(h)
	require.True(t, ok, "object %d", h)
	return shown.Source
}

func TestGlyphsAreDimmerFromSYS4433On(t *testing.T) {
	for revision, want := range map[string][]byte{"4424": {255, 127}, "4433": {240, 120}, "4450": {240, 120}} {
		pixels := scenetest.Run(t, listing(revision)+`show-text 0 "●永あ"`).Surface(21).Pix
		var alphas []byte
		for i := 3; i < len(pixels); i += 4 {
			alphas = append(alphas, pixels[i])
		}
		assert.Subset(t, alphas, want, revision)
		assert.Equal(t, revision == "4424", strings.Contains(string(alphas), "\xff"), revision)
	}
}

func TestMarginsReplaceTheGrowthByTheEffect(t *testing.T) {
	const glyph = `set-text-effect-offset 1 3;set-adv-text-cursor 1 64 28;show-text 0 "あ"`
	const margins = "set-glyph-paddings 2 0 2 2;"
	for script, want := range map[string]components.Rect{
		listing("4424") + glyph:                                          {X: 100, Y: 40, W: 24, H: 24},
		listing("4433") + glyph:                                          {X: 100, Y: 40, W: 24, H: 27},
		listing("4450") + margins + glyph:                                {X: 100, Y: 40, W: 24, H: 27},
		listing("4450") + margins + "set-glyph-padding-flags 1;" + glyph: {X: 98, Y: 38, W: 26, H: 28},
	} {
		s := scenetest.Run(t, script)
		assert.Equal(t, want, source(t, s, 100), script)
		assert.Equal(t, []image.Point{{int(want.X), int(want.Y)}}, s.Places())
	}
}

func TestGlyphsFadeInOverAShareOfTheDelay(t *testing.T) {
	for delay, want := range map[int]int32{25: 62, 5: 12} {
		script := fmt.Sprintf(`set-message-fade 250;set-message-glyph-delay %d;text 0 "ab"`, delay)
		s := play(t, script).Until(delay + 9)
		for o := range s.Objects() {
			fade, _ := s.World().Fade.Get(o.Handle)
			assert.Equal(t, want, fade.Duration)
			assert.Zero(t, fade.Value.Alpha())
		}
		assert.Len(t, s.Places(), 1)
	}
}

func TestAPageCountsOnceItsGlyphsHaveFadedIn(t *testing.T) {
	const page = `set-message-glyph-delay 20;text 0 "ab";pause 0;page 0`
	whole := play(t, page).Until(100).Hash()
	s := play(t, "set-message-fade 500;"+page).Until(130)
	assert.Zero(t, s.Pages())
	assert.Equal(t, 1, s.Tick().Pages())
	assert.Equal(t, whole, s.Hash())

	hurried := play(t, "set-message-fade 500;"+page).Until(50).Tick(enter...)
	assert.Equal(t, 1, hurried.Pages())
	assert.Equal(t, whole, hurried.Hash())
	assert.Empty(t, hurried.Tick().Places(), "the press still turns the page")
}

func TestABlockIsAlignedAsAWhole(t *testing.T) {
	for mode, left := range []int{140, 520, 400} {
		s := scenetest.Run(t, listing("4450")+fmt.Sprintf("set-text-alignment 1 %d 1f4;", mode)+
			`set-adv-text-cursor 1 8c 10;begin-text-block;display-furigana 0 "一二三四" "かず";`+
			`show-text 0 "五六七八九十";end-text-block`)
		places := s.Places()
		require.Len(t, places, 12)
		assert.Equal(t, left, places[0].X)
		assert.Equal(t, left+240, places[11].X+24)
		assert.Equal(t, left+26, places[4].X, "ruby moves with its row")
	}
}

func TestALoopRevealsInTheBackground(t *testing.T) {
	s := play(t, `set-message-glyph-delay 20;set-text-loop 1 1 100;text 0 "ab";text 9 "on";sleep 900`).Tick()
	assert.Equal(t, "ab on", s.Said())
	for _, c := range [][2]int{{10, 0}, {20, 1}, {40, 2}, {130, 2}, {140, 0}, {160, 1}} {
		assert.Len(t, s.Until(c[0]).Places(), c[1], "at %d ms", c[0])
	}
}

func TestRewindingKeepsTheText(t *testing.T) {
	const rewound = `text 0 "ab";rewind-text-reveal 0;`
	assert.Empty(t, scenetest.Run(t, rewound+"publish-adv-text-layout 0").Places())
	assert.Len(t, scenetest.Run(t, rewound+`text 0 "c"`).Places(), 3)
}

func TestALineImageAppearsWithItsRow(t *testing.T) {
	const rows = "create 1 8 8 0;set-text-line-images 1 3 4 1 0 0 8 8;set-text-line-image-handles 1 a 2;" +
		`set-text-line-images-color 1 1 0 ff0000;set-text-line-images-fade 1 0 3e8 80 ffffffff;` +
		`show-text 0 "a";newline 0;show-text 0 "b";newline 0;show-text 0 "c";pause 0;`
	s := play(t, listing("4445")+rows+"publish-adv-text-layout 0;pause 0;page 0;pause 0")
	assert.Equal(t, []image.Point{{3, 4}, {0, 0}}, s.Until(10).Places())
	assert.Equal(t, []image.Point{{3, 4}, {3, 34}, {0, 0}, {0, 30}, {0, 60}}, s.Until(50).Places())
	fade, _ := s.World().Fade.Get(11)
	assert.Equal(t, components.ARGB(0x80ff0000), fade.To)

	color, _ := s.Tick(enter...).World().Color.Get(11)
	assert.Equal(t, components.Color{ARGB: 0x80ff0000, Mode: components.ModeAdd}, color)
	assert.Empty(t, s.Tick(enter...).Places())
}
