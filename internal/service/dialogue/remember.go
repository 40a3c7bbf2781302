package dialogue

import (
	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service/history"
)

// RememberValue attaches a value to the current layout's page in the history.
func (s *Service) RememberValue(v history.Value) {
	s.remember(s.layout(Current), history.Record{Kind: history.Note, Note: v})
}

// RememberVoice attaches a line that is spoken to the current layout's page in the history.
func (s *Service) RememberVoice(line history.Line) {
	s.remember(s.layout(Current), history.Record{Kind: history.Voice, Voice: line})
}

func (s *Service) rememberBreak(l *layout) {
	s.remember(l, history.Record{Kind: history.LineBreak, Ink: s.ink()})
}

func (s *Service) rememberText(l *layout, row []text.Cluster) {
	s.remember(l, history.Record{
		Kind: history.Text, Text: text.Join(row), Box: text.Cells(row),
		Size: int32(row[0].Face.Size), Ink: s.ink(),
	})
}

func (s *Service) rememberRuby(l *layout, ruby []text.Cluster) {
	ink := s.ink()
	ink.Effect = int32(text.Plain)
	for _, c := range ruby {
		s.remember(l, history.Record{
			Kind: history.Ruby, Text: c.Text, Box: c.Cell(), Size: int32(c.Face.Size), Ink: ink,
		})
	}
}

func (s *Service) remember(l *layout, r history.Record) {
	r.Layout = int32(l.number)
	s.History.Add(r)
}

func (s *Service) ink() history.Ink {
	pen := s.state.style.Pen
	return history.Ink{
		Color:       components.RGB(pen.Color),
		EffectColor: components.RGB(pen.EffectColor),
		Effect:      int32(pen.Effect),
	}
}
