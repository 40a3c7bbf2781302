package markup

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func compiled(t *testing.T, text string) string {
	marked, err := Compile(text)
	require.NoError(t, err)
	return marked
}

func TestTheWordsOfAMarkedString(t *testing.T) {
	marked := compiled(t, "{{I}} {i}am{/i}{w 4}{br}{姫|ひめ}{page}\ufdf2")
	assert.Equal(t, "{I} am\n姫\n\ufdf2", Parse(marked).Words)
	assert.Equal(t, "{I} am\n姫 \ufdf2", Unmarked(marked))
	assert.Equal(t, "{I} am 姫 \ufdf2", Plain(marked))
}

func TestBadFormsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"a {i": "a { stands alone", "a } b": "a } stands alone",
		"{}": "{} is no markup", "{color red}": "{color red} is no markup", "{w -1}": "no markup", "{a|}": "no markup",
	} {
		_, err := Compile(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatAReaderTypesIsNeverAMark(t *testing.T) {
	assert.Equal(t, Text{Words: "{i}apage"}, Parse(Literal("{i}a"+Page)))
}

func TestHalfAMarkHidesNoWords(t *testing.T) {
	assert.Equal(t, "a b c", Plain(closing+"a "+opening+"b "+compiled(t, "{i}c")+opening))
}

func TestAPageHandsOnOnlySoManyMarks(t *testing.T) {
	_, rest := Split(compiled(t, "{i}"+strings.Repeat("{b}", 1000)+"a b"), 1)
	assert.Equal(t, compiled(t, "{i}"+strings.Repeat("{b}", maxNesting)+"b"), rest)
}
