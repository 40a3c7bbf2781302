package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATranslationHasMarkupOfItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStory(t, "a.maid", `const w 7;const br "!";string $n = "Jo";say "{i}Hi{/i} {$n}, {w}";say "C:\\new";say "Bye"`)
	succeed(t, "text", "export", "a.maid", "-o", "de.po")
	po := strings.NewReplacer(
		"new\"\nmsgstr \"", "new\"\nmsgstr \""+`D:\\neu`, "Bye\"\nmsgstr \"", "Bye\"\nmsgstr \""+`Bis\\nbald`,
		"Jo\"\nmsgstr \"", "Jo\"\nmsgstr \"Jo", "!\"\nmsgstr \"", "!\"\nmsgstr \"!",
	).Replace(readFile(t, "de.po"))
	translate := func(text string) {
		const entry = "{w}\"\nmsgstr \""
		writeFile(t, "de.po", strings.Replace(po, entry, entry+text, 1))
	}
	for text, want := range map[string]string{
		`{w} {$n}`:                           "7 Jo",
		`{b}{w}{/b}{w 50}\n{$n|jo}{page}Tag`: "7 Jo Tag",
	} {
		translate(text)
		succeed(t, "text", "check", "a.maid", "de.po")
		said := succeed(t, "run", "a.maid", "--translation", "de.po", "--transcript", "-")
		assert.Equal(t, want+"\nD:\\neu\nBis bald\n", said)
	}
	for text, complaint := range map[string]string{
		`{$n}`:                        "{w} is left out",
		`{w} {$n} {it}`:               "the source has no {it}",
		`{w} {$n} {br}`:               "the source has no {br}",
		`{w} {$n} {b}`:                "{b} is not closed",
		`{w} {$n} {/i}`:               "{/i} closes nothing",
		`{w} {$n} {w=1}`:              "markup has a space",
		`{w} {color rot}{$n}{/color}`: "undefined label, constant or picture",
	} {
		translate(text)
		assert.Regexp(t, `de.po:\d+.*: markup: `+strings.ReplaceAll(complaint, "{", `\{`),
			maid(t, "text", "check", "a.maid", "de.po").stdout)
	}
}
