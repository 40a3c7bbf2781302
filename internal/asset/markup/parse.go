package markup

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/components"
)

// Text is a marked string, taken apart.
type Text struct {
	Words    string  // in which a new page is a line break
	Styles   []Style // of each byte of the words, or nil if there were no marks
	Readings []string
	Pauses   []Pause
}

// Style is what the marks before a letter say of it.
type Style struct {
	Italic, Bold bool
	Color        components.ARGB // opaque, or 0 for the text's own
	Ruby         int32           // the number of the reading above it, from 1, or 0
}

// Pause is a halt in a reveal.
type Pause struct {
	At           int // how many bytes of the words come before it
	Length       components.Millis
	UntilAdvance bool
}

// StyleAt returns the style of a byte of the words.
func (t Text) StyleAt(at int) Style {
	if t.Styles == nil {
		return Style{}
	}
	return t.Styles[at]
}

// Slice returns some bytes of the words, with their styles but no pauses.
func (t Text) Slice(from, to int) Text {
	t.Words, t.Pauses = t.Words[from:to], nil
	if t.Styles != nil {
		t.Styles = t.Styles[from:to]
	}
	return t
}

// Parse takes a marked string apart. It passes over a mark that it does not know, or that closes nothing.
func Parse(marked string) (t Text) {
	if !hasMarks(marked) {
		return Text{Words: marked}
	}
	var (
		words strings.Builder
		open  nesting
		ruby  int32
	)
	for p := range pieces(marked) {
		switch p.name {
		case "page":
			p.words, ruby = "\n", 0
		case "ruby":
			t.Readings = append(t.Readings, p.argument)
			ruby = int32(len(t.Readings))
		case "/ruby":
			ruby = 0
		case "w":
			length, _ := strconv.ParseUint(p.argument, 10, 31)
			t.Pauses = append(t.Pauses, Pause{words.Len(), components.Millis(length), p.argument == ""})
		default:
			open.follow(p)
		}
		style := open.style()
		style.Ruby = ruby
		words.WriteString(p.words)
		for range len(p.words) {
			t.Styles = append(t.Styles, style)
		}
	}
	t.Words = words.String()
	return t
}

func hasMarks(s string) bool { return strings.Contains(s, opening) || strings.Contains(s, closing) }

// piece is some words, or a mark, or the half of a mark's ends that a cut string was left with.
type piece struct {
	source         string
	words          string
	name, argument string // of a mark
}

func pieces(marked string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for marked != "" {
			p := firstPiece(marked)
			if !yield(p) {
				return
			}
			marked = marked[len(p.source):]
		}
	}
}

func firstPiece(s string) (p piece) {
	if words := beforeDelimiter(s); words != "" {
		return piece{source: words, words: words}
	}
	form := beforeDelimiter(s[len(opening):])
	end := len(opening) + len(form)
	if !strings.HasPrefix(s, opening) || !strings.HasPrefix(s[end:], closing) {
		return piece{source: s[:len(opening)]}
	}
	p.source = s[:end+len(closing)]
	p.name, p.argument, _ = strings.Cut(form, " ")
	return p
}

func beforeDelimiter(s string) string {
	for at := 0; ; at++ {
		next := strings.Index(s[at:], opening[:2]) // which both start with
		if next < 0 {
			return s
		}
		if at += next; strings.HasPrefix(s[at:], opening) || strings.HasPrefix(s[at:], closing) {
			return s[:at]
		}
	}
}

// nesting is the marks that are open, the innermost last.
type nesting struct{ italic, bold, color []piece }

// maxNesting bounds what a page hands on to the next. Beyond it, the outermost mark is forgotten.
const maxNesting = 16

func (n *nesting) follow(p piece) {
	name, closes := strings.CutPrefix(p.name, "/")
	var open *[]piece
	switch name {
	case "i":
		open = &n.italic
	case "b":
		open = &n.bold
	case "color":
		open = &n.color
	default:
		return
	}
	if closes {
		*open = (*open)[:max(len(*open)-1, 0)]
	} else {
		*open = append((*open)[max(len(*open)+1-maxNesting, 0):], p)
	}
}

func (n *nesting) style() Style {
	style := Style{Italic: len(n.italic) > 0, Bold: len(n.bold) > 0}
	if len(n.color) > 0 {
		rgb, _ := strconv.ParseUint(strings.TrimPrefix(n.color[len(n.color)-1].argument, "#"), 16, 24)
		style.Color = components.RGB(rgb).WithAlpha(255)
	}
	return style
}

// marks returns those that open all of it again.
func (n *nesting) marks() (marks string) {
	for _, p := range slices.Concat(n.italic, n.bold, n.color) {
		marks += p.source
	}
	return marks
}
