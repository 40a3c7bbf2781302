package markup

import "strings"

// What a script's compiler joins with a reading and then a base, either of which may be a variable's.
const (
	BeforeReading = opening + "ruby "
	BeforeBase    = closing
	AfterBase     = opening + "/ruby" + closing
)

// Backslash is one that starts no line break, whatever follows it.
const Backslash = `\` + opening + closing

var lineBreaks = strings.NewReplacer(Backslash, `\`, `\n`, "\n")

// BreakLines returns a marked string with a line break for each \n. That waits until a story shows
// the string, since it may be a file's name.
func BreakLines(marked string) string { return lineBreaks.Replace(marked) }
