package reader

import (
	"image"

	"example.com/maid/internal/service/story"
)

func (r *Reader) showHistory() {
	passages := r.script().Story.Passages()
	r.show(&screen{kind: history, top: len(passages), focus: spot{row: len(passages) - 1}, build: func() sheet {
		s, room := r.page(r.word(story.WordHistory), 32)
		s.view, s.count = room, len(passages)
		s.makeRow = func(n int) row { return r.passageRow(room, passages[n]) }
		return s
	}})
}

// passageRow has a ground to light, and on that the speaker and the words.
func (r *Reader) passageRow(column image.Rectangle, p story.Passage) row {
	size, style := r.choices.preferences.Sized(max(r.layout.em*5/6, r.layout.finger*2/5)), r.layer.look.Box
	area := image.Rect(column.Min.X+size/2, size/2, column.Max.X-2*size, column.Dy())
	parts := []part{{isRound: true, takesFocus: true, press: func() { r.replay(p.Voice) }}}
	if p.Speaker.Name != "" {
		name := r.plate(area, p.Speaker, size*5/6)
		parts, area.Min.Y = append(parts, name), name.area.Max.Y+size/2
	}
	if p.IsChosen {
		p.Text = "→ " + p.Text
	}
	words := r.paragraph(area, p.Text, size, style)
	height := max(words.area.Max.Y+size/2, r.layout.finger)
	parts = append(parts, words)
	parts[0].area = image.Rect(column.Min.X, 0, column.Max.X, height)
	if p.Voice.Name != "" {
		parts[0].name = "♪"
		parts = append(parts, r.label(image.Rect(area.Max.X, 0, column.Max.X, height), "♪", size, style))
	}
	return row{height + size/4, parts}
}
