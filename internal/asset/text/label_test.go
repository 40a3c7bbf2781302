package text

import (
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
)

func laidOut(t testing.TB, setter *Typesetter, text components.Text) *Label {
	label, err := setter.LayOut(text, nil)
	require.NoError(t, err)
	return &label
}

func styled(t testing.TB, s string, width int32) *Label {
	return laidOut(t, NewTypesetter(nil), components.Text{String: s, Markup: true, Size: 30, Width: width})
}

func painted(label *Label) *image.NRGBA {
	m := image.NewNRGBA(image.Rectangle{Max: label.Size()})
	cell := *m
	label.Paint(&cell)
	return m
}

func compiled(t testing.TB, s string) string {
	marked, err := markup.Compile(s)
	require.NoError(t, err)
	return marked
}

func rowsOf(label *Label) (rows []string) {
	for _, r := range label.rows {
		rows = append(rows, Join(label.clusters[r.from:r.to]))
	}
	return rows
}

func TestMarksThatStyleNothingDrawNothing(t *testing.T) {
	want := painted(styled(t, "AVATAR é", 0))
	for _, s := range []string{"A{w}VA{w 9}TAR é", "{/i}A{i}{/i}VATAR{/color} {b}{/b}é", "A\ufdd1VATAR é\ufdd0"} {
		assert.Equal(t, want, painted(styled(t, s, 0)), s)
	}
}

func TestBracesAreFormsOnlyWhenAskedFor(t *testing.T) {
	setter := NewTypesetter(nil)
	assert.Equal(t, []string{"{i}a{"}, rowsOf(laidOut(t, setter, components.Text{String: "{i}a{"})))
	assert.Equal(t, []string{"{i}a", "b", "c"}, rowsOf(styled(t, "{{i}}a{br}b{page}c", 0)))
	_, err := setter.LayOut(components.Text{String: "{em}a", Markup: true}, nil)
	assert.ErrorContains(t, err, "{em} is no markup")
}

func TestItalicLeansAndBoldThickens(t *testing.T) {
	inked := func(m *image.NRGBA, y int) (left, sum int) {
		for x := m.Rect.Dx() - 1; x >= 0; x-- {
			if a := int(m.NRGBAAt(x, y).A); a > 0 {
				left, sum = x, sum+a
			}
		}
		return left, sum
	}
	_, regular := inked(painted(styled(t, "l", 0)), 20)
	_, bold := inked(painted(styled(t, "{b}l", 0)), 20)
	assert.InDelta(t, regular+255, bold, 32)
	top, _ := inked(painted(styled(t, "{i}l", 0)), 10)
	foot, _ := inked(painted(styled(t, "{i}l", 0)), 25)
	assert.Equal(t, 3, top-foot)
}

func TestColoursNest(t *testing.T) {
	label := styled(t, "■{color #ff0000}■{color #000000}■{/color}■{/color}■", 0)
	white, red := color.NRGBA{255, 255, 255, 255}, color.NRGBA{R: 255, A: 255}
	for i, want := range []color.NRGBA{white, red, {A: 255}, red, white} {
		assert.Equal(t, want, painted(label).NRGBAAt(30*i+15, 18))
	}
}

func TestAMarkPartsNoWordAndNoCluster(t *testing.T) {
	assert.Equal(t, []string{"an", "unlikely"}, rowsOf(styled(t, "an un{i}like{/i}{w}ly", 125)))
	assert.Equal(t, 1, styled(t, "q{i}\u0301", 0).Steps())
	assert.Equal(t, "tea דג בא", seen(styled(t, "tea א{b}ב ג{/b}ד", 0).clusters))

	setter := NewTypesetter(installed(t, dejaVu))
	whole := laidOut(t, setter, components.Text{String: "مرحبا"})
	parted := laidOut(t, setter, components.Text{String: "مرح{color #ffffff}با", Markup: true})
	assert.Equal(t, painted(whole), painted(parted))
}

func TestPauses(t *testing.T) {
	label := styled(t, "{w 5}e\u0301a{w} {姫|ひめ}{br}{w 400}{w 0}b {w}", 0)
	assert.Equal(t, 6, label.Steps())
	assert.Equal(t, []Pause{{0, 5, false}, {2, 0, true}, {5, 400, false}, {5, 0, false}, {6, 0, true}}, label.Pauses())
}

func TestABaseStaysOnOneLineIfItCan(t *testing.T) {
	assert.Equal(t, []string{"あい", "東京だ"}, rowsOf(styled(t, "あい{東京|とうきょう}だ", 95)))
	long := styled(t, "{東京都庁|とうきょうとちょう}", 70)
	assert.Equal(t, []string{"東京", "都庁"}, rowsOf(long))
	assert.Equal(t, "とうきょうとちょう", Join(long.clusters[4:]))
}

