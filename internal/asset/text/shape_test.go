package text

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
)

// seen returns the text of a line's clusters from left to right.
func seen(line []Cluster) string {
	return Join(slices.SortedStableFunc(slices.Values(line), func(a, b Cluster) int {
		return cmp.Or(a.At.X-b.At.X, a.Advance-b.Advance)
	}))
}

func texts(clusters []Cluster) (texts []string) {
	for _, c := range clusters {
		texts = append(texts, c.Text)
	}
	return texts
}

func TestLaidOutTextIsPlainData(t *testing.T) {
	for _, value := range []any{Cluster{}, Flow{}, Pen{}} {
		assert.NoError(t, plain.Check(reflect.TypeOf(value)))
	}
}

func TestALetterAndItsMarkLookLikeTheComposedLetter(t *testing.T) {
	setter := NewTypesetter(nil)
	for _, face := range []Face{{Size: 20}, {Size: 20, Cells: true}} {
		apart := "e\u0301ハ\u309ae\u0323\u0302\u1112\u1161\u11ab"
		assert.Equal(t, line(setter, "éパệ한", face), line(setter, apart, face))
		assert.Equal(t, setter.Reading("éパệ한", face), setter.Reading(apart, face))
	}
	assert.Equal(t, "\ufa19", Join(line(setter, "\ufa19", Face{Size: 20, Cells: true})), "a variant kanji")
}

func TestAMarkWithNoComposedFormSitsOnItsLetter(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 40}
	for _, s := range []string{"q\u0301", "Q\u0301", "x\u0323\u0302", "あ\u3099"} {
		marked, bare := line(setter, s, face), line(setter, string([]rune(s)[0]), face)
		require.Len(t, marked, 1)
		assert.Equal(t, bare[0].Advance, marked[0].Advance, s)
		ink, letter := setter.Ink(Pen{}, marked...), setter.Ink(Pen{}, bare...)
		assert.NotEqual(t, letter, ink, s)
		assert.True(t, ink.Min.X >= marked[0].At.X && ink.Max.X <= max(letter.Max.X, marked[0].Cell().Max.X), s)
	}
}

func TestLettersAreKernedAsTheShaperKernsAWholeWord(t *testing.T) {
	for _, fonts := range []Fonts{nil, installed(t, dejaVu), installed(t, microHei)} {
		setter, face := NewTypesetter(fonts), Face{Size: 100}
		f, word := setter.fonts[0], []rune("AVATARYe,Toy.WaГА")
		buffer := harfbuzz.NewBuffer()
		buffer.AddRunes(word, 0, len(word))
		buffer.GuessSegmentProperties()
		buffer.Shape(f.shaper(), nil)
		clusters := line(setter, string(word), face)
		for i, at := range buffer.Pos[:len(word)-1] {
			units := at.XAdvance + buffer.Pos[i+1].XOffset - at.XOffset
			assert.InDelta(t, float64(units)*100/float64(f.em), clusters[i].Advance, 0.51, "%s: %c", f.name, word[i])
		}
		assert.Negative(t, clusters[0].Kern)
		assert.Len(t, line(setter, "office", face), 6, "a letter stays a step")
		face.Cells = true
		assert.Equal(t, 100, width(line(setter, "AV", face)))
	}
}

func TestALetterThatEndsALineIsNotKerned(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 100}
	alone := setter.Width("AV", face)
	assert.Equal(t, []string{"A", "V", "A"}, setter.Wrap("AVA", face, alone-1))
	assert.Equal(t, alone, setter.Cut(components.Text{String: "AVA", Size: 100, Width: int32(alone)}, 1).Width)
}

func TestAnEllipsisSitsAsItsLanguageHasIt(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 40}
	for s, isLatin := range map[string]bool{
		"Well… no": true, "…and": true, "…": true, "“…?”": true, "Well……": true, "姫 said no…": true, "אב…": true,
		"そう…": false, "…そう": false, "「…」": false, "……": false, "OK……そう": false, "…！": false, "그래…": false,
	} {
		clusters := line(setter, s, face)
		dots := clusters[slices.IndexFunc(clusters, func(c Cluster) bool { return c.Char() == ellipsis })]
		assert.Equal(t, isLatin, setter.Ink(Pen{}, dots).Max.Y == dots.At.Y+face.Baseline(), s)
		assert.Equal(t, isLatin, dots.Advance < face.Size, s)
	}
	latinFirst := NewTypesetter(Fonts{parsed(t, goregular.TTF)})
	assert.Equal(t, picture(setter, "そう……", face), picture(latinFirst, "そう……", face))
	face.Cells = true
	assert.Equal(t, glyph(setter, ellipsis, face), setter.image(&line(setter, "a…", face)[1]))
}

