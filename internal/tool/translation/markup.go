package translation

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/maid/internal/asset/charset"
)

// A page is written as its text, with line breaks and these forms. A brace that
// starts none of them is an ordinary character.
//
//	{base|reading}  ruby
//	{1}, {2}, ...   codes: other instructions, such as a change of colour
//	{page}          a wait for the player, and then a new page
//	{x0a}           one byte that is no character
var form = regexp.MustCompile(`\{(?:([1-9]\d{0,3})|(page)|x([0-9a-f]{2})|([^{}|\n]+)\|([^{}|\n]*))\}`)

// piece is a part of a page that takes one instruction, or one code.
type piece struct {
	kind          pieceKind
	text, reading string
	code          int // from 1
}

type pieceKind uint8

const (
	plain pieceKind = iota
	ruby
	lineBreak
	pageBreak
	code
)

// rawBytes is the first of 256 private-use characters that stand, within this
// package, for the bytes of a string that are no text.
const rawBytes = '\U0010ff00'

func isRawByte(r rune) bool { return r >= rawBytes }

// decode returns a script's string as text, from which encode gets the bytes back.
func decode(set *charset.Charset, raw string) string {
	var text strings.Builder
	for raw != "" {
		r, size := set.Next(raw)
		if r == utf8.RuneError || unicode.IsControl(r) || isRawByte(r) {
			for _, b := range []byte(raw[:size]) {
				text.WriteRune(rawBytes + rune(b))
			}
		} else {
			text.WriteRune(r)
		}
		raw = raw[size:]
	}
	return text.String()
}

// encode returns the bytes of text, and the characters that the set lacks.
func encode(set *charset.Charset, text string) (raw string, lacking []rune) {
	var out []byte
	for _, r := range text {
		var ok bool
		if isRawByte(r) {
			out = append(out, byte(r-rawBytes))
		} else if out, ok = set.AppendRune(out, r); !ok {
			lacking = append(lacking, r)
		}
	}
	return string(out), lacking
}

// escape writes text so that no part of it reads as markup.
func escape(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case isRawByte(r):
			fmt.Fprintf(&out, "{x%02x}", r-rawBytes)
		case r == '{' && startsWithForm(text[i:]):
			out.WriteString("{x7b}")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func startsWithForm(text string) bool {
	end := strings.IndexAny(text[1:], "{}")
	return end >= 0 && form.MatchString(text[:end+2])
}

func fitsRuby(text, reading string) bool {
	both := text + reading
	return text != "" && !strings.ContainsAny(both, "{|}") && !strings.ContainsFunc(both, isRawByte)
}

// format writes pieces as markup.
func format(pieces []piece) string {
	var out strings.Builder
	for _, p := range joinPlain(pieces) {
		switch p.kind {
		case plain:
			out.WriteString(escape(p.text))
		case ruby:
			fmt.Fprintf(&out, "{%s|%s}", p.text, p.reading)
		case lineBreak:
			out.WriteString("\n")
		case pageBreak:
			out.WriteString("{page}")
		case code:
			fmt.Fprintf(&out, "{%d}", p.code)
		}
	}
	return out.String()
}

// parse reads markup.
func parse(markup string) (pieces []piece) {
	for n, line := range strings.Split(markup, "\n") {
		if n > 0 {
			pieces = append(pieces, piece{kind: lineBreak})
		}
		at := 0
		for _, found := range form.FindAllStringIndex(line, -1) {
			before := piece{kind: plain, text: line[at:found[0]]}
			pieces = append(pieces, before, parseForm(line[found[0]:found[1]]))
			at = found[1]
		}
		pieces = append(pieces, piece{kind: plain, text: line[at:]})
	}
	return joinPlain(pieces)
}

func parseForm(text string) piece {
	parts := form.FindStringSubmatch(text)
	number, page, hex := parts[1], parts[2], parts[3]
	switch {
	case number != "":
		n, _ := strconv.Atoi(number) // the pattern has checked both numbers
		return piece{kind: code, code: n}
	case page != "":
		return piece{kind: pageBreak}
	case hex == "7b":
		return piece{kind: plain, text: "{"}
	case hex != "":
		b, _ := strconv.ParseUint(hex, 16, 8)
		return piece{kind: plain, text: string(rawBytes + rune(b))}
	}
	return piece{kind: ruby, text: parts[4], reading: parts[5]}
}

// joinPlain makes one piece of each run of plain ones, and none of an empty run.
func joinPlain(pieces []piece) (joined []piece) {
	var run strings.Builder
	endRun := func() {
		if run.Len() > 0 {
			joined = append(joined, piece{kind: plain, text: run.String()})
			run.Reset()
		}
	}
	for _, p := range pieces {
		if p.kind == plain {
			run.WriteString(p.text)
			continue
		}
		endRun()
		joined = append(joined, p)
	}
	endRun()
	return joined
}
