package reader

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
)

func (r *Reader) backToTitle() {
	if r.player.Restart() {
		clear(r.saved.slots)
		r.showTitle()
	}
}

func (r *Reader) showTitle() {
	latest, hasSave := r.latestSlot()
	commands := []command{
		{story.WordStart, r.closeAll}, {word: story.WordContinue},
		{story.WordLoad, func() { r.showSlots(loading) }}, {story.WordSettings, r.showSettings},
	}
	s := &screen{kind: title, focus: spot{row: 1}} // below the name
	if hasSave {
		commands[1].press, s.focus.row = func() { r.load(latest) }, 2
	}
	s.build = func() sheet {
		if r.window.IsPage {
			return r.buildTitle(commands)
		}
		return r.buildTitle(append(commands, command{story.WordQuit, r.player.Quit}))
	}
	r.open, r.isHiding = []*screen{s}, false
	r.changeScreen()
}

// buildTitle has the cover where the canvas lies. The name and the buttons are below it on a phone,
// and else on a band across its left side.
func (r *Reader) buildTitle(commands []command) sheet {
	l, entry := r.layout, r.run().Source().Entry()
	s := sheet{heading: r.run().Source().Title()}
	s.fixed = []part{plain(l.window, 0xff000000), plain(l.canvas, r.layer.ground(255))}
	band := l.canvas
	if cover := r.layer.picture(entry.Asset(entry.Title.Cover)); cover != 0 {
		s.fixed = append(s.fixed, part{area: runner.Fitted(r.layer.core.Surfaces.Size(cover), l.canvas), picture: cover})
		band.Max.X = band.Min.X + min(14*l.em, band.Dx())
	}
	alpha := uint8(190)
	if l.isUpright {
		band, alpha = image.Rect(0, l.canvas.Max.Y, l.window.Max.X, l.window.Max.Y), 255
	}
	room := l.column(band, 14).Inset(l.em / 2)
	name := r.paragraph(image.Rect(room.Min.X, 0, room.Max.X, 0), s.heading, l.em*3/2, r.layer.look.Box)
	name.text.Align = components.AlignCenter
	s.fixed = append(s.fixed, plain(band, r.layer.ground(alpha)))
	s.stack(room, append([]row{{name.area.Dy() + l.em*3/2, []part{name}}}, r.rowsOf(room, commands)...))
	return s
}
