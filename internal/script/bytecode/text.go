package bytecode

import (
	"bytes"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

// textForm is how a file stores text, given as the bytes in one unit. Strings
// have every bit inverted, and end with a unit that was zero.
type textForm int

const (
	narrow textForm = 1 // a code page
	wide   textForm = 2 // UTF-16
)

func formOf(isWide bool) textForm {
	if isWide {
		return wide
	}
	return narrow
}

// length returns the bytes before the end of the stored string that data
// starts with, or -1 if it has no end.
func (f textForm) length(data []byte) int {
	if f == narrow {
		return bytes.IndexByte(data, 0xff)
	}
	for n := 0; n+1 < len(data); n += 2 {
		if le.Uint16(data[n:]) == 0xffff {
			return n
		}
	}
	return -1
}

// appendStored appends a string as the community's assembler pads it: with a
// whole extra word when the text and its end fill their words.
func (f textForm) appendStored(out, units []byte) []byte {
	words := (len(units)+int(f))/wordSize + 1
	start := len(out)
	out = append(append(out, units...), make([]byte, words*wordSize-len(units))...)
	invert(out[start:])
	return out
}

func invert(b []byte) []byte {
	for i := range b {
		b[i] ^= 0xff
	}
	return b
}

// Half a surrogate pair has no UTF-8, but must survive. It takes the three
// bytes that its number would have, as in WTF-8.
const surrogateLead, surrogateSize = 0xed, 3

// decode returns units as a program holds them.
func (f textForm) decode(units []byte) string {
	if f == narrow {
		return string(units)
	}
	var text []byte
	for ; len(units) >= 2; units = units[2:] {
		r := rune(le.Uint16(units))
		if len(units) >= 4 {
			if pair := utf16.DecodeRune(r, rune(le.Uint16(units[2:]))); pair != utf8.RuneError {
				r, units = pair, units[2:]
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, surrogateLead, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// encode is the inverse of decode.
func (f textForm) encode(raw string) (units []byte, err error) {
	if f == narrow {
		return []byte(raw), nil
	}
	for size := 0; raw != ""; raw = raw[size:] {
		var r rune
		r, size = utf8.DecodeRuneInString(raw)
		switch {
		case r != utf8.RuneError || size > 1:
			for _, unit := range utf16.AppendRune(nil, r) {
				units = le.AppendUint16(units, unit)
			}
		case len(raw) >= surrogateSize && raw[0] == surrogateLead && !utf8.RuneStart(raw[1]) && !utf8.RuneStart(raw[2]):
			units = le.AppendUint16(units, 0xd000|uint16(raw[1]&0x3f)<<6|uint16(raw[2]&0x3f))
			size = surrogateSize
		default:
			return nil, errors.New("a string in a SYS5 script cannot hold bytes that are not UTF-8")
		}
	}
	return units, nil
}