func TestRubyHasRoomAndAppearsWithItsBase(t *testing.T) {
	for _, pitch := range []int32{0, 42, 60} {
		label := laidOut(t, NewTypesetter(nil), components.Text{
			String: "{gy|jig}pqgy{br}{承|うけたまわ}{志|こころざし}る{br}gy{姫|Ågy}.", Markup: true, Size: 30, Pitch: pitch,
		})
		words := label.rows[2].to
		for i, ink := range label.inks[words:] {
			for _, other := range label.inks[:words+i] {
				assert.LessOrEqual(t, ink.Intersect(other).Dx(), 1, "pitch %d, %s", pitch, label.clusters[words+i].Text)
			}
		}
		for steps, shown := range map[int]string{2: "gyjig", 7: "gypqgyjig", 8: "gypqgy承jigうけたまわ"} {
			whole, part := label.Revealed(steps)
			got := ""
			for i, ink := range label.inks {
				ink = ink.Add(label.Origin())
				if ink.In(whole) || ink.Inset(1).In(part) {
					got += label.clusters[i].Text
				} else {
					assert.False(t, ink.Overlaps(whole) || ink.Inset(1).Overlaps(part), label.clusters[i].Text)
				}
			}
			assert.Equal(t, shown, got, "pitch %d", pitch)
		}
	}
}

func TestCutEndsAtANewPage(t *testing.T) {
	for s, want := range map[string][2]string{
		"a {page} b":                     {"a", "b"},
		"{i}a{w} {w 5}{page}{w 6}b{/i}c": {"{i}a{w}{w 5}", "{i}{w 6}b{/i}c"},
		"{b}a{/b}{page} {i}":             {"{b}a", ""},
		"a{page}{page}b":                 {"a", "{page}b"},
		"{i}a{br}{/i}{姫|ひめ}":             {"{i}a", "{姫|ひめ}"},
	} {
		cut := NewTypesetter(nil).Cut(components.Text{String: compiled(t, s), Width: 500}, 1)
		assert.Equal(t, [2]string{compiled(t, want[0]), compiled(t, want[1])}, [2]string{cut.Head, cut.Rest}, s)
	}
}

// letter is all that a marked string says of a character.
type letter struct {
	char    rune
	style   markup.Style
	reading string
}

func lettersOf(marked string) (all []letter) {
	text := parse(marked, Face{})
	for at, char := range text.Words {
		l := letter{char: char, style: text.StyleAt(at)}
		if l.style.Ruby != 0 {
			l.reading, l.style.Ruby = text.Readings[l.style.Ruby-1], 0
		}
		if !unicode.IsSpace(char) {
			all = append(all, l)
		}
	}
	return all
}

func TestPagesLoseNoWordNoStyleAndNoPause(t *testing.T) {
	parts := strings.Split("To ,AVA-Ty ,tea ,well… ,“so” ,e\u0301té ,お茶。,……,אב , ,{br},{page},{w},{w 40},"+
		"{i},{/i},{b},{/b},{color #ff0000},{color #00ff00},{/color},{姫|ひめ} ,{a b|reading} ", ",")
	random, setter := rand.New(rand.NewPCG(9, 10)), NewTypesetter(nil)
	for range 1000 {
		source := ""
		for range random.IntN(60) {
			source += parts[random.IntN(len(parts))]
		}
		marked, lines := compiled(t, source+"."), 1+random.IntN(3)
		text := components.Text{Size: 20, Width: 150 + random.Int32N(200)}
		var got []letter
		pauses := 0
		for rest := marked; rest != ""; {
			text.String = rest
			cut := setter.Cut(text, lines)
			text.String, rest = cut.Head, cut.Rest
			got = append(got, lettersOf(cut.Head)...)
			pauses += len(laidOut(t, setter, text).Pauses())
			require.LessOrEqual(t, len(setter.Wrap(cut.Head, faceOf(text), int(text.Width))), lines, source)
			require.NotContains(t, cut.Head, markup.Page)
		}
		require.Equal(t, lettersOf(marked), got, source)
		require.Equal(t, strings.Count(source, "{w"), pauses, source)
	}
}

func FuzzMarkup(f *testing.F) {
	f.Add("I {i}never{/i}{w 400} {姫|ひめ}{page}{color #ff8080}אב…{br}e\u0301", uint8(60))
	f.Add("\ufdd0ruby a\ufdd1 b\ufdd0\ufdd0w -1\ufdd1\ufdd1\x80\x80", uint8(1))
	setter := NewTypesetter(nil)
	f.Fuzz(func(t *testing.T, source string, width uint8) {
		marked, err := markup.Compile(source[:min(len(source), 500)])
		text := components.Text{Size: 10, Width: int32(width)}
		for pages := 0; err == nil && marked != ""; pages++ {
			require.LessOrEqual(t, pages, 3*len(source))
			text.String = marked
			label := laidOut(t, setter, text)
			for _, p := range label.Pauses() {
				whole, part := label.Revealed(p.Step)
				require.LessOrEqual(t, p.Step, label.Steps())
				require.False(t, whole.Overlaps(part))
			}
			label.Shows(label.Size().Div(2))
			marked = setter.Cut(text, 2).Rest
		}
	})
}
