package scene_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/testkit/scenetest"
)

func compileSecond(script string) (*program.Program, error) {
	return scene.Compile("test.maid", []byte("maid 2\n"+strings.ReplaceAll(script, ";", "\n")), scene.Options{})
}

func TestMarkupIsPartOfAConstantString(t *testing.T) {
	for written, want := range map[string]string{
		`{i}a{/i}{b}b{/b}{br}{w}{w 400}{page}{姫|ひめ}`: "",
		`{I}a{ /I }{br/}{color#FF8080}b`:             `{i}a{/i}{br}{color #ff8080}b`,
		`{color RED}a{/color}{w BEAT * 2}{w (BEAT)}`: `{color #ff0000}a{/color}{w 300}{w 150}`,
		`{{i}} {w 1|one} {a b|c d}`:                  "",
	} {
		if want == "" {
			want = written
		}
		marked, err := markup.Compile(want)
		require.NoError(t, err)
		p, err := compileSecond(`const RED #ff0000;const BEAT 150;const S "` + written + `";say S`)
		require.NoError(t, err, written)
		assert.Contains(t, p.Strings, marked, written)
	}
}

func TestAScriptsOwnNamesWinOverMarkup(t *testing.T) {
	const names = `const I 1;const w 2;const color 3;int $a[1];`
	assert.Equal(t, "1 2 0 5", says(t, `page:;const I 1;const w 2;out "{i} {w} {page} {br}";const br 5`, nil))
	assert.Equal(t, "1 1 1 3", says(t, names+`out "{w -1} {w and 1} {color == 3} {color}"`, nil))
	assert.Equal(t, "a|b 0]|c", says(t, names+`out "{"a|b"} {$a[0]}]|c"`, nil))
	assert.Equal(t, "7 {/em}", says(t, `const em 7;out "{em} {{/em}}"`, nil))
	assert.Equal(t, "1 ab", says(t, names+`out "{i} {i}a{/i}{w 5}b"`, nil), "but for what no release took")
}

func TestMistypedMarkupIsExplainedAtItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		`a {it}b`:         `:3:9: undefined label.*"it".* or markup: {i}`,
		`a {/it}`:         `:3:8: this closes no markup`,
		`a {em}b{/em}`:    `:3:8: {em} is no markup: expected {i}`,
		`{i}a{/i b`:       `:3:10: this {/i lacks its closing brace`,
		`{b}a{/B`:         `:3:10: this {/B lacks its closing brace`,
		`a {i`:            `:3:8: this { is not closed`,
		`{color}`:         `:3:7: .*{color #rrggbb}`,
		`{color=#ff0000}`: `:3:6: markup has a space in the place of =`,
		`{color #f00}`:    `:3:13: .*six hex digits`,
		`{color red}`:     `:3:13: undefined label, constant or picture "red"`,
		`{color $n}`:      `:3:13: expected a colour`,
		`{w 0.5}`:         `:3:9: expected a pause`,
		`{w 1000000}`:     `:3:9: expected a pause`,
		`{a|}`:            `:3:6: this ruby is not whole`,
		`{a|b|c}`:         `:3:6: this ruby is not whole`,
		`{$n | 4}`:        `:3:10: found "\|": expected an operator`,
		`{$n||1}`:         `:3:9: .*expected or`,
	} {
		_, err := compileSecond(`int $n;say "` + text + `"`)
		assert.Regexp(t, want, err, text)
	}
}

func TestOpcodesReadTheWordsAlone(t *testing.T) {
	const marked = `string $r = "{b}ひめ{/b}", $s = "{i}1{/i}2{br}{姫|$r}", $part;int $n;`
	for script, want := range map[string]string{
		`out $s;out "{$r|a {$r}}"`:               "12 姫 ひめ",
		`out ($s == "12 姫")`:                     "1",
		`cp932-character-length $n $s;out $n`:    "4",
		`cp932-substring $part $s 1 1;out $part`: "2",
		`say "";out ("a\\n" == "a\n")`:           " 1",
		`say "";out "a\\n";out "a\n"`:            ` a\n a\n`,
	} {
		assert.Equal(t, want, says(t, marked+script, nil), script)
	}
}

func TestAFilesNameMayHoldABackslashAndAnN(t *testing.T) {
	files := scenetest.Files{"lib/new.maid": []byte("maid 2\ntext -1 \"in\"")}
	for _, name := range []string{`"lib\new.maid"`, `"lib\\new.maid"`} {
		script := `say "a";include NAME;call-script NAME;string $s = NAME;call-script $s`
		assert.Equal(t, "a in in in", says(t, strings.ReplaceAll(script, "NAME", name), files))
	}
}

func TestBytecodeAndListingsHoldTheWordsAlone(t *testing.T) {
	p, err := compileSecond(`text 0 "{i}a{/i}{br}{姫|ひめ}"`)
	require.NoError(t, err)
	data, err := bytecode.Encode(p, nil)
	require.NoError(t, err)
	compiled, err := bytecode.Decode("TEST.BIN", data, nil)
	require.NoError(t, err)
	for _, p := range []*program.Program{p, compiled} {
		var text strings.Builder
		require.NoError(t, listing.Write(&text, p))
		assert.Contains(t, text.String(), `"a 姫"`)
	}
}
