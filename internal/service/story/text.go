package story

import (
	"strings"

	"example.com/maid/internal/asset/markup"
)

// Shown returns a string of the script as a story statement shows it: \n breaks the line.
// Its result is for a label, and must not be passed to it again.
func Shown(text string) string { return markup.BreakLines(text) }

// Typed returns what a reader has typed as a string for the script. No part of it is a mark or a line break.
func Typed(text string) string {
	return strings.ReplaceAll(markup.Plain(text), `\`, markup.Backslash)
}
