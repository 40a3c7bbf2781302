package ship

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// taken matches the names of Windows' devices, whatever ending follows, and those of a program's own files.
var taken = regexp.MustCompile(`(?i)^((con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)|(` +
	regexp.QuoteMeta(bundleName) + "|" + regexp.QuoteMeta(licencesName) + `)$)`)

// SafeName returns as much of a title as can name a file on every system.
func SafeName(title string) string {
	const mostBytes = 80 // Windows allows a path 260 characters, and the name is in it twice
	name := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), strings.ContainsRune(`/\:|`, r):
			return ' '
		case !unicode.IsGraphic(r), strings.ContainsRune(`<>"?*`+string(unicode.ReplacementChar), r):
			return -1
		}
		return r
	}, norm.NFC.String(title))
	name = strings.TrimLeft(strings.Join(strings.Fields(name), " "), ".- ") // which would hide it, or pass for a flag
	name = strings.TrimRight(strings.ToValidUTF8(name[:min(len(name), mostBytes)], ""), ". ")
	if taken.MatchString(name) {
		return "_" + name
	}
	return cmp.Or(name, "Story")
}
