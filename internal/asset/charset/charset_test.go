package charset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCP932IsWrittenAsWindowsDoes(t *testing.T) {
	for text, want := range map[string]string{
		"髙": "\xfb\xfc", "﨑": "\xfa\xb1", "ⅰ": "\xfa\x40", // not NEC's copies of IBM's rows
		"Ⅰ": "\x87\x54", "№": "\x87\x82", // NEC's own row comes before IBM's
		"￢": "\x81\xca", "∵": "\x81\xe6", "≒": "\x81\xe0", // and the standard's before both
		"\ue000": "\xf0\x40", "\ue03f": "\xf0\x80", "\ue757": "\xf9\xfc",
	} {
		raw, err := CP932.Encode(text)
		require.NoError(t, err)
		assert.Equal(t, want, raw, text)
		assert.Equal(t, text, CP932.Decode(raw))
	}
}

func TestNECsCopiesAreReadButNeverWritten(t *testing.T) {
	copies := 0
	for code := 0xed00; code <= 0xeeff; code++ {
		text := CP932.Decode(string([]byte{byte(code >> 8), byte(code)}))
		if raw, err := CP932.Encode(text); err == nil {
			assert.NotContains(t, []byte{0xed, 0xee}, raw[0], text)
			assert.Equal(t, text, CP932.Decode(raw))
			copies++
		}
	}
	assert.Equal(t, 374, copies)
}