func TestAChineseFontsQuotesAreNarrowAmongLatinLetters(t *testing.T) {
	setter, face := NewTypesetter(installed(t, microHei)), Face{Size: 40}
	assert.InDelta(t, setter.Width(`"don't"`, face), setter.Width("“don’t”", face), 8)
	assert.Equal(t, 3*face.Size, setter.Width("“好”", face))
}

func TestTheOrderOfMixedDirections(t *testing.T) {
	for logical, want := range map[string]string{
		"אב גד":               "דג בא",
		"אב 12.5 tea!":        "!tea 12.5 בא",
		"tea אב גד, more":     "tea דג בא, more",
		"tea אב 12 more":      "tea 12 בא more",
		"tea אב 12 גד 3 more": "tea 3 דג 12 בא more",
		"אב\x1c 12":           "12 \x1cבא",
	} {
		assert.Equal(t, want, seen(line(NewTypesetter(nil), logical, Face{Size: 20})))
	}
}

func TestBracketsAreMirrored(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 20}
	opening := line(setter, "(א)", face)[0]
	assert.Equal(t, glyph(setter, ')', face).coverage(), setter.image(&opening).coverage())
}

func TestARightToLeftParagraphFillsItsColumnFromTheRight(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 20}
	flow := Flow{Cursor: image.Pt(10, 0), Margin: 10, Bound: image.Pt(100, 200)}
	var page []Cluster
	for _, s := range []string{"אבג ", "דה", "! וזחטי\n", "tea"} {
		page, _ = setter.Place(page, &flow, s, face, 24)
	}
	rows := slices.Collect(Lines(page))
	require.Len(t, rows, 3)
	assert.Equal(t, " !הד גבא", seen(rows[0]))
	assert.Equal(t, 100, Cells(rows[0]).Max.X)
	assert.Equal(t, 100, Cells(rows[1]).Max.X)
	assert.Equal(t, 10, Cells(rows[2]).Min.X)
}

func TestArabicJoins(t *testing.T) {
	setter, face := NewTypesetter(installed(t, dejaVu)), Face{Size: 30}
	assert.Equal(t, picture(setter, "\ufee3\ufeae\ufea3\ufe92\ufe8e", face), picture(setter, "مرحبا", face))
	assert.Equal(t, []string{"س", "لَا", "م"}, texts(line(setter, "سلَام", face)))
}

func TestDevanagariShapesBySyllable(t *testing.T) {
	setter, face := NewTypesetter(installed(t, devanagari)), Face{Size: 30}
	clusters := line(setter, "किक्ष", face)
	require.Equal(t, []string{"कि", "क्ष"}, texts(clusters))
	assert.Equal(t, setter.fonts[0].index('क'), clusters[0].Shaped.Glyphs[1].Index, "the vowel comes first")
	assert.Len(t, clusters[1].Shaped.Glyphs, 1)
}

// The hash is also checked on arm64, under emulation.
func TestShapedBytesAreTheSameOnEveryProcessor(t *testing.T) {
	const want = "3a9de99ed73ee7696574b2c2387af0a533b006fbd814b53b9b7dc13ffc89593e"
	pixels := picture(NewTypesetter(nil), "q\u0301 x\u0323\u0302 あ\u3099 (שָׁלוֹם) か\u309a", Face{Size: 33})
	assert.Equal(t, want, fmt.Sprintf("%x", sha256.Sum256(pixels)))
}

func TestAnyTextIsLaidOutWholeWithPartsThatDoNotOverlap(t *testing.T) {
	fonts := installed(t, arabic, devanagari)
	chars := []rune("ab1 .(אבָلاَبـक्षि\u0301\u200c\u200d\u202e\u2067\u2069\ufe0f\n\tあ。ก")
	random, warm := rand.New(rand.NewPCG(7, 8)), NewTypesetter(fonts)
	for range 500 {
		s := make([]rune, random.IntN(30))
		for i := range s {
			s[i] = chars[random.IntN(len(chars))]
		}
		face := Face{Size: 12, Cells: random.IntN(4) == 0}
		place := func(setter *Typesetter) []Cluster {
			clusters, _ := setter.Place(nil, &Flow{Bound: image.Pt(90, Unbounded)}, string(s), face, 20)
			return clusters
		}
		clusters := place(warm)
		require.Equal(t, normalize(string(s), face), Join(clusters))
		require.Equal(t, place(NewTypesetter(fonts)), clusters, "%+q", string(s))
		for row := range Lines(clusters) {
			parts := warm.Parts(Pen{}, row, slices.Values([]image.Rectangle{}))
			var all image.Rectangle
			for i, part := range parts {
				require.False(t, slices.ContainsFunc(parts[:i], part.Overlaps), "%+q", string(s))
				all = all.Union(part)
			}
			require.True(t, warm.Ink(Pen{}, row...).In(all), "%+q", string(s))
		}
	}
}
