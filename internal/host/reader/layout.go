package reader

import (
	"image"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/service/story"
)

const slotColumns = 3

// size is that of the story's usual text, by which all else is measured.
func (r *Reader) size() int { return story.TextSize(r.canvas) }

// smallSize is that of the text on buttons and under slots.
func (r *Reader) smallSize() int { return r.size() * 3 / 5 }

// covers returns the part of the canvas that the bar or the open screen takes.
func (r *Reader) covers() image.Rectangle {
	all := image.Rectangle{Max: r.canvas}
	if r.screen != inStory {
		return all
	}
	areas := r.barAreas()
	return all.Intersect(areas[0].Union(areas[len(areas)-1]))
}

// barAreas returns where the buttons lie, in the top right corner.
func (r *Reader) barAreas() (areas []image.Rectangle) {
	size, buttons := image.Pt(r.size()*5/2, r.size()), r.buttons()
	for i := range buttons {
		areas = append(areas, image.Rectangle{Max: size}.Add(image.Pt(r.canvas.X-(len(buttons)-i)*size.X, 0)))
	}
	return areas
}

// page returns the part of a screen below its title.
func (r *Reader) page() image.Rectangle {
	s := r.size()
	side := max(s, (r.canvas.X-44*s)/2)
	return image.Rect(side, 2*s+s/2, r.canvas.X-side, r.canvas.Y-s)
}

func (r *Reader) slotArea(slot runner.SaveSlot) image.Rectangle {
	page, n := r.page(), int(slot-1)
	cell := image.Pt(page.Dx()/slotColumns, page.Dy()/(slotCount/slotColumns))
	corner := page.Min.Add(image.Pt(n%slotColumns*cell.X, n/slotColumns*cell.Y))
	return image.Rectangle{Max: cell}.Add(corner).Inset(r.size() / 4)
}

// slotAt returns the slot that is on show at a point, or 0.
func (r *Reader) slotAt(at image.Point) runner.SaveSlot {
	for slot := runner.SaveSlot(1); slot <= slotCount && (r.screen == saving || r.screen == loading); slot++ {
		if at.In(r.slotArea(slot)) {
			return slot
		}
	}
	return 0
}
