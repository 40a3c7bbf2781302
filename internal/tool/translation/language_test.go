package translation

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/story"
)

func TestAFilesLanguage(t *testing.T) {
	for _, c := range []struct{ file, header, tag, name string }{
		{"fr.po", "de", "de", "Deutsch"},
		{"a.po", "pt_BR", "pt-BR", "Português"},
		{"a.po", "ru_RU.UTF-8", "ru-RU", "Русский"},
		{"a.po", "sr@latin", "sr-Latn", "Srpski"},
		{"a.po", "nb_NO", "nb-NO", "Norsk bokmål"},
		{"a.po", "es-AR", "es-AR", "Español latinoamericano"},
		{"a.po", "tok", "tok", "tok"},
		{"fr.po", "und", "fr", "Français"},
		{"fr.po", "", "fr", "Français"},
		{"fr.po", "French, I think", "fr", "Français"},
		{"texts/JA.CSV", "", "ja", "日本語"},
		{"my story.zh_TW.csv", "", "zh-TW", "繁體中文"},
		{"lantern_es.po", "", "es", "Español"},
		{"new.po", "", "new", "new"},
		{"Elvish draft.po", "", "Elvish draft", "Elvish draft"},
	} {
		f := File{Path: c.file}
		require.NoError(t, readPO(&f, "msgid \"\"\nmsgstr \"Language-Team: x\\nLanguage: "+c.header+"\\n\""))
		assert.Equal(t, source.Language{Tag: c.tag, Name: c.name}, f.language(), c)
	}
}

func openStory(t *testing.T) *source.Source {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"tale/main.maid":    "maid 2\nstory \"Lake\"\ninclude \"parts/p.maid\"\ncall-script \"a/day.maid\"",
		"tale/parts/p.maid": `say "Part"`,
		"tale/a/day.maid":   "maid 2\nsay \"Hello\"\ncall-script \"../b/day.maid\"",
		"tale/b/day.maid":   "maid 2\nsay \"Hello\"\ncall-script \"../main.maid\"\ncall-script \"absent.maid\"",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	src, err := source.OpenFS(files, "tale/main.maid", source.Options{})
	require.NoError(t, err)
	return src
}

// numbered returns a file whose translations are their sources with the entries' numbers.
func numbered(t *testing.T, src *source.Source, name string, edit func(*Unit)) *File {
	p, err := Open(t.Context(), src.Scripts(), Config{})
	require.NoError(t, err)
	f, err := NewFile(name)
	require.NoError(t, err)
	f.Units, err = p.Units(t.Context())
	require.NoError(t, err)
	for i, u := range f.Units {
		u.Translation = fmt.Sprint(u.Source, i)
		edit(u)
	}
	var text strings.Builder
	require.NoError(t, f.Write(&text))
	f, err = Parse(name, []byte(text.String()))
	require.NoError(t, err)
	return f
}

func TestOfferTranslatesAllThatAStoryLeadsTo(t *testing.T) {
	src := openStory(t)
	sources, err := Offer(src, func(warning string) { t.Error(warning) }, numbered(t, src, "de.po", func(*Unit) {}), numbered(t, src, "fr.csv", func(u *Unit) {
		if u.Source == string(story.WordStart) {
			u.Translation = ""
		}
	}))
	require.NoError(t, err)
	require.Len(t, sources, 3)
	said := func(s *source.Source) (all []string) {
		for p, err := range s.Reachable {
			if err == nil {
				all = append(all, p.Strings...)
			}
		}
		return all
	}
	assert.Subset(t, said(sources[0]), []string{"Hello", "Part"})
	for _, s := range sources[1:] {
		assert.Equal(t, sources, s.Languages())
		assert.Subset(t, said(s), []string{"Hello0", "Hello1", "Part2"})
		assert.Equal(t, "Lake3", s.Title())
		assert.Equal(t, program.Title{Name: "Lake", ID: "Lake"}, s.Entry().Title)
	}
	assert.Equal(t, "Deutsch", sources[1].Language().Name)
	assert.Len(t, sources[1].Language().Words, 1+len(story.Words))
	assert.NotContains(t, sources[2].Language().Words, string(story.WordStart))
}

func TestOfferRefusesWhatAReaderWouldStumbleOn(t *testing.T) {
	src := openStory(t)
	file := func(name string) *File { return numbered(t, src, name, func(*Unit) {}) }
	_, err := Offer(src, func(warning string) { t.Error(warning) }, file("pt_BR.po"), file("x/pt-br.csv"))
	assert.ErrorContains(t, err, "pt_BR.po and x/pt-br.csv are both in Português")

	sources, err := Offer(src, func(warning string) { t.Error(warning) }, file("pt_BR.po"), file("pt.po"))
	require.NoError(t, err)
	assert.Equal(t, "Português (pt-BR)", sources[1].Language().Name)

	_, err = Offer(src, func(warning string) { t.Error(warning) }, numbered(t, src, "de.po", func(u *Unit) {
		if u.Source == string(story.WordStart) {
			u.Translation = "Los {n}"
		}
	}))
	assert.ErrorContains(t, err, "expected the same values in braces")
}

func TestExportingAgainKeepsTheWordsAsTheyWere(t *testing.T) {
	src := openStory(t)
	for _, name := range []string{"de.po", "de.csv"} {
		f := numbered(t, src, name, func(*Unit) {})
		var before, after strings.Builder
		require.NoError(t, f.Write(&before))
		f.update(numbered(t, src, name, func(u *Unit) { u.Translation = "" }).Units, map[string]bool{}, scope{whole: true})
		require.NoError(t, f.Write(&after))
		assert.Equal(t, before.String(), after.String())
		assert.Contains(t, after.String(), "The story's title.")
	}
}
