package markup

import "strings"

// A backslash and an n stay as they are until a story shows them, since they may be part of a file's name.

// Backslash is one that starts no line break, whatever follows it.
const Backslash = `\` + opening + closing

var lineBreaks = strings.NewReplacer(Backslash, `\`, `\n`, "\n")

// BreakLines returns a marked string with a line break for each \n.
func BreakLines(marked string) string { return lineBreaks.Replace(marked) }
