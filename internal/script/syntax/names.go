package syntax

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/maid/internal/script/program"
)

// Kinds are the keywords that declare variables.
var Kinds = map[string]program.Kind{
	"int":            program.Int,
	"float":          program.Float,
	"string":         program.String,
	"pointer":        program.IntPointer,
	"float-pointer":  program.FloatPointer,
	"string-pointer": program.StringPointer,
}

// Fold gives all spellings of a name that look alike, but for case, one key.
func Fold(name string) string {
	for i := range len(name) {
		if c := name[i]; c > unicode.MaxASCII || 'A' <= c && c <= 'Z' {
			return strings.ToLower(norm.NFC.String(name))
		}
	}
	return name
}

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == '-' || r == '.' ||
		r > unicode.MaxASCII && unicode.IsMark(r)
}

func endsName(r rune) bool { return !inName(r) }

// IsName reports whether a word can be a variable's name.
func IsName(word string) bool { return word != "" && !strings.ContainsFunc(word, endsName) }

// IsSymbolName reports whether a word is a name that cannot be taken for a number.
func IsSymbolName(word string) bool { return IsName(word) && !LooksLikeNumber(word) }
