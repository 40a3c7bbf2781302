package translation

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/maid/internal/asset/charset"
)

func parsed(name, content string) (*File, error) {
	f, err := NewFile(name)
	if err == nil {
		err = f.parse([]byte(content))
	}
	return f, err
}

func written(t *testing.T, f *File) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, f.Write(&out))
	return out.String()
}

// contents returns a file's units without their lines.
func contents(f *File) (units []Unit) {
	for _, u := range f.Units {
		units = append(units, Unit{
			ID: u.ID, Speaker: u.Speaker, Source: u.Source, Translation: u.Translation, Status: u.Status,
		})
	}
	return units
}

var version1 = []Unit{
	{ID: "A/1", Speaker: "ハナ", Source: "{灯籠|とうろう}\n流し", Translation: "Say \"hi\",\n\\ again"},
	{ID: "A/2", Source: "=1+1", Translation: "-ish", Status: Fuzzy},
	{ID: "A/3", Source: "古い", Translation: "'Tis old", Status: Obsolete},
}

func TestVersion1OpensAndIsWrittenAsItWas(t *testing.T) {
	for _, name := range []string{"testdata/version1.po", "testdata/version1.csv"} {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		clean := string(data)
		utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
		wide, err := utf16.String(strings.TrimPrefix(clean, "\ufeff"))
		require.NoError(t, err)
		for _, content := range []string{clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
			f, err := parsed(name, content)
			require.NoError(t, err)
			assert.Equal(t, version1, contents(f))
			assert.Equal(t, clean, written(t, f))
		}
	}
}

func TestFilesAsToolsSaveThem(t *testing.T) {
	want := []Unit{{ID: "A/1", Source: "a, b;", Translation: "one\ntwo"}}
	for content, name := range map[string]string{
		"msgctxt \"A/1\"\nmsgid \"\"\n\"a, \"\n\"b;\"\nmsgstr \"\"\n\"one\\n\"\n\n\"two\"":            "wrapped.po",
		"#| msgid \"x\"\n#, no-wrap\nmsgctxt \"A/1\"\n  msgid\t\"a, b;\"\nmsgstr \"one\\r\\ntwo\" \n": "flags.PO",
		"Translation;ID;Source\r\n\"one\ntwo\";A/1;\"a, b;\"\r\n;;\r\n":                               "german.csv",
		"id, source, translation\nA/1, \"a, b;\", \"one\ntwo\"":                                       "padded.csv",
		"sep=\t\nid\tsource\ttranslation\tnote\nA/1\ta, b;\t\"one\r\ntwo\"\n":                         "tabs.csv",
		"My game,,\n,,\n\"id\",\"source\",\"translation\"\n\"A/1\",\"a, b;\",\"one\ntwo\",,":          "title.csv",
	} {
		f, err := parsed(name, content)
		require.NoError(t, err, name)
		assert.Equal(t, want, contents(f), name)
	}
}

func TestDamageIsNamed(t *testing.T) {
	const entry, heading = "msgctxt \"A\"\nmsgid \"a\"\n", "id,source,translation\n"
	for content, want := range map[string]string{
		entry:                                   "x.po:1:1: the entry needs a msgid and a msgstr",
		entry + "msgstr \"a \"b\"\"":            `x.po:3:1: within a string, write a quote as \"`,
		entry + "msgstr “a”":                    "x.po:3:1: expected msgctxt, msgid or msgstr",
		entry + "msgid_plural \"b\"":            "x.po:3:1: the entry has plural forms",
		entry + entry:                           "x.po:3:1: expected msgstr before another msgctxt",
		"msgid \"a\"\nmsgstr \"\"":              "x.po:1:1: the entry has no msgctxt",
		"msgid \"\"\nmsgstr \"X-Maid-Text: 2\"": "x.po is of version 2",
		heading + "A,a,b\nA,a,c":                "x.csv:3:1: the entry A is here a second time, after line 2",
		heading + "A,a,\"b":                     "x.csv:2:1: extraneous or missing \"",
		heading + "A,a,b, c":                    "x.csv:2:1: the row has more cells",
		heading + "A,\x82\xa0,":                 "x.csv:2:1: this is not text in UTF-8",
		"A,a,b":                                 "x.csv:1:1: expected a first row",
	} {
		_, err := parsed(want[:strings.IndexAny(want, ": ")], content)
		assert.ErrorContains(t, err, want)
	}
}

func TestCellsStayText(t *testing.T) {
	for _, text := range []string{"=A1", "+1 a", "-a", "@a", " =a", "'=a", "''-", "007", "1/2", "１０", "TRUE",
		"1E5", "April 1", "4月1日", "7:00 AM",
	} {
		assert.Equal(t, "'"+text, asText(text))
		assert.Equal(t, text, fromCell(asText(text)))
	}
	for _, text := range []string{"", "a=b", "'Tis", "3 keys", "'"} {
		assert.Equal(t, text, asText(text))
		assert.Equal(t, text, fromCell(text))
	}
}

func TestUpdatingKeepsAllWork(t *testing.T) {
	f, err := parsed("x.csv", "id,place,source,translation,note\n"+
		"A/same,1,s,kept,mine\nA/edited,2,editde,moved\nA/gone,3,g,saved\nA/blank,4,b,\nB/other,1,o,theirs\n")
	require.NoError(t, err)
	f.update(
		[]*Unit{{ID: "A/same", Place: "9", Source: "s"}, {ID: "A/new", Place: "2", Source: "edited"}},
		map[string]bool{"A": true}, scope{})
	assert.Equal(t, "\ufeffid,place,speaker,source,translation,status,note\n"+
		"A/same,'9,,s,kept,,mine\nA/new,'2,,edited,moved,fuzzy,\nB/other,'1,,o,theirs,,\nA/gone,'3,,g,saved,obsolete,\n",
		written(t, f))
}

// fuzzFile checks that whatever opens is written so that it opens the same.
func fuzzFile(f *testing.F, name string) {
	data, err := os.ReadFile(name)
	require.NoError(f, err)
	f.Add(string(data))
	f.Fuzz(func(t *testing.T, content string) {
		first, err := parsed(name, content)
		if err != nil {
			return
		}
		second, err := parsed(name, written(t, first))
		require.NoError(t, err)
		require.Len(t, second.Units, len(first.Units))
		for i, u := range first.Units {
			again := second.Units[i]
			require.Equal(t, []string{u.ID, u.Source, u.Translation},
				[]string{again.ID, again.Source, again.Translation})
		}
	})
}

func FuzzPO(f *testing.F)  { fuzzFile(f, "testdata/version1.po") }
func FuzzCSV(f *testing.F) { fuzzFile(f, "testdata/version1.csv") }

func FuzzMarkupKeepsEveryByte(f *testing.F) {
	for _, raw := range []string{"{1}", "{{page}}", "{a|b}", "{x0a}\n\xff", "{a|\n}", "{\x82\xa0}", "\xfc{", "{x7b}1}"} {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		text := decode(charset.CP932, raw)
		pieces := parse(format([]piece{{kind: plain, text: text}}))
		if raw == "" {
			return
		}
		require.Len(t, pieces, 1)
		want, _ := encode(charset.CP932, text)
		got, _ := encode(charset.CP932, pieces[0].text)
		require.Equal(t, want, got)
	})
}
