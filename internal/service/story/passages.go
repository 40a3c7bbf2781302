package story

import "example.com/maid/internal/service/history"

// Passage is a page of the history, or the name above one.
type Passage struct {
	Text   string
	Accent bool // it is a name or a chosen option
	IsName bool
}

// Passages returns what the history holds, the oldest first.
func Passages(h *history.State) (passages []Passage) {
	open := false
	for _, r := range h.Records {
		open = open && !r.StartsPage
		switch {
		case r.Kind == history.Speaker:
			passages = append(passages, Passage{Text: r.Text, Accent: true, IsName: true})
		case r.Kind == history.Chosen:
			passages = append(passages, Passage{Text: "→ " + r.Text, Accent: true})
		case r.Kind == history.Text && !open:
			passages, open = append(passages, Passage{Text: r.Text}), true
		case r.Kind == history.Text:
			passages[len(passages)-1].Text += r.Text
		case r.Kind == history.LineBreak:
			open = false
		}
	}
	return passages
}
