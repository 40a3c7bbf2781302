package charset

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SeemForeign reports whether strings that are taken for CP932 seem to be in
// another code page. Read so, Chinese, Korean and Russian come out with bytes that
// mean nothing, and with half-width kana where Japanese never has them.
func SeemForeign(raws []string) bool {
	var characters, kana, oddities int
	for _, raw := range raws {
		var last character
		for raw != "" {
			r, size := CP932.Next(raw)
			this := character{rune: r, rare: size == 2 && raw[0] >= firstRareLead}
			raw = raw[size:]
			if r >= utf8.RuneSelf {
				characters++
			}
			if !this.isHalfWidthKana() && unicode.In(r, unicode.Hiragana, unicode.Katakana) {
				kana++
			}
			if this.isOddAfter(last) {
				oddities++
			}
			last = this
		}
	}
	return oddities > kana && 20*oddities >= characters
}

// firstRareLead starts the part of CP932 with seldom-used kanji and private codes.
const firstRareLead = 0xe0

type character struct {
	rune
	rare bool
}

func (c character) isHalfWidthKana() bool { return c.rune >= '｡' && c.rune <= 'ﾟ' }

func (c character) isOddAfter(last character) bool {
	const takeVoicing = "ｳｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾊﾋﾌﾍﾎ"
	switch c.rune {
	case utf8.RuneError:
		return true
	case 'ﾞ', 'ﾟ':
		return last.isHalfWidthKana() && !strings.ContainsRune(takeVoicing, last.rune)
	case 'ｧ', 'ｨ', 'ｩ', 'ｪ', 'ｫ', 'ｬ', 'ｭ', 'ｮ': // these only follow kana
		return !last.isHalfWidthKana()
	}
	return c.rare && last.isHalfWidthKana() || c.isHalfWidthKana() && last.rare
}
