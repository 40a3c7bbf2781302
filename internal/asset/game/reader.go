package game

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// reader takes a catalog's fields in order. After the first one that is not all
// there, it keeps that error and yields nothing.
type reader struct {
	data     []byte
	at       int
	expanded bool // offsets count in the expanded directory, not in the file
	err      error
}

func (r *reader) done() bool { return r.err != nil || r.at == len(r.data) }

func (r *reader) failf(format string, args ...any) {
	where := fmt.Sprintf("offset %#x", r.at)
	if r.expanded {
		where += " of the expanded directory"
	}
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...))
	}
}

func (r *reader) take(size int64, what string) []byte {
	if left := len(r.data) - r.at; size > int64(left) {
		r.failf("cut short: %d bytes are left, not the %d for %s", left, size, what)
	}
	if r.err != nil {
		return nil
	}
	r.at += int(size)
	return r.data[r.at-int(size) : r.at]
}

func (r *reader) word(what string) uint32 {
	if field := r.take(4, what); field != nil {
		return binary.LittleEndian.Uint32(field)
	}
	return 0
}

// table takes count rows of one size.
func (r *reader) table(count uint32, size int, what string) iter.Seq[[]byte] {
	return slices.Chunk(r.take(int64(count)*int64(size), fmt.Sprint(count, " ", what)), size)
}

// textForm is how a catalog stores text.
type textForm struct {
	encoding encoding.Encoding
	unit     int // bytes in a character of a fixed-width field
}

var (
	narrow = textForm{japanese.ShiftJIS, 1}
	wide   = textForm{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2}
)

// decode returns the text before a field's first NUL. What follows is garbage.
func (t textForm) decode(field []byte) string {
	if t.unit == 1 {
		field, _, _ = bytes.Cut(field, []byte{0})
		if !slices.ContainsFunc(field, func(b byte) bool { return b >= utf8.RuneSelf }) {
			return string(field)
		}
	}
	text, _ := t.encoding.NewDecoder().Bytes(field) // both decoders replace bad bytes, and never fail
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}
