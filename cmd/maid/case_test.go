package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/winpath"
)

func TestTheFirstScriptIsOneFileInAnyLetterCase(t *testing.T) {
	t.Chdir(t.TempDir())
	const story = `int $n = 7;say "One";sleep 500;say "Two {$n}"`
	contentOf := func(name string) string {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		return string(data)
	}
	store := func(script, stem string) {
		succeed(t, "run", script, "--frames", "5", "--save-state", stem+".state")
		succeed(t, "text", "export", script, "-o", stem+".po")
	}
	writeStory(t, "story.maid", story)
	store("story.maid", "old")
	writeFile(t, "de.po", strings.Replace(contentOf("old.po"), "\"Two {$n}\"\nmsgstr \"\"", "\"Two {$n}\"\nmsgstr \"Zwei {$n}\"", 1))
	goOn := func(script string, more ...string) string {
		return succeed(t, append([]string{"run", script, "--load-state", "old.state", "--hash"}, more...)...)
	}
	own, german := goOn("story.maid"), goOn("story.maid", "--translation", "de.po")
	require.NotEqual(t, own, german)

	require.NoError(t, os.Rename("story.maid", "Story.maid"))
	assert.Equal(t, own, goOn("Story.maid"))
	assert.Equal(t, german, goOn("Story.maid", "--translation", "de.po"))
	if winpath.IgnoresCase {
		assert.Equal(t, german, goOn("story.maid", "--translation", "de.po"))
		store("Story.maid", "exact")
		store("story.maid", "typed")
		assert.Equal(t, contentOf("exact.state"), contentOf("typed.state"))
		assert.Equal(t, contentOf("exact.po"), contentOf("typed.po"))
	}
}

func TestAnEndedStorysSnapshotOutlastsAnEditAndAChangeOfLetterCase(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStory(t, "story.maid", `say "One"`)
	succeed(t, "run", "story.maid", "--save-state", "ended.state")
	require.NoError(t, os.Remove("story.maid"))
	writeStory(t, "Story.maid", `say "One";say "Two"`)
	assert.Empty(t, succeed(t, "run", "Story.maid", "--load-state", "ended.state", "--transcript", "-"))
}
