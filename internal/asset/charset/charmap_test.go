package charset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEverySpellingOfAMap(t *testing.T) {
	for _, text := range []string{
		"é F040\n这 這\nñ B1",
		"# a comment\r\n\r\n  e\u0301\t0xf040  # another\r\nU+8FD9=9487\r\nñ,ｱ\r\n",
		"F040=é\n9487=这\nB1=ñ\nあ=あ",
		`{"é": "\ue000", "这": "這", "ñ": "b1"}`,
	} {
		set, err := CP932.WithMap(text)
		require.NoError(t, err, text)
		raw, err := set.Encode("aé这ñあ")
		require.NoError(t, err)
		assert.Equal(t, "a\xf0\x40\x94\x87\xb1\x82\xa0", raw)
		assert.Equal(t, "aé这ñあ", set.Decode(raw))
		assert.Equal(t, CP932.Decode(raw), set.Unmapped("aé这ñあ"))
		assert.Equal(t, 1, set.Width('ñ'))

		_, err = set.Encode("這")
		assert.Error(t, err, "its code now shows another character")
	}
	assert.Equal(t, "這", CP932.Decode("\x94\x87"))
}

func TestBadMaps(t *testing.T) {
	for text, want := range map[string]string{
		"é F040\nè F040": "line 2: U+00E9 'é' and U+00E8 'è' both take the code F040",
		"é F040\né F041": "takes both F040 and F041",
		"é":              "line 1: expected a character and its code",
		"é è":            "has no code to give",
		"é 4142":         "4142 is not a code in CP932",
		"é ~":            "ASCII cannot be mapped",
		"oe! F040":       "expected one character",
		"\xe9 F040":      "not UTF-8",
		`{"é": 1}`:       "a JSON object of strings",
	} {
		_, err := CP932.WithMap(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestOnlyAnIdeographKeepsItsOwnCodeAgainstAMap(t *testing.T) {
	set, err := CP932.WithMap("黑 黒\n强 侔\n侔 暘\n脉 F040\nЯ ｱ\nЮ 亜")
	require.NoError(t, err)
	for char, codeOf := range map[string]string{
		"黑": "黑",
		"侔": "暘", // its own code is given away
		"脉": "\ue000", "Я": "ｱ", "Ю": "亜",
	} {
		raw, err := set.Encode(char)
		require.NoError(t, err)
		assert.Equal(t, codeOf, CP932.Decode(raw))
		assert.Equal(t, char, set.Decode(raw))
	}
	raw, err := CP932.Encode("黒")
	require.NoError(t, err)
	assert.Equal(t, "黑", set.Decode(raw), "the font has it in both places")
}
