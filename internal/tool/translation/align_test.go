package translation

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/source"
)

var editedScripts = flag.Int("scripts", 300, "how many random scripts to translate and edit")

// spoken is a line of a script, or a comment if it has no text. Its number follows it through edits.
type spoken struct {
	speaker, text string
	number        int
}

func scriptFor(lines []spoken) string {
	text := "maid 2\n"
	for _, l := range lines {
		switch {
		case l.text == "":
			text += "// a note\n"
		case l.speaker == "":
			text += fmt.Sprintf("say %q\n", l.text)
		default:
			text += fmt.Sprintf("say %q %q\n", l.speaker, l.text)
		}
	}
	return text
}

func projectOf(t *testing.T, name, script string) *Project {
	src, err := source.OpenFS(fstest.MapFS{name: {Data: []byte(script)}}, name, source.Options{})
	require.NoError(t, err)
	p, err := Open(t.Context(), src.Scripts(), Config{})
	require.NoError(t, err)
	return p
}

// exported brings a file up to date, and returns it as it is read again.
func exported(t *testing.T, p *Project, f *File) *File {
	units, err := p.Units(t.Context())
	require.NoError(t, err)
	p.Export(f, units)
	again, err := parsed(f.Path, written(t, f))
	require.NoError(t, err)
	return again
}

// eachLine visits the unit of each line, which may be nil.
func eachLine(p *Project, f *File, lines []spoken, visit func(spoken, *Unit)) {
	for _, e := range p.Entries() {
		if l := lines[e.Place.Line-2]; l.text == e.Source {
			visit(l, f.byID[e.ID])
		}
	}
}

type scriptEditor struct {
	*rand.Rand
	lines []spoken
	made  int
}

func (e *scriptEditor) newLine() spoken {
	e.made++
	l := spoken{[]string{"", "Ken", "Mio"}[e.IntN(3)], []string{"Yes.", "No.", "I am ready.", ""}[e.IntN(4)], e.made}
	if e.IntN(2) == 0 {
		l.text = fmt.Sprintf("Line %d of %x.", e.made, e.Uint32())
	}
	return l
}

// edit makes a few changes. No text both loses a line and gains one, which could leave no trace.
func (e *scriptEditor) edit() {
	gained, lost := map[string]bool{}, map[string]bool{}
	for range 1 + e.IntN(4) {
		at, to, fresh := e.IntN(len(e.lines)), e.IntN(len(e.lines)), e.newLine()
		l := &e.lines[at]
		isUnique := !slices.ContainsFunc(e.lines, func(other spoken) bool { return other.text == l.text && other != *l })
		switch kind := e.IntN(6); {
		case kind == 0 && !lost[fresh.text]:
			gained[fresh.text], e.lines = true, slices.Insert(e.lines, to, fresh)
		case kind == 1 && !lost[l.text]:
			gained[l.text] = true
			e.lines = slices.Insert(e.lines, to, spoken{l.speaker, l.text, fresh.number})
		case gained[l.text]:
		case kind == 2 && len(e.lines) > 4:
			lost[l.text] = true
			e.lines = slices.Delete(e.lines, at, at+1)
		case kind == 3 && l.text != "":
			lost[l.text], l.text = true, fmt.Sprint(l.text, " ", e.made)
			gained[l.text] = true
		case kind == 4 && isUnique && !lost[l.text]:
			l.speaker, lost[l.text], gained[l.text] = fresh.speaker, true, true
		case kind == 5 && isUnique:
			moved := *l
			lost[l.text] = true
			e.lines = slices.Insert(slices.Delete(e.lines, at, at+1), min(to, len(e.lines)-1), moved)
		}
	}
}

