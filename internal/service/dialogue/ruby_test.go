package dialogue_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The base is 48 wide and starts at (10, 40). A wide glyph of ruby is 8 wide.
const rubyAt = "set-adv-text-cursor 1 a 28;display-furigana 1 \"山川\" "

func TestAGamesRubySharesItsSpareWidth(t *testing.T) {
	for _, c := range []struct {
		revision, ruby string
		want           []int
	}{
		{"4422", "やまかわ", []int{13, 24, 35, 46}},
		{"4450", "やまかわ", []int{13, 24, 35, 46}},
		{"4422", "や", []int{30}},
		{"4422", "やまやまかわ", []int{10, 18, 26, 34, 42, 50}},
		{"4422", "やまやまかわか", []int{6, 14, 22, 30, 38, 46, 54}},
		{"4422", "abc", []int{28, 50, 72}},
		{"4433", "abc", []int{22, 32, 42}},
	} {
		var got []int
		for _, at := range playIn(t, listing(c.revision)+rubyAt+`"`+c.ruby+`"`).Finish().Places()[2:] {
			got = append(got, at.X)
		}
		assert.Equal(t, c.want, got, "%s %s", c.revision, c.ruby)
	}
}

func TestTheHeightOfAGamesRuby(t *testing.T) {
	const outlined = "set-text-render-mode 3;set-text-effect-offset 2 2;"
	for _, c := range []struct {
		revision, style string
		settings        []string
		want            int
	}{
		{"4422", "", nil, 33},
		{"4422", "", []string{"DRAWMODE", "1", "RUBYSHIFTMODE", "1"}, 33},
		{"4422", outlined, nil, 31},
		{"4433", "", nil, 33},
		{"4433", outlined, []string{"RUBYSHIFTMODE", "0"}, 31},
		{"4433", "", []string{"DRAWMODE", "1"}, 32},
		{"4433", outlined, []string{"RUBYSHIFTMODE", "1"}, 32},
	} {
		places := playIn(t, listing(c.revision)+c.style+rubyAt+`"や"`, c.settings...).Finish().Places()
		// An outline may move every object, so the base tells where the line is.
		assert.Equal(t, image.Pt(20, c.want-40), places[2].Sub(places[0]), "%+v", c)
	}
}

func TestRubyInTheHistory(t *testing.T) {
	for revision, y := range map[string]int{"4422": 333, "4433": 332} {
		s := playIn(t, listing(revision)+rubyAt+`"やま";page 1;define-adv-text-layout 2 c8 80 0 12c;`+
			"set-adv-text-reset-cursor 2 a 28;set-adv-text-object-range 2 12c 8;page 2;render-text-history 2 0 0 0 0")
		assert.Equal(t, []image.Point{{10, 340}, {20, y}, {38, y}}, s.Finish().Places(), revision)
	}
}
