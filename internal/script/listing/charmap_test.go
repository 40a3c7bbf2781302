package listing

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/charset"
)

func mapped(t *testing.T, pairs string) *charset.Charset {
	t.Helper()
	set, err := charset.CP932.WithMap(pairs)
	require.NoError(t, err)
	return set
}

func warningsOf(t *testing.T, text string, set *charset.Charset) []string {
	t.Helper()
	p, err := Assemble("x.txt", []byte(text), set)
	require.NoError(t, err)
	return p.Warnings
}

func TestAMapLeavesStringsThatAreNeverDrawnAlone(t *testing.T) {
	set := mapped(t, "这 這")
	for _, line := range []string{
		`comment "這う"`, `u00425790 "這う"`, `set-font "這う"`, `2FE "這う"`, `set-agerc-export 1 "這う"`,
	} {
		text := header + line + "\nshow-text 0 \"这\"\n"
		data := compile(t, text, set)
		assert.Equal(t, compile(t, strings.ReplaceAll(text, "这", "這"), nil), data, line)
		assert.Equal(t, text, decompile(t, data, set))
		assert.Empty(t, warningsOf(t, text, set))
		assert.Equal(t, data, compile(t, strings.ReplaceAll(text, "這", "这"), set), "as older listings have it")
	}
}

func TestADrawnCharacterWhoseCodeIsGivenAwayIsWarnedOf(t *testing.T) {
	set, text := mapped(t, "这 這"), header+"show-text 0 \"あ這\"\nset-string (local-string 0) \"這\"\n"
	assert.Equal(t, compile(t, text, nil), compile(t, text, set))
	assert.Equal(t, []string{`x.txt:6:15: U+9019 '這' will show as "这", to which the map has given its code`},
		warningsOf(t, text, set))

	for _, line := range []string{`show-text 0 "é"`, `comment "é"`} {
		_, err := Assemble("x.txt", []byte(header+line), set)
		assert.ErrorContains(t, err, "CP932 with its map has no character U+00E9")
	}
}

func TestWarningsOfGivenCodesAreLimited(t *testing.T) {
	var pairs, kana string
	for i := range rune(2 * mostWarnings) {
		pairs += fmt.Sprintf("%c %c\n", 'Ā'+i, 'あ'+i)
		kana += string('あ' + i)
	}
	warnings := warningsOf(t, header+`show-text 0 "`+kana+`"`, mapped(t, pairs))
	require.Len(t, warnings, mostWarnings+1)
	assert.Contains(t, warnings[mostWarnings], "no more such characters")
}