func TestNoLineEverHasAnothersTranslationUnlessItIsFuzzy(t *testing.T) {
	lines, kept := 0, 0
	for seed := range uint64(*editedScripts) {
		e := scriptEditor{Rand: rand.New(rand.NewPCG(seed, 1))}
		for range 5 + e.IntN(40) {
			e.lines = append(e.lines, e.newLine())
		}
		e.lines = append(e.lines, spoken{text: "The end."})
		f, err := NewFile([]string{"a.po", "a.csv"}[seed%2])
		require.NoError(t, err)
		p := projectOf(t, "a.maid", scriptFor(e.lines))
		f = exported(t, p, f)
		translationOf := func(l spoken) string { return fmt.Sprintf("line %d, %s: %s", l.number, l.speaker, l.text) }
		var work []string
		eachLine(p, f, e.lines, func(l spoken, u *Unit) { u.Translation, work = translationOf(l), append(work, translationOf(l)) })
		if seed%3 == 0 {
			e.Shuffle(len(f.Units), func(i, j int) { f.Units[i], f.Units[j] = f.Units[j], f.Units[i] })
		}
		before := scriptFor(e.lines)
		e.edit()
		p = projectOf(t, "a.maid", scriptFor(e.lines))
		check := func(l spoken, u *Unit) {
			if lines++; u != nil && u.isUsed() {
				kept++
				if own := fmt.Sprintf("line %d, ", l.number); !strings.HasPrefix(u.Translation, own) || !strings.HasSuffix(u.Translation, l.text) {
					t.Fatalf("seed %d: %v has %q\n%s\n%s", seed, l, u.Translation, before, scriptFor(e.lines))
				}
			}
		}
		eachLine(p, p.match(f).File, e.lines, check) // as a run takes it, with no export
		f = exported(t, p, f)
		eachLine(p, f, e.lines, check)
		all := written(t, f)
		for _, translation := range work {
			require.Contains(t, all, translation, "seed %d", seed)
		}
		require.Equal(t, all, written(t, exported(t, p, f)), "seed %d: a second export changes nothing", seed)
	}
	assert.Greater(t, float64(kept)/float64(lines), 0.85)
}

// translationsAfter gives each entry of a script a translation that is its number, and lists what each has after an edit.
func translationsAfter(t *testing.T, before, after string, change func(*File)) (all []string) {
	f, err := NewFile("a.po")
	require.NoError(t, err)
	f = exported(t, projectOf(t, "draft.maid", "maid 2\n"+before), f)
	for i, u := range f.Units {
		u.Translation = fmt.Sprint(i + 1)
	}
	if change != nil {
		change(f)
	}
	for _, u := range exported(t, projectOf(t, "final.maid", "maid 2\n"+after), f).Units {
		all = append(all, strings.TrimSpace(u.Translation+" "+string(u.Status)))
	}
	return all
}

func TestEachLineKeepsItsOwnTranslation(t *testing.T) {
	say := func(lines ...string) string { return `say "` + strings.Join(lines, "\"\nsay \"") + "\"\n" }
	const long = "The lanterns are lit."
	const ken, mio, on = `Ken" "Ready.`, `Mio" "Ready.`, `Mio" "Go on.`
	for _, c := range []struct {
		before, after string
		want          []string
	}{
		{say(ken, on, mio), say(mio, ken, on, mio), []string{"3", "", "1", "2", "4", "5"}},
		{say("a", "b", "c", "Teh coins.", "Go hoem."), say("a", "b", "c", "New.", "The coins.", "Go home."), []string{"1", "2", "3", "", "4 fuzzy", "5 fuzzy"}},
		{say("a", "Yes.", "b", "Yes.", "c"), say("a", "b", "Yes.", "c"), []string{"1", "3", "4", "5", "2 obsolete"}},
		{say("a", "Yes.", "Yes.", "b"), say("a", "Yes.", "b"), []string{"1", "2 fuzzy", "4", "3 obsolete"}},
		{say("a", "Yes.", "b", "c"), say("a", "Yes!", "b", "Yes.", "c"), []string{"1", "", "3", "2 fuzzy", "4"}},
		{say(long, "b", "c", "d", "e"), say("b", "c", long, "d", "e"), []string{"2", "3", "1", "4", "5"}},
		{say("Right.", "b", "c", "d", "e"), say("b", "c", "Right.", "d", "e"), []string{"2", "3", "1 fuzzy", "4", "5"}},
		{say("a", "b", "c"), say("a", "y", "b", "z", "c"), []string{"1", "", "2", "", "3"}},
		{say(`Ken" "a`, `Ken" "b`), say(`Kenji" "a`, `Kenji" "b`), []string{"1 fuzzy", "2", "3"}},
	} {
		assert.Equal(t, c.want, translationsAfter(t, c.before, c.after, nil), c.after)
	}
}

func TestAFileThatWasSortedKeepsItsTranslations(t *testing.T) {
	const script = "say \"Ken\" \"Hello.\"\nsay \"Yes.\"\nsay \"Zoo.\"\nsay \"Yes.\""
	for _, change := range []func(*File){
		func(f *File) { slices.Reverse(f.Units) },
		func(f *File) {
			slices.SortStableFunc(f.Units, func(a, b *Unit) int { return strings.Compare(a.Source, b.Source) })
			for _, u := range f.Units {
				u.Place = "draft.maid"
			}
		},
	} {
		p := projectOf(t, "draft.maid", "maid 2\n"+script)
		f, err := NewFile("a.po")
		require.NoError(t, err)
		f = exported(t, p, f)
		for i, u := range f.Units {
			u.Translation = fmt.Sprint(i)
		}
		change(f)
		patch, err := p.Translate(t.Context(), f)
		require.NoError(t, err)
		assert.Empty(t, patch.Findings)
		assert.Empty(t, patch.Left())
	}
}

