package reader

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service/story"
)

// buildStory returns what lies over the story itself: the bar, and what a phone shows in place of the
// story's own box and buttons.
func (r *Reader) buildStory() (s sheet) {
	l := r.layout
	if r.isHiding {
		return s
	}
	if !l.isUpright {
		s.fixed = r.barInTheCorner()
		above := l.column(l.canvas, 24)
		above.Min.Y, above.Max.Y = max(above.Min.Y, s.fixed[0].area.Max.Y+l.gap()), above.Min.Y+above.Dy()*2/3
		if rows := r.answerRows(above); len(rows) > 0 {
			s.stack(above, rows)
		}
		return s
	}
	spare := l.window
	spare.Min.Y = l.canvas.Max.Y
	bar := r.barAtTheFoot()
	s.fixed = append([]part{plain(spare, r.layer.ground(255))}, bar...)
	spare = l.column(spare, 32)
	spare.Max.Y = bar[0].area.Min.Y - l.gap()
	s.list(spare, append([]row{r.pageRow(spare)}, r.answerRows(spare)...))
	return s
}

func (r *Reader) barCommands() []command {
	key := func(key components.Key) func() {
		return func() {
			if !r.press(&r.own, key) {
				r.tap(key)
			}
		}
	}
	return []command{
		{story.WordMenu, r.showMenu}, {story.WordBack, r.player.RollBack}, {story.WordHistory, key(historyKey)},
		{story.WordSkip, key(story.SkipKey)}, {story.WordAuto, key(story.AutoKey)},
		{story.WordSave, key(saveKey)}, {story.WordLoad, key(loadKey)},
	}
}

func (r *Reader) barButton(area image.Rectangle, c command) part {
	p := r.button(area, r.word(c.word), r.layout.small, c.press)
	p.isOn = c.word == story.WordSkip && r.seen.skip || c.word == story.WordAuto && r.seen.auto
	return p
}

// barInTheCorner gives each button the room that its word takes, as far as the canvas has it.
func (r *Reader) barInTheCorner() (parts []part) {
	l, commands := r.layout, r.barCommands()
	edges := []int{0}
	for n, c := range commands {
		width := r.layer.cut(r.layer.textOf(r.layer.look.Button, r.word(c.word), l.small, l.canvas.Dx()), 1).Width
		edges = append(edges, edges[n]+max(width+l.small*3/2, l.finger))
	}
	wanted := edges[len(commands)]
	edge := func(n int) int { return l.canvas.Max.X - (wanted-edges[n])*min(wanted, l.canvas.Dx())/wanted }
	for n, c := range commands {
		p := r.barButton(image.Rect(edge(n), 0, edge(n+1), max(l.em, l.finger)).Add(image.Pt(0, l.canvas.Min.Y)), c)
		p.isRound, p.style = false, story.Style{Ground: r.layer.ground(170), Ink: r.layer.look.Box.Ink}
		parts = append(parts, p)
	}
	return parts
}

// barAtTheFoot has two rows, which keeps each button wide enough for its word.
func (r *Reader) barAtTheFoot() (parts []part) {
	l, c := r.layout, r.barCommands()
	rows := [][]command{{c[1], c[3], c[4]}, {c[2], c[5], c[6], c[0]}}
	area := l.column(l.window, 32)
	for i, commands := range rows {
		area.Min.Y = l.window.Max.Y - (len(rows)-i)*(l.finger+l.gap()) - l.gap()
		area.Max.Y = area.Min.Y + l.finger
		for n, c := range commands {
			parts = append(parts, r.barButton(cell(area, n, len(commands), l.gap()), c))
		}
	}
	return parts
}

func (r *Reader) textSize() int { return r.choices.preferences.Sized(r.layout.em * 9 / 8) }

// pageRow shows what the story's box holds.
func (r *Reader) pageRow(column image.Rectangle) (made row) {
	l, t := r.layout, r.seen.telling
	area := image.Rect(column.Min.X, l.em*2/3, column.Max.X, column.Dy())
	if t.Speaker != "" {
		name := r.plate(area, story.Speaker{Name: t.Speaker, Color: t.SpeakerColor}, l.em)
		made.parts, area.Min.Y = append(made.parts, name), name.area.Max.Y+l.em*2/3
	}
	words := r.paragraph(area, t.Text, r.textSize(), r.layer.look.Box)
	words.appears = true
	made.parts, made.height = append(made.parts, words), words.area.Max.Y+l.em
	if t.Waits {
		mark := image.Rect(area.Max.X-l.em, words.area.Max.Y, area.Max.X, made.height)
		made.parts = append(made.parts, r.label(mark, "▼", l.em*2/3, story.Style{Ink: r.layer.look.Plate.Ground.RGB()}))
	}
	return made
}

// showsOptions reports whether the reader has buttons in the place of a choice's own.
func (r *Reader) showsOptions() bool {
	return r.layout.isPhone && r.script().Story.State().Options() > 0
}

// answerRows are a phone's buttons for a choice, or its field for what is being typed.
func (r *Reader) answerRows(column image.Rectangle) (rows []row) {
	l, look := r.layout, r.layer.look
	if r.seen.isAsking && l.isUpright {
		field := r.label(image.Rect(column.Min.X, 0, column.Max.X, l.buttonHeight()), r.seen.typed+"_", r.textSize(), look.Lit)
		field.style, field.isRound = look.Lit, true
		accept := command{story.WordOK, func() { r.tap(components.KeyEnter) }}
		return []row{{l.buttonHeight() + l.gap(), []part{field}}, r.rowOf(column, accept)}
	}
	if !r.showsOptions() {
		return nil
	}
	for n, option := range r.script().Story.Offered() {
		p := r.paragraph(image.Rect(column.Min.X+l.em/2, 0, column.Max.X-l.em/2, 0), option.Text, r.textSize(), look.Button)
		height := max(p.area.Dy()+l.em, l.buttonHeight())
		p.textAt, p.area = image.Pt(l.em/2, (height-p.area.Dy())/2), image.Rect(column.Min.X, 0, column.Max.X, height)
		p.text.Align, p.style, p.isRound, p.isOn = components.AlignCenter, look.Button, true, n == r.seen.lit
		p.press = func() { r.choose(option) }
		rows = append(rows, row{height + l.gap(), []part{p}})
	}
	return rows
}

// choose clicks where the story has an option's button, so that a recording holds the choice as any other.
func (r *Reader) choose(o story.Option) { r.click(o.Area.Min.Add(o.Area.Size().Div(2))) }

// followStory scrolls a phone's list to a new page, and to the option that the keys have lit.
func (r *Reader) followStory(before moment) {
	s := &r.own
	switch {
	case r.IsOpen():
	case before.telling.Text != r.seen.telling.Text || before.options != r.seen.options:
		s.top, s.offset = 0, 0
		if s.focus.row != fixedRow {
			s.focus = nowhere
		}
	case before.lit != r.seen.lit:
		s.reveal(s.count - int(r.seen.options) + r.seen.lit)
	}
}
