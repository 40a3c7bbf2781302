package playback

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
)

const (
	white, grey, gold text.RGB = 0xffffff, 0xaab0c4, 0xe9b866
	slotColumns                = 3
)

var (
	barColor    = color.NRGBA{R: 20, G: 26, B: 46, A: 170}
	screenColor = color.NRGBA{R: 14, G: 18, B: 34, A: 246}
	slotColor   = color.NRGBA{R: 36, G: 46, B: 78, A: 255}
	litColor    = color.NRGBA{R: 0xe9, G: 0xb8, B: 0x66, A: 255}
)

// size is that of the story's usual text, by which all else is measured.
func (r *reader) size() int { return story.TextSize(r.canvas) }

// barAreas returns where the buttons lie, in the top right corner.
func (r *reader) barAreas() (areas []image.Rectangle) {
	size, buttons := image.Pt(r.size()*5/2, r.size()), r.buttons()
	for i := range buttons {
		areas = append(areas, image.Rectangle{Max: size}.Add(image.Pt(r.canvas.X-(len(buttons)-i)*size.X, 0)))
	}
	return areas
}

// page returns the part of a screen below its title.
func (r *reader) page() image.Rectangle {
	s := r.size()
	side := max(s, (r.canvas.X-44*s)/2)
	return image.Rect(side, 2*s+s/2, r.canvas.X-side, r.canvas.Y-s)
}

func (r *reader) slotArea(slot runner.SaveSlot) image.Rectangle {
	page, n := r.page(), int(slot-1)
	cell := image.Pt(page.Dx()/slotColumns, page.Dy()/(slotCount/slotColumns))
	corner := page.Min.Add(image.Pt(n%slotColumns*cell.X, n/slotColumns*cell.Y))
	return image.Rectangle{Max: cell}.Add(corner).Inset(r.size() / 4)
}

// slotAt returns the slot that is on show at a point, or 0.
func (r *reader) slotAt(at image.Point) runner.SaveSlot {
	for slot := runner.SaveSlot(1); slot <= slotCount && (r.screen == saving || r.screen == loading); slot++ {
		if at.In(r.slotArea(slot)) {
			return slot
		}
	}
	return 0
}

// Picture returns what lies over the frame, in the canvas's own coordinates, or nil without a story.
// It is the same one for as long as nothing in it changes.
func (r *reader) Picture() *image.NRGBA {
	if !r.hasStory() {
		return nil
	}
	script := r.run.Runner().Script()
	r.canvas = r.run.Runner().Config().Size
	r.skip = script.Dialogue.Skip() && script.Story.State().Options() == 0
	r.auto = script.Dialogue.Auto()
	if r.picture != nil && r.view == r.painted {
		return r.picture
	}
	bounds := image.Rectangle{Max: r.canvas}
	areas := r.barAreas()
	if r.screen == inStory {
		bounds = bounds.Intersect(areas[0].Union(areas[len(areas)-1]))
	}
	p := painter{NRGBA: image.NewNRGBA(bounds)}
	p.typesetter = r.run.Runner().Inner().Host.Typesetter()
	switch r.screen {
	case inHistory:
		r.paintScreen(p, "History")
		r.paintHistory(p)
	case saving:
		r.paintScreen(p, "Save")
		r.paintSlots(p)
	case loading:
		r.paintScreen(p, "Load")
		r.paintSlots(p)
	}
	r.paintBar(p)
	r.picture = p.NRGBA
	r.painted = r.view
	return r.picture
}

type painter struct {
	*image.NRGBA
	typesetter *text.Typesetter
	font       string
}

func (p painter) fill(area image.Rectangle, c color.Color) {
	draw.Draw(p.NRGBA, area, image.NewUniform(c), image.Point{}, draw.Src)
}

func (p painter) block(s string, size, width int, align text.Align) ([]text.Cluster, image.Point) {
	size = max(size, 1)
	box := text.Box{Width: width, Pitch: size * 7 / 5, Align: align}
	return p.typesetter.Block(s, text.Face{Font: p.font, Size: size}, box)
}

func (p painter) paint(clusters []text.Cluster, at image.Point, c text.RGB) {
	for i := range clusters {
		clusters[i].At = clusters[i].At.Add(at)
	}
	p.typesetter.Paint(p.NRGBA, text.Pen{Color: c}, clusters...)
}

// label paints some text in the middle of an area.
func (p painter) label(s string, size int, area image.Rectangle, c text.RGB) {
	clusters, taken := p.block(s, size, area.Dx(), text.AlignCenter)
	p.paint(clusters, area.Min.Add(image.Pt(0, (area.Dy()-taken.Y)/2)), c)
}

func (r *reader) paintBar(p painter) {
	for i, area := range r.barAreas() {
		b, ink := r.buttons()[i], white
		if i+1 == r.pointed || b.key == story.SkipKey && r.skip || b.key == story.AutoKey && r.auto {
			ink = gold
		}
		p.fill(area, barColor)
		p.label(b.label, r.size()*3/5, area, ink)
	}
}

func (r *reader) paintScreen(p painter, title string) {
	p.fill(p.Rect, screenColor)
	p.label(title, r.size(), image.Rect(0, 0, r.canvas.X, r.page().Min.Y), gold)
}

// paintHistory paints from the foot of the page upward.
func (r *reader) paintHistory(p painter) {
	page, size := r.page(), r.size()*5/6
	p.NRGBA, _ = p.SubImage(image.Rect(0, page.Min.Y, r.canvas.X, r.canvas.Y)).(*image.NRGBA)
	y := page.Max.Y
	for i, passage := range slices.Backward(r.passages[:len(r.passages)-r.scrolled]) {
		if y <= page.Min.Y {
			return
		}
		ink := white
		if passage.Accent {
			ink = gold
		}
		clusters, taken := p.block(passage.Text, size, page.Dx(), text.AlignStart)
		y -= taken.Y
		p.paint(clusters, image.Pt(page.Min.X, y), ink)
		if i > 0 && r.passages[i-1].IsName {
			y -= size * 2 / 5
		} else {
			y -= size
		}
	}
}

func (r *reader) paintSlots(p painter) {
	for i, preview := range r.previews {
		slot := runner.SaveSlot(i + 1)
		area := r.slotArea(slot)
		if slot == r.slot {
			p.fill(area.Inset(-max(r.size()/10, 1)), litColor)
		}
		p.fill(area, slotColor)
		above, below := area, area
		above.Max.Y -= r.size()
		below.Min.Y = above.Max.Y
		if preview.picture != nil && !above.Empty() {
			from := preview.picture.Bounds()
			draw.BiLinear.Scale(p.NRGBA, runner.Fitted(from.Size(), above), preview.picture, from, draw.Src, nil)
		}
		caption, ink := fmt.Sprintf("%d   empty", slot), grey
		switch {
		case slot == r.slot && r.asking:
			caption, ink = "Again to replace it", gold
		case !preview.savedAt.IsZero():
			caption, ink = fmt.Sprintf("%d   %s", slot, preview.savedAt.Format("2006-01-02 15:04")), white
		}
		p.label(caption, r.size()*3/5, below, ink)
	}
}
