// Package markup is the forms in braces that style a text, such as {i} and {base|reading}.
//
// A form is read once, where the text is written, and becomes a mark between two of Unicode's
// noncharacters. A marked string can be joined, stored and passed on like any other, and no brace
// that comes from elsewhere, such as a name that a reader types, is ever taken for a form.
package markup

import (
	"fmt"
	"regexp"
	"strings"
)

// What a mark starts and ends with.
const (
	opening = "\ufdd0"
	closing = "\ufdd1"
)

// Page is the mark of {page}.
const Page = opening + "page" + closing

var (
	tag  = regexp.MustCompile(`^(?:/?[ib]|color #[0-9a-fA-F]{6}|/color|w(?: \d{1,6})?|page)$`)
	ruby = regexp.MustCompile(`^([^{}|\n]+)\|([^{}|\n]+)$`)
)

// Mark returns what stands in a marked string for a form, which is given without its braces.
func Mark(form string) (marked string, isForm bool) {
	if form == "br" {
		return "\n", true
	}
	if tag.MatchString(form) {
		return opening + form + closing, true
	}
	if parts := ruby.FindStringSubmatch(form); parts != nil {
		return opening + "ruby " + parts[2] + closing + parts[1] + opening + "/ruby" + closing, true
	}
	return "", false
}

// Compile returns a text with marks for its forms. In the text, {{ and }} stand for braces.
func Compile(text string) (string, error) {
	var marked strings.Builder
	for {
		at := strings.IndexAny(text, "{}")
		if at < 0 {
			return marked.String() + text, nil
		}
		marked.WriteString(text[:at])
		brace, rest := text[at:at+1], text[at+1:]
		form, after, isClosed := strings.Cut(rest, "}")
		switch m, isForm := Mark(form); {
		case strings.HasPrefix(rest, brace):
			marked.WriteString(brace)
			text = rest[1:]
		case brace == "}" || !isClosed:
			return "", fmt.Errorf("a %s stands alone: write it twice to show it", brace)
		case !isForm:
			return "", fmt.Errorf("{%s} is no markup: expected {i}, {b}, {color #rrggbb}, {br} or {base|reading}", form)
		default:
			marked.WriteString(m)
			text = after
		}
	}
}

// Unmarked returns the words of a marked string with its line breaks. A new page is a space, and
// of ruby only the base is left.
func Unmarked(marked string) string {
	if !hasMarks(marked) {
		return marked
	}
	return Parse(strings.ReplaceAll(marked, Page, " ")).Words
}

// Plain is [Unmarked] on one line: a break is a space.
func Plain(marked string) string { return strings.ReplaceAll(Unmarked(marked), "\n", " ") }

var delimiters = strings.NewReplacer(opening, "", closing, "")

// Literal returns what a reader has typed as a string that holds no mark.
func Literal(typed string) string { return delimiters.Replace(typed) }
