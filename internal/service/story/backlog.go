package story

import (
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service/history"
)

// The prelude's layouts.
const (
	boxLayout = 500_001 + iota
	plateLayout
	chosenLayout
)

// Passage is a page of the history, or the name above one.
type Passage struct {
	Text   string
	Accent bool // it is a name or a chosen option
	IsName bool
}

// Passages returns what the history holds, the oldest first. A story's own pages lose their line
// breaks, which only wrapping made.
func Passages(h *history.State) (passages []Passage) {
	open := false
	for _, r := range h.Records {
		open = open && !r.StartsPage
		switch {
		case r.Kind == history.Text && !open:
			isName := r.Layout == plateLayout
			passages = append(passages, Passage{r.Text, isName || r.Layout == chosenLayout, isName})
			open = true
		case r.Kind == history.Text:
			passages[len(passages)-1].Text += r.Text
		case r.Kind == history.LineBreak && r.Layout < boxLayout:
			open = false
		}
	}
	return passages
}

// Lettering returns a typesetter, and the name in it of the font that the story last asked for.
func (s *Service) Lettering() (*text.Typesetter, string) { return s.typesetter, s.state.Font }
