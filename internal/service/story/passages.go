package story

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/history"
)

// Passage is a page of the history. Its strings are marked.
type Passage struct {
	Speaker  Speaker
	Text     string
	IsChosen bool          // it is an option, or what the reader has typed
	Voice    program.Asset // the zero value is none
}

// Passages returns what the history holds, the oldest first.
func Passages(h *history.State) (passages []Passage) {
	var speaker Speaker
	open := false
	for _, r := range h.Records {
		open = open && !r.StartsPage
		switch {
		case r.Kind == history.Speaker:
			speaker = Speaker{Name: r.Text, Color: plateColor(r.Ink.Color)}
		case r.Kind == history.Chosen:
			passages = append(passages, Passage{Text: r.Text, IsChosen: true})
		case r.Kind == history.Text && !open:
			passages = append(passages, Passage{Speaker: speaker, Text: r.Text})
			speaker, open = Speaker{}, true
		case r.Kind == history.Text:
			passages[len(passages)-1].Text += r.Text
		case r.Kind == history.Voice && len(passages) > 0:
			passages[len(passages)-1].Voice = r.Voice.File
		case r.Kind == history.LineBreak:
			open = false
		}
	}
	return passages
}

// Passages returns those of the history, without the text that the box is still holding back.
func (s *Service) Passages() []Passage {
	passages := Passages(s.Dialogue.History)
	if last := len(passages) - 1; last >= 0 && passages[last].Text == s.state.page.inBox {
		passages[last].Text = s.Told()
	}
	return passages
}

func plateColor(recorded components.RGB) components.ARGB {
	if recorded == 0 {
		return 0
	}
	return recorded.WithAlpha(255)
}
