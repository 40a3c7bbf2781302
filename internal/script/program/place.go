package program

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Place is a position in a script: a line and column in text, or a code offset
// in a compiled script.
type Place struct {
	File         string
	Line, Column int   // from 1, the column in characters; 0 in a compiled script
	Offset       int32 // in words from the start of the code
}

// String returns FILE:LINE:COLUMN or NAME+0xOFFSET, and "" for the zero Place.
func (p Place) String() string {
	switch {
	case p == Place{}:
		return ""
	case p.Line > 0:
		return fmt.Sprintf("%s:%d:%d", Printable(p.File), p.Line, p.Column)
	}
	return fmt.Sprintf("%s+%#x", Printable(p.File), p.Offset)
}

// Place returns where the instruction with this index stands. An index past
// the last gives the last.
func (p *Program) Place(index int) Place {
	if len(p.Instructions) == 0 {
		return Place{File: p.Name}
	}
	in := p.Instructions[min(index, len(p.Instructions)-1)]
	place := Place{File: p.Name, Line: int(in.Line), Column: int(in.Column), Offset: in.Offset}
	for _, file := range slices.Backward(p.Included) {
		if place.Line > file.LinesBefore {
			place.File = file.Name
			place.Line -= file.LinesBefore
			break
		}
	}
	return place
}

// SourceOf returns the text of one of the program's files.
func (p *Program) SourceOf(name string) string {
	for _, file := range p.Included {
		if file.Name == name {
			return file.Source
		}
	}
	return p.Source
}

// ErrorAt returns err as an error at a place in the program.
func (p *Program) ErrorAt(place Place, err error) *Error {
	e := &Error{Place: place, Err: err}
	number := 0
	for line := range Lines(p.SourceOf(place.File)) {
		number++
		if number == place.Line {
			e.Line = line
			break
		}
	}
	return e
}

// Error is a fault at a place in a script.
type Error struct {
	Place Place
	Line  string  // the text of that line, if there is one
	Calls []Place // the calls that led there, the latest first
	Err   error
}

func (e *Error) Unwrap() error { return e.Err }

// Error returns the place and the cause, then the line with a mark under the
// column, then the calls.
func (e *Error) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s", e.Place, Printable(revealed(e.Err.Error())))
	if e.Line != "" {
		before, after := excerpt(e.Line, e.Place.Column)
		fmt.Fprintf(&b, "\n    %s%s\n    %*s^", before, after, columns(before), "")
	}
	const mostCalls = 12
	for i, shown := 0, 0; i < len(e.Calls); shown++ {
		if shown == mostCalls {
			fmt.Fprintf(&b, "\n  and %d more calls", len(e.Calls)-i)
			break
		}
		call, times := e.Calls[i], 0
		for ; i < len(e.Calls) && e.Calls[i] == call; i++ {
			times++
		}
		fmt.Fprintf(&b, "\n  called from %s", call)
		if times > 1 {
			fmt.Fprintf(&b, " (%d times)", times)
		}
	}
	return b.String()
}

// excerpt splits a line at a column and makes both parts fit to print.
func excerpt(line string, column int) (before, after string) {
	const reach = 100
	runes := []rune(strings.ReplaceAll(line, "\t", " "))
	at := min(max(column-1, 0), len(runes))
	before = string(runes[max(at-reach, 0):at])
	if at > reach {
		before = "..." + before
	}
	after = string(runes[at:min(at+reach, len(runes))])
	if len(runes) > at+reach {
		after += "..."
	}
	return Printable(before), Printable(after)
}

// columns returns how wide text is on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

// Printable returns text with its control codes and stray bytes spelled out,
// so that it is safe on a terminal.
func Printable(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || (r == utf8.RuneError && size == 1) {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// revealed returns text with a code in the place of each character that cannot be
// seen, or that looks like a plain space, since it may be the cause of an error.
func revealed(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r != ' ' && r != '\u3000' && unicode.In(r, invisible...) {
			fmt.Fprintf(&b, "<%U>", r)
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

var invisible = []*unicode.RangeTable{
	unicode.Cf, unicode.Z, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector,
}

// Quote returns a word from a script in quotes, shortened and safe to print.
func Quote(word string) string {
	const longest = 60
	if runes := []rune(word); len(runes) > longest {
		word = string(runes[:longest]) + "..."
	}
	return `"` + Printable(revealed(word)) + `"`
}
