package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/program"
)

// lexer reads the words of one line as the parser asks for them, since what a word is depends on
// its place: "-" is part of a mnemonic or a name, but also an operator.
type lexer struct {
	*Line
	version program.Version
	errors  *Errors
	failed  bool // the line has a mistake, and the rest of it is passed over
}

func (l *lexer) pos() Pos { return Pos{l.Line, l.At} }

func (l *lexer) failf(at Pos, format string, args ...any) {
	l.errors.Addf(at, format, args...)
	l.failed = true
	l.At = len(l.Text)
}

// expected fails with what comes next and what should have.
func (l *lexer) expected(what string) {
	if !l.more() {
		l.failf(l.pos(), "the line ends too soon: expected %s", what)
		return
	}
	at := l.pos()
	found := l.word()
	if found == "" {
		found = l.Rest()[:1]
	}
	l.failf(at, "found %s: expected %s", program.Quote(found), what)
}

// more goes to the next word, and reports whether the line has one.
func (l *lexer) more() bool {
	l.Skip(program.IsSeparator)
	return l.Rest() != "" && !strings.HasPrefix(l.Rest(), "//")
}

func isBlank(r rune) bool { return r != ',' && program.IsSeparator(r) }

// peek returns the next character, or 0 at the end of the line.
func (l *lexer) peek() rune {
	if l.Rest() == "" {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(l.Rest())
	return r
}

func endsWord(r rune) bool {
	return r == '"' || r == '[' || r == ']' || r == '(' || r == ')' || program.IsSeparator(r)
}

func (l *lexer) word() string { return l.Word(endsWord) }

// symbol passes over some punctuation, if it comes next.
func (l *lexer) symbol(s string) bool {
	l.Skip(isBlank)
	return !strings.HasPrefix(l.Rest(), "//") && l.Take(s)
}

// keyword passes over a word, if it comes next.
func (l *lexer) keyword(word string) bool {
	l.Skip(isBlank)
	rest := l.Rest()
	if len(rest) < len(word) || !strings.EqualFold(rest[:len(word)], word) {
		return false
	}
	if next, _ := utf8.DecodeRuneInString(rest[len(word):]); inName(next) {
		return false
	}
	l.At += len(word)
	return true
}

func (l *lexer) operator(among []Operator) (Operator, bool) {
	for _, op := range among {
		isWord := unicode.IsLetter(rune(op[0]))
		if isWord && l.keyword(string(op)) || !isWord && l.symbol(string(op)) {
			return op, true
		}
	}
	return "", false
}

// name reads the longest name that is known, so that "$a-1" and "$a..$b" are what they seem to
// be though names may hold "-" and ".". If there is none, it reads up to any "..".
func (l *lexer) name(known map[string]bool) string {
	// The search is bounded, or a line of "$a-1-1-1..." would take quadratic time.
	const longest = 64
	head := l.Rest()[:min(len(l.Rest()), longest)]
	end := strings.IndexFunc(head, endsName)
	if end < 0 {
		end = len(head)
	}
	for end > 0 {
		if known[Fold(head[:end])] {
			l.At += end
			return head[:end]
		}
		end = max(strings.LastIndexByte(head[:end], '-'), strings.LastIndex(head[:end], ".."))
	}
	start := l.At
	name, _, _ := strings.Cut(l.Word(endsName), "..")
	l.At = start + len(name)
	return name
}

// wholeName reads the name after a "$" in version 1, where no operator can end it.
func (l *lexer) wholeName(dollar Pos) string {
	name := l.word()
	if !IsName(name) {
		l.failf(dollar, "%s cannot be a variable: expected $, then letters, digits, _, - or .", program.Quote("$"+name))
	}
	return name
}

// digits reads what may be a number within an expression: no sign, and not the ".." of a range.
func (l *lexer) digits() string {
	start := l.At
	l.Take("#")
	for {
		l.Skip(func(r rune) bool { return inName(r) && r != '-' && r != '.' })
		word := l.Text[start:l.At]
		inExponent := strings.Contains(word, ".") && strings.HasSuffix(strings.ToLower(word), "e")
		switch {
		case strings.HasPrefix(l.Rest(), ".."):
			return word
		case l.Take("."), inExponent && (l.Take("-") || l.Take("+")):
		default:
			return word
		}
	}
}

// mayBreakLines reports whether a story may come to show the line's strings, and make a break of \n.
func (l *lexer) mayBreakLines() bool {
	line := lexer{Line: &Line{Line: program.Line{Text: l.Text}}}
	return l.version == program.Version2 && !line.keyword("include") && !line.keyword("story")
}

// text reads a string up to its closing quote or its next value, and reports which it was.
func (l *lexer) text(opened Pos, quote string) (text string, closed bool) {
	special := `"\{}`
	if l.version == program.Version1 {
		special = `"\`
	}
	var b strings.Builder
	for {
		plain := strings.IndexAny(l.Rest(), special)
		if plain < 0 {
			l.failf(opened, `this string has no closing quote: expected " before the end of the line`)
			return "", true
		}
		b.WriteString(l.Rest()[:plain])
		l.At += plain
		switch at := l.pos(); {
		case l.Take(quote):
			return b.String(), true
		case strings.HasPrefix(l.Rest(), `\\n`) && l.mayBreakLines():
			l.Take(`\\`)
			b.WriteString(markup.Backslash)
		case l.Take(`\"`), l.Take(`\\`), l.Take("{{"), l.Take("}}"), l.Take(`\`), l.Take(`"`):
			b.WriteByte(l.Text[l.At-1])
		case l.Take("{"):
			return b.String(), false
		default:
			l.failf(at, "this } closes nothing: expected }} for a brace")
			return "", true
		}
	}
}
