package program

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the content of a text file, which is UTF-8 unless a byte-order
// mark says otherwise.
func Text(data []byte) (string, error) {
	const firstOfMarks = 0xef
	if len(data) == 0 || data[0] < firstOfMarks {
		return string(data), nil // which spares two copies
	}
	text, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), data)
	return string(text), err
}

// Lines yields the lines of text without their ends: LF, CRLF or CR.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				yield(rest)
				return
			}
			if !yield(rest[:end]) {
				return
			}
			rest = strings.TrimPrefix(strings.TrimPrefix(rest[end:], "\r"), "\n")
		}
	}
}

// ReadText makes a text file the program's source, and hands each of its lines
// to read until that fails.
func (p *Program) ReadText(data []byte, read func(*Line) error) (err error) {
	if len(data) > MaxFileSize {
		return p.ErrorAt(Place{File: p.Name, Line: 1, Column: 1}, ErrFileSize)
	}
	if p.Source, err = Text(data); err != nil {
		return fmt.Errorf("%s: %w", Printable(p.Name), err)
	}
	line := Line{File: p.Name}
	for line.Text = range Lines(p.Source) {
		line.Number, line.At = line.Number+1, 0
		if err := line.Check(); err != nil {
			return err
		}
		if err := read(&line); err != nil {
			return err
		}
	}
	return nil
}

// ErrFileSize is the cause when a script is larger than [MaxFileSize].
var ErrFileSize = fmt.Errorf("the file is past the limit of %d MiB for a script", MaxFileSize>>20)

// Line is a line of source, and how far an assembler has read it.
type Line struct {
	File   string
	Number int
	Text   string
	At     int // in bytes
}

// Check refuses a line that is too long, or is not text.
func (l *Line) Check() error {
	if len(l.Text) > MaxLineSize {
		return l.Errorf(0, "the line is past the limit of %d MiB", MaxLineSize>>20)
	}
	for at, r := range l.Text {
		if r == 0 {
			return l.Errorf(at, "found a zero byte: expected text in UTF-8")
		}
		if r == utf8.RuneError && !strings.HasPrefix(l.Text[at:], string(utf8.RuneError)) {
			return l.Errorf(at, "the byte %#x is not UTF-8: save the file as UTF-8", l.Text[at])
		}
	}
	return nil
}

// IsSeparator reports whether r may stand between words. A byte-order mark may,
// since joining two files leaves one inside.
func IsSeparator(r rune) bool { return r == ',' || r == '\ufeff' || unicode.IsSpace(r) }

// Rest returns what is still to be read.
func (l *Line) Rest() string { return l.Text[l.At:] }

// Take passes over prefix, if that comes next.
func (l *Line) Take(prefix string) bool {
	found := strings.HasPrefix(l.Rest(), prefix)
	if found {
		l.At += len(prefix)
	}
	return found
}

// Skip passes over the characters that are in a class.
func (l *Line) Skip(class func(rune) bool) {
	l.At = len(l.Text) - len(strings.TrimLeftFunc(l.Rest(), class))
}

// Word reads up to the first character that is in the class stop, or up to a
// "//" comment.
func (l *Line) Word(stop func(rune) bool) string {
	word := l.Rest()
	for at, r := range word {
		if stop(r) || strings.HasPrefix(word[at:], "//") {
			word = word[:at]
			break
		}
	}
	l.At += len(word)
	return word
}

// Place returns where the byte at this index stands.
func (l *Line) Place(at int) Place {
	return Place{File: l.File, Line: l.Number, Column: 1 + utf8.RuneCountInString(l.Text[:at])}
}

// Errorf returns an error that points at the byte with this index.
func (l *Line) Errorf(at int, format string, args ...any) error {
	return &Error{Place: l.Place(at), Line: l.Text, Err: fmt.Errorf(format, args...)}
}

// Plural counts something in a message.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
