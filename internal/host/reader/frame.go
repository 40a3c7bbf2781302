package reader

import (
	"cmp"
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/service/widget"
)

// Frame is what lies over a story's frame. It is zero without a story.
type Frame struct {
	Pixels  *image.RGBA     // of the window's size, premultiplied, and overwritten by the next frame
	Covers  image.Rectangle // all other pixels are clear
	Changed image.Rectangle // since the frame that was taken before
}

// staleness says how much of the front screen is out of date.
type staleness uint8

const (
	drawn staleness = iota
	undrawn
	unbuilt
)

func (r *Reader) redraw() { r.stale = max(r.stale, undrawn) }

// moment is all of the story that a sheet may show.
type moment struct {
	look       story.Look
	telling    story.Telling
	page       int
	options    int32
	lit        int
	typed      string
	isAsking   bool
	skip, auto bool
}

func (r *Reader) now() moment {
	s, d := r.script().Story, r.script().Dialogue
	m := moment{look: s.Look(), options: s.State().Options(), auto: d.Auto()}
	m.skip = d.Skip() && m.options == 0
	if r.layout.isPhone {
		m.telling, m.page, m.lit = s.Telling(), d.Pages(), s.Lit()
		m.typed, m.isAsking = s.Asking()
	}
	return m
}

// refresh brings the front screen's sheet up to date, and returns that screen.
func (r *Reader) refresh() (*screen, error) {
	r.SetWindow(r.window)
	if under := r.run().Inner(); r.layer == nil || !r.layer.suits(under, r.layout) {
		made, err := newLayer(under, r.run().Source(), r.layout)
		if err != nil {
			return nil, err
		}
		r.layer, r.stale = made, unbuilt
	}
	before := r.seen
	r.seen = r.now()
	if before != r.seen {
		r.redraw()
	}
	// More of the text appearing changes no part.
	if before.telling.Shown = r.seen.telling.Shown; before != r.seen || r.stale == unbuilt {
		if r.isAtTitle() {
			r.layer.wear(r.script().OpeningLook())
		} else {
			r.layer.wear(r.script().Look())
		}
		r.front().rebuild()
		r.followStory(before)
		r.stale = undrawn
	}
	return r.front(), nil
}

// TakeFrame draws what has changed. A frame that lacks a part comes with an error, the first time.
func (r *Reader) TakeFrame() (Frame, error) {
	if !r.hasStory() {
		return Frame{}, nil
	}
	s, err := r.refresh()
	if err != nil {
		return Frame{}, err
	}
	if r.stale != drawn {
		err, r.stale = r.draw(s), drawn
	}
	canvas := r.layer.core.Canvas()
	return Frame{Pixels: &canvas.Frame, Covers: r.layer.covers, Changed: canvas.TakeChanged()}, err
}

// The objects, from the back. A part keeps its handles as it scrolls, and so its painted text.
const (
	perPart                      = 4
	perRow                       = 16 * perPart
	firstFixed components.Handle = 1
	listView   components.Handle = 1 << 12 // clips the rows
	firstRow                     = listView + 1
	inFront    components.Handle = 1 << 29
)

// draw sets all objects of a screen. Those that come out as they were cost no pixels.
func (r *Reader) draw(s *screen) error {
	l := r.layer
	l.covers = image.Rectangle{}
	clear(l.put)
	putRow := func(first, parent components.Handle, n, y int) {
		for i, p := range s.row(n).parts {
			if p.area = p.area.Add(image.Pt(0, y)); p.isOn || s.focus == (spot{n, i}) && p.press != nil {
				p.style = r.lit(p.style)
			}
			r.putPart(first+components.Handle(i*perPart), parent, p)
		}
	}
	putRow(firstFixed, widget.NoParent, fixedRow, 0)
	l.Clip.Set(listView, widget.ClipTo(image.Rect(0, s.view.Min.Y, r.layout.window.Max.X, s.view.Max.Y)))
	l.put[listView] = true
	for n, y := range s.shown {
		putRow(firstRow+components.Handle(n*perRow), listView, n, y)
	}
	if s.scrolls() {
		r.putPart(inFront, widget.NoParent, plain(s.thumb(r.layout).Inset(r.layout.em/5), l.look.Box.Ink.WithAlpha(160)))
	}
	if r.notice.word != "" {
		r.putPart(inFront+perPart, widget.NoParent, r.plate(r.layout.canvas.Inset(r.layout.em*2), story.Speaker{Name: r.word(r.notice.word)}, r.layout.small))
	}
	for _, h := range slices.Collect(l.All()) {
		if !l.put[h] {
			l.Erase(h)
		}
	}
	l.covers = l.covers.Intersect(r.layout.window)
	err := cmp.Or(l.err, l.schedule.Tick(l.World))
	l.err = nil
	return err
}

// lit returns the style of a part that has the focus. One with no ground gets a faint one.
func (r *Reader) lit(style story.Style) story.Style {
	if style.Ground == 0 && style.Picture.Name == "" {
		style.Ground = r.layer.look.Lit.Ground.RGB().WithAlpha(48)
		return style
	}
	return r.layer.look.Lit
}

func (r *Reader) putPart(h, parent components.Handle, p part) {
	l := r.layer
	if p.area.Empty() {
		return
	}
	l.covers = l.covers.Union(p.area)
	switch shown := cmp.Or(p.picture, l.picture(p.style.Picture)); {
	case shown != 0:
		l.putPanel(h+1, parent, shown, 0, p.area, components.White)
		l.Sampling.Set(h+1, components.SamplingAveraged)
	case p.style.Ground == 0:
	case p.isRound && min(p.area.Dx(), p.area.Dy()) > 2*l.radius:
		l.putPanel(h, parent, roundGround, l.radius, p.area, p.style.Ground)
	default:
		l.putPanel(h, parent, squareGround, 0, p.area, p.style.Ground)
	}
	if p.text.String == "" {
		return
	}
	p.text.Color = p.style.Ink.WithAlpha(255)
	at, whole, line := p.area.Min.Add(p.textAt), h+2, h+3
	label, err := widget.PutText(l.World, whole, parent, p.text, at)
	if l.check(err); err != nil {
		return
	}
	corner := at.Sub(label.Origin())
	l.put[whole], l.covers = true, l.covers.Union(image.Rectangle{Max: label.Size()}.Add(corner))
	l.Clip.Remove(whole)
	if t := r.seen.telling; p.appears && t.Shown < t.Steps {
		_, err = widget.PutText(l.World, line, parent, p.text, at)
		l.check(err)
		l.put[line] = true
		widget.Reveal(l.World, whole, line, label, corner, t.Shown*label.Steps()/t.Steps)
	}
}

func (l *layer) putPanel(h, parent components.Handle, slot components.Slot, border int, area image.Rectangle, c components.ARGB) {
	widget.PutPanel(l.World, h, parent, slot, int32(border), area)
	l.Color.Set(h, components.Color{ARGB: c})
	l.put[h] = true
}
