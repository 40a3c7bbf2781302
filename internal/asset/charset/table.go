package charset

import (
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
)

// table holds a code page both ways, so that a character converts without
// allocating. A code is one byte, or a lead byte and the byte after it.
type table struct {
	runes [1 << 16]rune
	codes map[rune]uint16
}

func newTable(e encoding.Encoding, leads *[256]bool) *table {
	t := &table{codes: map[rune]uint16{}}
	decoder, encoder := e.NewDecoder(), e.NewEncoder()
	text, pair := make([]byte, 4*utf8.UTFMax), make([]byte, 2)
	for code := range t.runes {
		t.runes[code] = utf8.RuneError
		raw := append(pair[:0], byte(code>>8), byte(code))
		if raw[0] == 0 {
			raw = raw[1:]
		} else if !leads[raw[0]] {
			continue
		}
		n, _, err := decoder.Transform(text, raw, true)
		r, size := utf8.DecodeRune(text[:n])
		if err != nil || size != n || r == utf8.RuneError {
			continue
		}
		t.runes[code] = r
		// Some characters have several codes, and the encoder knows the usual one.
		switch n, _, err = encoder.Transform(pair, text[:n], true); {
		case err != nil:
			t.codes[r] = uint16(code)
		case n == 1:
			t.codes[r] = uint16(pair[0])
		default:
			t.codes[r] = uint16(pair[0])<<8 | uint16(pair[1])
		}
	}
	if e == japanese.ShiftJIS {
		t.preferIBMCodes()
		t.addUserDefinedArea()
	}
	return t
}

// preferIBMCodes makes a character that is both in NEC's rows 0xED and 0xEE and
// in IBM's rows 0xFA to 0xFC take IBM's code, as it does in Windows.
func (t *table) preferIBMCodes() {
	for code := uint16(0xfa40); code <= 0xfc4b; code++ {
		r := t.runes[code]
		if row := t.codes[r] >> 8; row == 0xed || row == 0xee {
			t.codes[r] = code
		}
	}
}

// addUserDefinedArea maps the codes where games keep their own glyphs to
// private-use characters, as Windows does.
func (t *table) addUserDefinedArea() {
	r := rune(0xe000)
	for code := uint16(0xf040); code <= 0xf9fc; code++ {
		if trail := byte(code); trail >= 0x40 && trail <= 0xfc && trail != 0x7f {
			t.runes[code], t.codes[r] = r, code
			r++
		}
	}
}
