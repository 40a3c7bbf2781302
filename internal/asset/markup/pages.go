package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Start returns the start of a marked string, up to its first new page or some bytes of its words.
// It ends within no mark and no character.
func Start(marked string, wordBytes int) string {
	end := 0
	for p := range pieces(marked) {
		if p.name == "page" {
			break
		}
		if len(p.words) > wordBytes {
			for back := 1; back < utf8.UTFMax && wordBytes > 0 && !utf8.RuneStart(p.words[wordBytes]); back++ {
				wordBytes--
			}
			return marked[:end+wordBytes]
		}
		end, wordBytes = end+len(p.source), wordBytes-len(p.words)
	}
	return marked[:end]
}

// Split parts a marked string after some bytes of the words of its first page. The white space
// there is dropped, with one new page. The head gets the pauses there, and the rest opens again the
// styles that are open. A rest with no words is "".
func Split(marked string, wordBytes int) (head, rest string) {
	first := Parse(Start(marked, wordBytes+utf8.UTFMax)).Words
	kept := len(strings.TrimRightFunc(first[:min(wordBytes, len(first))], unicode.IsSpace))
	var (
		before, after strings.Builder
		open          nesting
		ruby          string // a mark whose base has yet to start
		turned        bool
	)
	for p := range pieces(marked) {
		marked = marked[len(p.source):]
		open.follow(p)
		if kept > 0 {
			taken := min(kept, len(p.words))
			kept, p.words = kept-taken, p.words[taken:]
			before.WriteString(p.source[:len(p.source)-len(p.words)])
		} else if p.name == "w" && !turned {
			before.WriteString(p.source)
		} else if p.name == "w" {
			after.WriteString(p.source)
		}
		switch words := strings.TrimLeftFunc(p.words, unicode.IsSpace); {
		case kept > 0:
		case words != "":
			return before.String(), open.marks() + after.String() + ruby + words + marked
		case p.name == "page" && turned:
			after.WriteString(p.source)
		case p.name == "page":
			turned = true
		case p.name == "ruby":
			ruby = p.source
		case p.name == "/ruby":
			ruby = ""
		}
	}
	return before.String(), ""
}

// BeforeWait returns a marked string up to a {w}, once some of those have been passed.
func BeforeWait(marked string, passed int) string {
	end := 0
	for p := range pieces(marked) {
		if p.name == "w" && p.argument == "" {
			if passed--; passed < 0 {
				break
			}
		}
		end += len(p.source)
	}
	return marked[:end]
}
