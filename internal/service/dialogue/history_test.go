package dialogue_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/testkit/scenetest"
)

func TestAnEarlierPageIsDrawnARecordToAnObject(t *testing.T) {
	s := scenetest.Run(t, listing("4422")+`show-text 0 "あいう";newline 0;show-text 0 "え";page 0;`+
		"define-adv-text-layout 2 c8 40 32 12c;set-adv-text-reset-cursor 2 a 6;set-adv-text-bounds 2 20 10;"+
		"set-adv-text-object-range 2 12c 8;page 2;set-font-size 10;render-text-history 2 0 0 0 0")
	assert.Equal(t, []image.Point{{60, 306}, {60, 328}}, s.Places())
	assert.Equal(t, components.Rect{X: 10, Y: 6, W: 48, H: 16}, source(t, s, 300))
	assert.Equal(t, components.Rect{X: 10, Y: 28, W: 16, H: 16}, source(t, s, 302))
}

func TestARedrawnPageLooksAsItDid(t *testing.T) {
	page := listing("4422") + "set-adv-text-bounds 1 60 100;set-adv-text-cursor 1 0 10;set-text-color ff8030;" +
		`show-text 0 "あい";display-furigana 0 "灯籠流" "とうろうなが";set-font-size 10;show-text 0 "し";`
	want := scenetest.Run(t, page)
	const again = "set-font-size 30;set-text-color ff;redraw-retained-text-group 1 0 "
	assert.Equal(t, want.Surface(21).Pix, scenetest.Run(t, page+again+"0 0 0").Surface(21).Pix)
	assert.NotEqual(t, want.Surface(21).Pix, scenetest.Run(t, page+again+"2 ff00 0").Surface(21).Pix)
	assert.Empty(t, scenetest.Run(t, page+again+"4 0 0").Places())
	assert.Equal(t, want.Hash(), scenetest.Run(t, page+"redraw-retained-text-group 1 63 0 0 0").Hash())
}

func TestScriptsAskTheHistory(t *testing.T) {
	const pages = `page 0;append-text-history-metadata 2 5;text 0 "a";page 0;text 0 "b";` +
		`set-text-history-recording 0;page 0;text 0 "c";`
	const say = ";text 9 $a;text 9 $b"
	for query, want := range map[string]string{
		"step-text-history $a $b -1":                   "1 0",
		"step-text-history $a $b -2":                   "-1 -1",
		"query-current-text-redraw $c $a $b":           "1 2",
		"find-text-history-value $a $b 0 0 2":          "1 5",
		"find-text-history-value $a $b 0 2 2":          "0 0",
		"find-text-history-pair $a $b 0 -1":            "-1 -1",
		"clear-text-history;step-text-history $a $b 0": "-1 -1",
	} {
		assert.Equal(t, "a b c "+want, scenetest.Run(t, pages+query+say).Said(), query)
	}
}
