package story_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/scenetest"
)

func TestCharacters(t *testing.T) {
	const you = `string $you = "Yuki";character me "{$you}!" color #00ff00 pictures "r{}";`
	for script, want := range map[string]string{
		you + `say me "a";$you = "Ann";choice me "b";option "c";end`:         "Yuki! a Ann! b c",
		`proc p string $you;say me $you;end;` + you + `p "a"`:                "Yuki! a",
		you + `$you = "Ann";call-script "p"|p|say me "a"`:                    "Ann! a",
		you + `call-script "p";say me "b"|p|character other "O";say other 1`: "O 1 Yuki! b",
	} {
		assert.Equal(t, want, startFiles(t, script).Finish().Said(), script)
	}
	for _, shows := range []string{`show me "ed"`, `string $p = "ed";show me $p`, `call-script "in/p"|in/p|show me "ed"`} {
		assert.Equal(t, red, startFiles(t, you+shows).Finish().Pixel(160, 225), shows)
	}
	s := startFiles(t, you+`say me "a"`).Finish()
	assert.Equal(t, green, s.Script().Story.Look().Plate.Ground.RGB())

	const chapter = `;call-script "p"|p|say me "a";say me "b"`
	loaded := readTo(startFiles(t, `character me "Cat"`+chapter), "a ").Fork(startFiles(t, `character me "Katze"`+chapter))
	assert.Equal(t, "Katze b", loaded.Finish().Said())
}

func TestAKeptVariableOutlastsTheRunAndALoad(t *testing.T) {
	const script = `maid 2;set-message-glyph-delay 0;keep int $n = 5;keep string $s;say "{$n}{$s}";` +
		`add $n $n 1;$s = $s + "x";say "{$n}{$s}"`
	keep, enter := runner.Options{Attended: true, Keep: runner.Keep{Home: t.TempDir()}}, components.Tap(components.KeyEnter)
	first := scenetest.StartWith(t, scenetest.Source(t, script), runner.Config{}, keep).Until(50)
	saved, err := first.Snapshot()
	require.NoError(t, err)
	require.NoError(t, first.Tick(enter...).Resume(runner.Saved{State: saved}))
	assert.Equal(t, "5 6x 7xx", first.Tick().Tick(enter...).Said())
	require.NoError(t, first.Close())

	replay := scenetest.Start(t, script, nil, runner.Config{})
	require.NoError(t, replay.Replay(first.Recording()))
	assert.Equal(t, "5 7xx", replay.Finish().Said(), "the recording holds what the load has kept")

	second := scenetest.StartWith(t, scenetest.Source(t, script), runner.Config{}, keep).Until(50)
	assert.Equal(t, "7xx", second.Said())
	require.NoError(t, second.Close())
	assert.Equal(t, "3", startFiles(t, `keep int $n;$n = 3;call-script "p"|p|keep int $n = 1;say $n`).Finish().Said())
}

func TestMistakesInStoryStatementsAreNamed(t *testing.T) {
	for script, want := range map[string]string{
		`story`:                            "the title in double quotes",
		`story 3`:                          "some text in double quotes",
		`story "a";story "b"`:              "named already",
		`story "a" "b"`:                    "expected id",
		`keep $a`:                          "keep takes a kind",
		`keep float $a`:                    "single int or string",
		`keep int $i;for $i in 0..2;end`:   "cannot count a loop",
		`character a`:                      "ends too soon",
		`character a "A" pictures "a.png"`: "with {} in the place of the pose",
		`character a "A";character a "B"`:  "already defined",
		`if 1;character a "A";end`:         "outside all blocks",
		`character a "A" colour #ffffff`:   "expected color C",
		`music`:                            "a file's name",
		`music 3`:                          "this is a number",
		`say "a" "b" voice`:                "a file's name",
		`scene 1.5`:                        "or a colour",
	} {
		_, err := source.FromBytes(fstest.MapFS{}, "a.maid", []byte(strings.ReplaceAll("maid 2;"+script, ";", "\n")), source.Options{})
		assert.ErrorContains(t, err, want, script)
	}
}
