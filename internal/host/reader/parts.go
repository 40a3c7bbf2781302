package reader

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/service/widget"
)

// part is a ground, a picture or a text, or all of them, which may be something to press.
type part struct {
	area    image.Rectangle
	style   story.Style // its size is not used
	isRound bool
	picture components.Slot // 0 for none
	text    components.Text
	textAt  image.Point // within the area
	appears bool        // as the story's text does

	name       string // as a screen reader says it
	press      func()
	change     func(step int) // by Left and Right
	takesFocus bool
	isOn       bool // it is lit without the focus
}

// plain returns a ground of one colour.
func plain(area image.Rectangle, c components.ARGB) part {
	return part{area: area, style: story.Style{Ground: c}}
}

// paragraph returns a text from the top left corner of an area, whose foot it moves to the text's.
func (r *Reader) paragraph(area image.Rectangle, words string, size int, style story.Style) part {
	const mostLines = 1 << 12 // far more than a page of a story has
	t := r.layer.textOf(style, words, size, area.Dx())
	cut := r.layer.cut(t, mostLines)
	t.String, area.Max.Y = cut.Head, area.Min.Y+widget.Height(t, cut.Lines)
	return part{area: area, style: story.Style{Ink: style.Ink}, text: t, name: markup.Plain(words)}
}

// label returns a text in the middle of an area, made smaller if it would not fit.
func (r *Reader) label(area image.Rectangle, words string, size int, style story.Style) part {
	side := min(size/3, area.Dx()/12)
	t := r.layer.textOf(style, words, size, area.Dx()-2*side)
	t.Align = components.AlignCenter
	// One line that is a little smaller reads better than two.
	cut := widget.Shrink(&t, 0, t.Size*3/4, r.layer.cut)
	if cut.Rest != "" {
		t.String = words
		cut = widget.Shrink(&t, area.Dy(), widget.SmallestText, r.layer.cut)
	}
	t.Pitch = t.Size * 6 / 5
	at := image.Pt(side, (area.Dy()-widget.Height(t, cut.Lines))/2)
	return part{area: area, style: story.Style{Ink: style.Ink}, text: t, textAt: at, name: markup.Plain(words)}
}

// button returns something to press, which is dim if there is nothing to do.
func (r *Reader) button(area image.Rectangle, words string, size int, press func()) part {
	style := r.layer.look.Button
	if press == nil {
		style.Ink = mixed(style.Ink, style.Ground.RGB())
	}
	p := r.label(area, words, size, style)
	p.style, p.isRound, p.press, p.takesFocus = style, true, press, press != nil
	return p
}

// command is a word, and what choosing it does.
type command struct {
	word  story.Word
	press func()
}

// rowOf returns a row of buttons across a column.
func (r *Reader) rowOf(column image.Rectangle, commands ...command) row {
	l := r.layout
	across := image.Rect(column.Min.X, 0, column.Max.X, l.buttonHeight())
	made := row{height: across.Dy() + l.gap()}
	for n, c := range commands {
		made.parts = append(made.parts, r.button(cell(across, n, len(commands), l.gap()), r.word(c.word), l.em*5/6, c.press))
	}
	return made
}

// stack lists some rows in the middle of an area, or in all of it if they scroll.
func (s *sheet) stack(area image.Rectangle, rows []row) {
	height := 0
	for _, made := range rows {
		height += made.height
	}
	area.Min.Y += max(area.Dy()-height, 0) / 2
	s.list(area, rows)
}

// plate returns a speaker's name as the story shows it, from the top left corner of an area.
func (r *Reader) plate(area image.Rectangle, who story.Speaker, size int) part {
	style := r.layer.look.For(who).Plate
	width := r.layer.cut(r.layer.textOf(style, who.Name, size, area.Dx()), 1).Width + 2*size
	area.Max = area.Min.Add(image.Pt(min(width, area.Dx()), size*8/5))
	p := r.label(area, who.Name, size, style)
	p.style, p.isRound = style, true
	return p
}

// mixed returns the colour halfway between two.
func mixed(a, b components.RGB) components.RGB { return (a&0xfefefe + b&0xfefefe) / 2 }
