package story

import (
	"strings"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/service"
)

// Shown returns a string of the script for a label, such as an option's: \n and {page} break the line.
// Its result must not be passed to it again.
func Shown(text string) string { return strings.ReplaceAll(markup.BreakLines(text), markup.Page, "\n") }

// Typed returns what a reader has typed as a string for the script. No part of it is a mark or a line break.
func Typed(text string) string {
	return strings.ReplaceAll(markup.Literal(text), `\`, markup.Backslash)
}

// transcribe adds the words of a string of the script to the transcript.
func (s *Service) transcribe(by service.Caller, text string) error {
	return s.Dialogue.Transcribe(by, markup.Plain(markup.BreakLines(text)))
}
