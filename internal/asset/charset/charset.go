// Package charset converts between UTF-8 and the byte strings of scripts.
//
// AGE counts and cuts strings in bytes of a Windows code page, so scripts keep
// their strings in that form, valid or not, until they are shown.
package charset

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// Charset is UTF-8 or a code page of one or two bytes a character. It is safe
// for concurrent use.
type Charset struct {
	name  string
	leads [256]bool     // the bytes that start a pair
	table func() *table // nil for UTF-8

	substitutes map[rune]rune // of a map
	undrawn     *Charset      // likewise
}

// The character sets of AGE scripts and of scene scripts.
var (
	CP932 = codePage("CP932", japanese.ShiftJIS, byteRange{0x81, 0x9f}, byteRange{0xe0, 0xfc})
	UTF8  = &Charset{name: "UTF-8"}
)

var multiByte = map[encoding.Encoding]*Charset{
	japanese.ShiftJIS:       CP932,
	simplifiedchinese.GBK:   codePage("GBK", simplifiedchinese.GBK, byteRange{0x81, 0xfe}),
	traditionalchinese.Big5: codePage("Big5", traditionalchinese.Big5, byteRange{0x81, 0xfe}),
	korean.EUCKR:            codePage("CP949", korean.EUCKR, byteRange{0x81, 0xfe}),
	unicode.UTF8:            UTF8,
}

// windowsNames are the usual names that the web's list of encodings lacks.
var windowsNames = map[string]string{
	"cp932": "sjis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp874": "windows-874",
}

type byteRange struct{ first, last int }

func codePage(name string, e encoding.Encoding, leads ...byteRange) *Charset {
	c := &Charset{name: name}
	for _, r := range leads {
		for b := r.first; b <= r.last; b++ {
			c.leads[b] = true
		}
	}
	c.table = sync.OnceValue(func() *table { return newTable(e, &c.leads) })
	return c
}

// Named returns the character set with one of its usual names, in any letter
// case. The empty name is CP932.
func Named(name string) (*Charset, error) {
	if name == "" {
		return CP932, nil
	}
	label := strings.ToLower(name)
	if known, ok := windowsNames[label]; ok {
		label = known
	}
	if e, err := htmlindex.Get(label); err == nil {
		if c := multiByte[e]; c != nil {
			return c, nil
		}
		if single, ok := e.(*charmap.Charmap); ok {
			return codePage(single.String(), single), nil
		}
	}
	return nil, fmt.Errorf("scripts cannot use the encoding %q: "+
		"expected cp932, gbk, big5, cp949, utf-8 or a one-byte code page such as cp1252", name)
}

func (c *Charset) String() string { return c.name }

// Next decodes the character that raw starts with, which takes size bytes.
// Bytes that mean nothing give [utf8.RuneError].
func (c *Charset) Next(raw string) (r rune, size int) {
	switch {
	case c.table == nil || raw == "" || raw[0] < utf8.RuneSelf:
		return utf8.DecodeRuneInString(raw)
	case c.leads[raw[0]] && len(raw) > 1:
		return c.table().runes[int(raw[0])<<8|int(raw[1])], 2
	}
	return c.table().runes[raw[0]], 1
}

// AppendRune appends the bytes of r, or reports that the set lacks it.
func (c *Charset) AppendRune(raw []byte, r rune) ([]byte, bool) {
	if c.table == nil || r < utf8.RuneSelf {
		return utf8.AppendRune(raw, r), true
	}
	code, ok := c.table().codes[r]
	switch {
	case !ok:
		return raw, false
	case code > 0xff:
		return append(raw, byte(code>>8), byte(code)), true
	}
	return append(raw, byte(code)), true
}

// Width returns the half-width cells that r takes in AGE's layout: its length
// in bytes, 1 or 2.
func (c *Charset) Width(r rune) int {
	if c.table == nil {
		c = CP932
	}
	var room [utf8.UTFMax]byte
	if raw, ok := c.AppendRune(room[:0], r); ok {
		return len(raw)
	}
	return 2
}

// AppendFrom appends raw, a string in another set. What cannot be converted
// becomes U+FFFD, or "?" where that is lacking too.
func (c *Charset) AppendFrom(out []byte, from *Charset, raw string) []byte {
	for raw != "" {
		r, size := from.Next(raw)
		raw = raw[size:]
		var ok bool
		if out, ok = c.AppendRune(out, r); !ok {
			out = append(out, '?')
		}
	}
	return out
}

// Decode returns raw as UTF-8, with U+FFFD for bytes that mean nothing.
func (c *Charset) Decode(raw string) string { return string(UTF8.AppendFrom(nil, c, raw)) }

// Encode returns the bytes of UTF-8 text, or an error that names the first
// character that the set lacks.
func (c *Charset) Encode(text string) (string, error) {
	raw := make([]byte, 0, len(text))
	for _, r := range text {
		var ok bool
		if raw, ok = c.AppendRune(raw, r); !ok {
			return "", fmt.Errorf("%s has no character %#U", c, r)
		}
	}
	return string(raw), nil
}
