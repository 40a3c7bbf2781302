package reader_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/host/reader"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
)

// readBilingual opens a story that is on offer in German too, which has some words replaced.
func readBilingual(t *testing.T, script string, replaced ...string) *reading {
	original := storyOf(t, script, nil)
	german := storyOf(t, strings.NewReplacer(replaced...).Replace(script), nil).
		Translated(source.Language{Tag: "de", Name: "Deutsch"}, func(p *program.Program) *program.Program { return p })
	source.Offer(original, german)
	return readIn(t, original, t.TempDir()).in(reader.Window{Size: image.Pt(640, 720)})
}

// leaveLanguage steps from a language to the next in the settings.
func (r *reading) leaveLanguage(name string) *reading {
	return r.tap(escape).click("Settings", "Language: "+name, "Close").tap(escape)
}

func TestRollingLeadsAcrossChangesOfLanguage(t *testing.T) {
	for _, head := range []string{`story "Tale";`, ""} {
		r := readBilingual(t, head+fork, "one", "eins", "two", "zwei", "Which", "Was", "took", "nahm")
		if head != "" {
			r.click("Start")
		}
		require.Equal(t, "nahm y", r.tap(enter).leaveLanguage("Original").tap(enter).wait(30).tap(down, enter).page())
		require.Equal(t, "last", r.leaveLanguage("Deutsch").tap(enter).page())
		for _, want := range []string{"took y", "Which?", "two", "one", "one"} {
			assert.Equal(t, want, r.wheel(1).page())
		}
		for _, want := range []string{"two", "Which?", "took y", "last", "last"} {
			assert.Equal(t, want, r.wheel(-1).page())
		}
		assert.Equal(t, "took x", r.wheel(1).wheel(1).wait(30).tap(enter).page())
		assert.Empty(t, r.notes)
	}
}

func TestAPageFromAnotherLanguageIsRolledBackToWhole(t *testing.T) {
	r := readBilingual(t, `say "one{w 900} more";say "two";say "three"`, "one", "eins")
	assert.Equal(t, "eins more", r.wait(120).tap(enter).leaveLanguage("Original").wheel(1).page())
	assert.True(t, r.Runner().Script().Dialogue.Waiting())
	assert.Equal(t, "two", r.wheel(-1).page())
}

func TestAnyMixOfReadingRollingAndLanguagesKeepsItsPlace(t *testing.T) {
	r, random := readBilingual(t, long, "page", "Seite"), rand.New(rand.NewPCG(1, 2))
	page, furthest, language := 0, 0, 0
	for step := range 200 {
		switch random.IntN(8) {
		case 0:
			r.leaveLanguage([]string{"Original", "Deutsch"}[language])
			furthest, language = page, 1-language
		case 1, 2:
			r.tap(enter)
			page++
			furthest = page
		case 3, 4, 5:
			r.wheel(1)
			page = max(page-1, 0)
		default:
			r.wheel(-1)
			page = min(page+1, furthest)
		}
		require.Equal(t, fmt.Sprint([]string{"page ", "Seite "}[language], page), r.page(), "step %d", step)
	}
	assert.Empty(t, r.notes)
}

func TestEachNotchMovesThoughALineTookMorePagesInTheEarlierLanguage(t *testing.T) {
	r := readBilingual(t, `say "one word";say "two word";say "three word";say "four"`, "word", "A{page}B{page}C")
	r.leaveLanguage("Original")
	for range 6 {
		r.tap(enter)
	}
	require.Equal(t, "three word", r.leaveLanguage("Deutsch").page())
	var seen []string
	for _, notch := range []int32{1, 1, 1, -1, -1, -1} {
		seen = append(seen, r.wheel(notch).page())
	}
	assert.Equal(t, []string{"two word", "one word", "one word", "two word", "three word", "three word"}, seen)
}
