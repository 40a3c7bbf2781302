package main

import (
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/gametest"
)

func writeStory(t *testing.T, name, script string) string {
	return writeFile(t, name, "maid 2\n"+strings.ReplaceAll(script, ";", "\n"))
}

func TestSweepFindsTheErrorOnTheRarestPath(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "part.maid", "proc spare\n  say \"never\"\nend")
	writeStory(t, "a.maid", `include "part.maid";int $sum;for $i in 0..3;choice;option "a";option "no" if 0;say "x";`+
		`option "b";$sum = $sum * 3 + 1;option "c";$sum = $sum * 3 + 2;end;end;if $sum == 23;scene "gone.png";end`)
	report := findFaults(t, ".", "--choices")
	assert.Regexp(t, `^a.maid: ERROR with --choose 3,2,3\n +a.maid:16:1: .*gone.png.*\n.*\n.*\n`+
		`part.maid:2: no path reached this line\n`+
		`a.maid:7: no path .*\na.maid:8: no path .*\nexit=\d+, ERROR=1\n$`, report)
	assert.Contains(t, refuse(t, statusFailed, "run", "a.maid", "--choose", "3,2,3"), "a.maid:16:1:")
	assert.NotContains(t, succeed(t, "sweep", "a.maid", "--choices", "--choose", "1"), "ERROR")
}

func TestSweepChecksTheTitlesFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStory(t, "a.maid", `story "T" cover "prot.png" music "se.ogg";say "Hello"`)
	const faults = `(?s)^a.maid: ERROR\n +a.maid:2:1: [^\n]*prot.png.*a.maid:2:1: [^\n]*se.ogg.*ERROR=\d\n$`
	assert.Regexp(t, faults, findFaults(t, "a.maid", "--choices"))
	assert.Regexp(t, faults, findFaults(t, "a.maid"))

	writeFile(t, "prot.png", "no picture")
	writeFile(t, "se.ogg", "no sound")
	assert.Regexp(t, faults, findFaults(t, "a.maid", "--choices"))
	assert.Regexp(t, `(?s)prot.png: not an image.*se.ogg: not a sound`, findFaults(t, "a.maid"))
}

func TestSweepGetsThroughLoopsAndLongStories(t *testing.T) {
	t.Chdir(t.TempDir())
	const choice = `choice;option "a";say "a";sleep 30;option "b";end;`
	writeStory(t, "long.maid", strings.Repeat(choice, 40))
	assert.Regexp(t, `^exit=\d+\n$`, succeed(t, "sweep", "long.maid", "--choices"))

	writeStory(t, "loop.maid", `int $n;while 1;choice;option "more";$n = $n + 1;option "out";break;end;end;`+choice)
	assert.Regexp(t, `^loop.maid: stopped at the limit, after 30 options; .*\nexit=\d+\n$`,
		succeed(t, "sweep", "loop.maid", "--choices", "--max-options", "30"))
}

func TestSweepMergesPathsWithTheSameValues(t *testing.T) {
	t.Chdir(t.TempDir())
	const choice = `choice;option "a";tell "1";option "b";tell "2";option "c";end;`
	writeStory(t, "same.maid", `proc tell string $t;say $t;end;`+strings.Repeat(choice, 10))
	assert.Equal(t, "exit=3\n", succeed(t, "sweep", "same.maid", "--choices", "--max-options", "30"))

	writeFile(t, "a.png", string(gametest.Picture(picture.PNG, 1, 1, func(int, int) color.NRGBA { return color.NRGBA{} })))
	writeStory(t, "menu.maid", `top:;scene "a.png";show a "a.png";choice;option "again";jmp top;option "quit";end`)
	assert.Equal(t, "exit=1\n", succeed(t, "sweep", "menu.maid", "--choices", "--max-options", "2"))

	writeStory(t, "kept.maid", `global int $g 1;choice;option "a";option "b";$g = 1;store-shared-profile-int $g;$g = 0;end;`+
		`choice;option "on";end;load-shared-profile-int $g;if $g;say "only by the profile";end`)
	assert.Equal(t, "exit=2\n", succeed(t, "sweep", "kept.maid", "--choices"))
}

func TestAFoldersChapterMayNameItsCallersPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStory(t, "a.maid", `show ann "ann.png";call-script "b.maid"`)
	writeStory(t, "b.maid", `hide ann;say "Gone."`)
	succeed(t, "text", "export", ".", "-o", "de.po")
	assert.Contains(t, readFile(t, "de.po"), "Gone.")
}

func TestASaveLoadsInAnotherLanguage(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStory(t, "a.maid", `screen 320 240;proc ann string $t;say "Ann" $t;end;int $n;`+
		`set-message-glyph-delay 0;say "One";$n = 2;ann "Two {$n}";say "Three"`)
	succeed(t, "run", "a.maid", "--frames", "2", "--save-state", "a.state")
	succeed(t, "text", "export", "a.maid", "-o", "de.po")
	po := readFile(t, "de.po")
	for source, translation := range map[string]string{"One": "Eins", "Two {$n}": "Zwei {$n}", "Three": "Drei"} {
		entry := `msgid "` + source + "\"\nmsgstr \""
		po = strings.Replace(po, entry, entry+translation, 1)
	}
	writeFile(t, "de.po", po)
	loaded := maid(t, "run", "a.maid", "--load-state", "a.state", "--translation", "de.po", "--transcript", "-")
	assert.Equal(t, "Ann\nZwei 2\nDrei\n", loaded.stdout)
	assert.Empty(t, loaded.stderr)
}

func TestAStorysTextIsTranslatedWithItsValues(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "part.maid", `say "Hana" "Good night."`)
	writeStory(t, "a.maid", `int $n = 3;string $way = "left", $file = "a.png";say "Hana" "{$n} cups, {$n + 1} buns";`+
		`choice "Well?";option "Tea" if $way == "left";end;include "part.maid"`)
	succeed(t, "text", "export", ".", "-o", "de.po")
	po := readFile(t, "de.po")
	german := map[string]string{
		"Hana": "Hanna", "{$n} cups, {$n + 1} buns": `{$n + 1} \"Brote\" {{und}} {$n} Tassen`,
		"Well?": "Nun?", "Tea": "Tee", "Good night.": "Gute Nacht.",
	}
	assert.Equal(t, 1+len(german), strings.Count(po, "\nmsgid ")+strings.Count(po[:6], "msgid "), po)
	for source, translation := range german {
		entry := `msgid "` + source + "\"\nmsgstr \""
		po = strings.Replace(po, entry, entry+translation, 1)
	}
	writeFile(t, "de.po", po)
	const want = "Hanna\n4 \"Brote\" {und} 3 Tassen\nNun?\nTee\nHanna\nGute Nacht.\n"
	succeed(t, "text", "check", "a.maid", "de.po")
	assert.Equal(t, want, succeed(t, "run", "a.maid", "--translation", "de.po", "--transcript", "-"))
	assert.Contains(t, maid(t, "text", "import", "a.maid", "de.po", "-o", "de").stderr, "as a scene script")
	assert.Equal(t, want, succeed(t, "run", filepath.Join("de", "a.maid"), "--transcript", "-"))

	complaints := map[string]string{"": "{$n} is left out", "{$m}": "has no {$m}", "{$n": "stands alone"}
	for wrong, complaint := range complaints {
		writeFile(t, "de.po", strings.Replace(po, "{$n} Tassen", wrong, 1))
		assert.Contains(t, maid(t, "text", "check", "a.maid", "de.po").stdout, complaint)
	}
}

func TestTheExampleStoryHasThreeEndingsAndRemembersTheLast(t *testing.T) {
	const path, german = "../../examples/story/lanterns.maid", "../../examples/story/de.po"
	// The one line is for those who have read it before.
	assert.Regexp(t, `^\S+: no path reached this line\nexit=\d+\n$`, maid(t, "sweep", path, "--choices").stdout)
	profile, last := filepath.Join(t.TempDir(), "profile.json"), ""
	for choose, ending := range map[string]string{"3": "Moonlight", "1,2": "Next Year", "1,1,2": "The Last Lantern"} {
		said := succeed(t, "run", path, "--size", "200x150", "--choose", choose, "--profile", profile, "--transcript", "-")
		assert.Contains(t, said, "The end: "+ending)
		assert.Equal(t, last != "", strings.Contains(said, "The dream was called "+last))
		last = ending
	}
	succeed(t, "text", "check", path, german)
	assert.NotContains(t, readFile(t, german), "\nmsgstr \"\"\n\n", "all is translated")
}
