package reader

import (
	"image"
	"strconv"
	"strings"
	"time"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
)

// Page 0 has the quick and the automatic slots. The others have those from 1 up.
const (
	slotsOnAPage = 9
	slotPages    = 12
)

func slotOn(page, n int) runner.SaveSlot {
	if page == 0 {
		return runner.QuickSlot - runner.SaveSlot(n)
	}
	return runner.SaveSlot((page-1)*slotsOnAPage + n + 1)
}

// latestSlot returns the one that was filled last.
func (r *Reader) latestSlot() (latest runner.SaveSlot, found bool) {
	var last time.Time
	for n := range slotPages * slotsOnAPage {
		slot := slotOn(n/slotsOnAPage, n%slotsOnAPage)
		if at := r.run().SavedAt(slot); at.After(last) {
			latest, last = slot, at
		}
	}
	return latest, !last.IsZero()
}

// slotPage is the page of slots that is open.
type slotPage struct {
	use      kind
	number   int
	previews [slotsOnAPage]runner.Preview
}

func (r *Reader) turnTo(p *slotPage, number int) {
	p.number, r.stale = (number+slotPages)%slotPages, unbuilt
	r.saved.slotPage = p.number - 1
	for n := range p.previews {
		p.previews[n] = r.run().Preview(slotOn(p.number, n))
	}
}

func (r *Reader) showSlots(use kind) {
	p := &slotPage{use: use}
	r.turnTo(p, r.saved.slotPage+1)
	if p.number == 0 && use == saving {
		r.turnTo(p, 1)
	}
	r.show(&screen{kind: use, focus: spot{row: 1}, build: func() sheet { return r.buildSlots(p) }})
}

func (r *Reader) buildSlots(p *slotPage) sheet {
	l, heading := r.layout, story.WordLoad
	if p.use == saving {
		heading = story.WordSave
	}
	s, room := r.page(r.word(heading), 44)
	name := strings.ReplaceAll(r.word(story.WordPage), "{n}", strconv.Itoa(p.number))
	if p.number == 0 {
		name = r.word(story.WordFirstPage)
	}
	across := image.Rect(room.Min.X, 0, room.Max.X, max(l.em*4/3, l.finger))
	pager := r.stepper(l.column(across, 20), name, name, func(step int) { r.turnTo(p, p.number+step) })
	rows := []row{{across.Dy() + 2*l.gap(), pager}}

	columns := 3
	if room.Dx() < 36*l.small {
		columns = 1
	}
	height := max((room.Dy()-rows[0].height)*columns/slotsOnAPage, 6*l.small)
	across.Max.Y = height - l.gap()
	for n := range slotsOnAPage {
		if n%columns == 0 {
			rows = append(rows, row{height: height})
		}
		last := &rows[len(rows)-1]
		last.parts = append(last.parts, r.card(cell(across, n%columns, columns, l.gap()), p, n)...)
	}
	s.list(room, rows)
	return s
}

// card shows a slot: its picture, and beside that its name, its date and its line.
func (r *Reader) card(area image.Rectangle, p *slotPage, n int) []part {
	slot, preview, size := slotOn(p.number, n), p.previews[n], r.layout.small*7/8
	name, date := strconv.Itoa(int(slot)), r.word(story.WordEmpty)
	if slot == runner.QuickSlot {
		name = r.word(story.WordQuick)
	} else if slot < 0 {
		name = r.word(story.WordAutomatic)
	}
	if !preview.SavedAt.IsZero() {
		date = preview.SavedAt.Format("2006-01-02 15:04")
	}
	ground := r.button(area, "", size, func() { r.useSlot(p.use, slot) })
	ground.name = name + ", " + date + ". " + preview.Line
	parts := []part{ground}

	inner := area.Inset(size / 2)
	words := inner
	if preview.Picture != nil && !inner.Empty() {
		inner.Max.X = inner.Min.X + inner.Dx()*2/5
		words.Min.X = inner.Max.X + size/2
		shown := runner.Fitted(preview.Picture.Bounds().Size(), inner)
		parts = append(parts, part{area: shown, picture: r.layer.preview(n, preview.Picture)})
	}
	t := r.layer.textOf(ground.style, name+"\n"+date+"\n"+preview.Line, size, words.Dx())
	t.String = r.layer.cut(t, words.Dy()/int(t.Pitch)).Head
	parts[0].text, parts[0].textAt = t, words.Min.Sub(area.Min)
	return parts
}

func (r *Reader) useSlot(use kind, slot runner.SaveSlot) {
	switch isEmpty := r.run().SavedAt(slot).IsZero(); {
	case use == loading && !isEmpty:
		r.load(slot)
	case use == loading || slot <= runner.LeavingSlot:
	case isEmpty:
		r.save(slot)
	default:
		r.confirm(story.WordReplace, func() { r.save(slot) })
	}
}

func (r *Reader) save(slot runner.SaveSlot) {
	if r.player.Save(slot) {
		r.closeAll()
		r.announce(story.WordSaved)
	}
}

func (r *Reader) load(slot runner.SaveSlot) {
	if r.player.Load(slot) {
		clear(r.saved.slots)
		r.closeAll()
		r.announce(story.WordLoaded)
	}
}

func (r *Reader) quickSave() { r.save(runner.QuickSlot) }

func (r *Reader) quickLoad() {
	if !r.run().SavedAt(runner.QuickSlot).IsZero() {
		r.confirm(story.WordLoadQuick, func() { r.load(runner.QuickSlot) })
	}
}
