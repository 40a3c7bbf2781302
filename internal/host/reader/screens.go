package reader

import (
	"image"
	"slices"

	"example.com/maid/internal/service/story"
)

// page returns a sheet that covers the story, with a heading and a way back, and the room below those.
func (r *Reader) page(heading string, letters int) (s sheet, room image.Rectangle) {
	l := r.layout
	top := l.column(l.window, 44)
	top.Min.Y = l.gap() * 2
	top.Max.Y = top.Min.Y + max(l.em*3/2, l.finger)
	back, name := top, top
	back.Min.X = back.Max.X - l.small*5
	name.Min.X, name.Max.X = name.Min.X+back.Dx(), back.Min.X
	closes := r.button(back, r.word(story.WordClose), l.small, r.goBack)
	s.heading = heading
	s.fixed = []part{plain(l.window, r.layer.ground(250)), r.label(name, heading, l.em, r.layer.look.Box), closes}
	room = l.column(l.window, letters)
	room.Min.Y, room.Max.Y = top.Max.Y+l.em/2, room.Max.Y-l.em/2
	return s, room
}

// switchTo opens a screen that has a key, in the place of the others, or closes it.
func (r *Reader) switchTo(wanted kind) {
	wasOpen := r.front().kind == wanted
	if r.isAtTitle() && wanted != loading {
		return
	}
	r.open = slices.DeleteFunc(r.open, func(s *screen) bool { return s.kind != title })
	r.changeScreen()
	switch {
	case wasOpen:
	case wanted == history:
		r.showHistory()
	default:
		r.showSlots(wanted)
	}
}

func (r *Reader) showMenu() {
	commands := []command{
		{story.WordSave, func() { r.showSlots(saving) }}, {story.WordLoad, func() { r.showSlots(loading) }},
		{story.WordHistory, r.showHistory}, {story.WordSettings, r.showSettings}, {story.WordHelp, r.showHelp},
		{story.WordHide, func() { r.closeAll(); r.hide(true) }},
	}
	if r.run().HasTitle() {
		commands = append(commands, command{story.WordTitle, func() { r.Leave(); r.backToTitle() }})
	}
	r.show(&screen{build: func() sheet {
		s, room := r.page(r.word(story.WordMenu), 14)
		s.stack(room, r.rowsOf(room, commands))
		return s
	}})
}

func (r *Reader) rowsOf(column image.Rectangle, commands []command) (rows []row) {
	for _, c := range commands {
		rows = append(rows, r.rowOf(column, c))
	}
	return rows
}

// confirm does something only once the reader has said yes.
func (r *Reader) confirm(question story.Word, then func()) {
	r.show(&screen{focus: spot{row: 1}, build: func() sheet {
		s, room := r.page("", 20)
		s.heading = r.word(question)
		words := r.label(image.Rect(room.Min.X, 0, room.Max.X, 4*r.layout.em), s.heading, r.layout.em, r.layer.look.Box)
		s.stack(room, []row{
			{words.area.Dy(), []part{words}},
			r.rowOf(room, command{story.WordYes, func() { r.goBack(); then() }}, command{story.WordNo, r.goBack}),
		})
		return s
	}})
}

var help = [][2]story.Word{
	{story.WordAdvance, story.WordHowToAdvance}, {story.WordMenu, story.WordHowToMenu},
	{story.WordBack, story.WordHowToBack}, {story.WordForward, story.WordHowToForward},
	{story.WordSkip, story.WordHowToSkip}, {story.WordAuto, story.WordHowToAuto},
	{story.WordHide, story.WordHowToHide}, {story.WordHistory, story.WordHowToHistory},
	{story.WordSave, story.WordHowToSave}, {story.WordLoad, story.WordHowToLoad},
}

func (r *Reader) showHelp() {
	r.show(&screen{focus: nowhere, build: func() sheet {
		s, room := r.page(r.word(story.WordHelp), 34)
		size, style := r.layout.em*5/6, r.layer.look.Box
		var rows []row
		for _, line := range help {
			left := cell(image.Rect(room.Min.X, 0, room.Max.X, 0), 0, 3, size)
			what := r.paragraph(left, r.word(line[0]), size, style)
			what.text.Bold = true
			how := r.paragraph(image.Rect(left.Max.X+size, 0, room.Max.X, 0), r.word(line[1]), size, style)
			rows = append(rows, row{max(what.area.Dy(), how.area.Dy()) + size, []part{what, how}})
		}
		s.list(room, rows)
		return s
	}})
}