func TestAnExportKeepsWhatGettextAndPoeditWrite(t *testing.T) {
	const entries = `
# mine
#. another tool's
#: a.maid:2
#, fuzzy, max-length:40, no-wrap
#| msgctxt "A/1"
#| msgid ""
#| "Good morning."
msgctxt "A/da545bd1"
msgid "Good evening."
msgstr "Guten Morgen."

#, fuzzy
#~| msgid "Yes."
#~ msgctxt "A/38178a20"
#~ msgid "No."
#~ msgstr "Ja."

# the end
`
	text := strings.Join(poHeader, "\n") + "\n" + entries
	f, err := parsed("a.po", text)
	require.NoError(t, err)
	f = exported(t, projectOf(t, "a.maid", "maid 2\nsay \"Good evening.\""), f)
	assert.Equal(t, text, written(t, f))

	sheet, err := NewFile("a.csv")
	require.NoError(t, err)
	sheet.Units = f.Units
	sheet, err = parsed("a.csv", written(t, sheet))
	require.NoError(t, err)
	for _, f := range []*File{f, sheet} {
		revived := exported(t, projectOf(t, "a.maid", "maid 2\nsay \"Good evening.\"\nsay \"No.\""), f).Units[1]
		assert.Equal(t, []any{"Ja.", Fuzzy}, []any{revived.Translation, revived.Status})
	}
}

func TestOnlyWhatIsShownIsAnEntry(t *testing.T) {
	p := projectOf(t, "a.maid", `maid 2
const KEY "lock"
string $item = "key", $time = "dusk", $name = "Hana", $held
proc place string $where
  scene "{$where}-{$time}.png"
end
proc greet string $where
  say "Welcome to {$where}, {$name}."
end
$held = $item
if $held == KEY or $name == ""
  place "lake"
  greet "the lake"
end`)
	var sources []string
	for _, e := range p.Entries() {
		sources = append(sources, e.Source)
	}
	assert.Equal(t, []string{"Hana", "Welcome to {$where}, {$name}.", "the lake"}, sources)
}

func TestAKeyIsFoundByEveryWayToItsUse(t *testing.T) {
	for script, want := range map[string][]string{
		`string $Mood = "re";if $MOOD + "d" == "x";say $mood;end`:                                    nil,
		`proc Try string $s;if $s == "red";say $s;end;end;TRY ("re" + "d")`:                          nil,
		`string $p = "paper";$box.picture = "{$p}.png";say $p`:                                       nil,
		`string $s;string-pointer $p;take-address $p $s;$p = "re";scene "{$s}.png"`:                  nil,
		`string $a = "a", $b = "b";int $t[2];$t[$a == $b] = 1;say $a`:                                nil,
		`string $a = "a", $b = "b";for $i in 0..($a == $b);say $b;end`:                               nil,
		`const C 5;global string $a C;global string $b[3] 4;$b[1] = "a";scene $a`:                    nil,
		`proc tell string $t;if $t != "-";say $t;end;end;tell "Hello.";tell "-"`:                     {"Hello."},
		`const NONE "";string $t = "Hel" + "lo.";if $t != NONE;say $t;end`:                           {"Hel", "lo."},
		`const SKIP "-";string $t = "Hello.", $u = "Unseen.";if $t == SKIP or $u == SKIP;end;say $t`: {"Hello."},
	} {
		var sources []string
		for _, e := range projectOf(t, "a.maid", "maid 2\n"+strings.ReplaceAll(script, ";", "\n")).Entries() {
			sources = append(sources, e.Source)
		}
		assert.Equal(t, want, sources, script)
	}
}

func TestATranslationNeverDecidesAComparison(t *testing.T) {
	const script = "maid 2\nstring $item = \"Poison\"\nsay $item\n"
	f, err := NewFile("de.po")
	require.NoError(t, err)
	f = exported(t, projectOf(t, "a.maid", script), f)
	f.Units[0].Translation = "Gift"
	for _, test := range []string{`$item == "Gift"`, `$item + "s" == "Poisons"`} {
		patch, err := projectOf(t, "a.maid", script+"if "+test+"\nend").Translate(t.Context(), f)
		require.NoError(t, err)
		require.Len(t, patch.Findings, 1, test)
		assert.Equal(t, IsKey, patch.Findings[0].Problem)
	}
}
