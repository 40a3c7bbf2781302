package systems

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/surface"
)

// paintedTexts is the resource that says what has been painted where.
type paintedTexts struct {
	Labels  map[components.Handle]label `stored:"labels"`
	Pages   []page                      `stored:"pages"`
	Lacking map[rune]bool               `stored:"lacking"` // the characters that were warned of
}

// StoredName names it in a snapshot.
func (*paintedTexts) StoredName() string { return "texts" }

// label is an object's text as it was last painted.
type label struct {
	Text    components.Text    `stored:"text"`
	Surface components.Surface `stored:"surface"`
	At      pageCell           `stored:"at"`
}

type pageCell struct {
	Page int `stored:"page"`
	Cell int `stored:"cell"`
}

// page is a surface that is cut into equal cells.
type page struct {
	CellSize image.Point `stored:"cellSize"`
	Taken    []bool      `stored:"taken"` // by cell
}

const (
	// margin keeps filtering from reaching a neighbour.
	margin = 1
	// A page is small, since all of it is looked over after each change.
	pageWidth, pageHeight = 512, 256
	leastSide             = 32
	maxPages              = raster.Slots - components.Slots
)

func slotOf(page int) components.Slot { return components.Slots + components.Slot(page) }

// cellSizeFor rounds up to powers of two, so that a text that changes tends to keep its page.
func cellSizeFor(size image.Point) image.Point {
	up := func(side int) int { return 1 << bits.Len(uint(max(side, leastSide)-1)) }
	return image.Pt(up(size.X), up(size.Y))
}

func (p *page) grid() (columns, rows int) {
	return max(pageWidth/p.CellSize.X, 1), max(pageHeight/p.CellSize.Y, 1)
}

func (p *page) cell(n int) image.Rectangle {
	columns, _ := p.grid()
	return image.Rectangle{Max: p.CellSize}.Add(image.Pt(n%columns*p.CellSize.X, n/columns*p.CellSize.Y))
}

// take finds a free cell of at least a size, on a new page if need be.
func (s *paintedTexts) take(surfaces *surface.Store, size image.Point) (pageCell, error) {
	cellSize := cellSizeFor(size)
	n := slices.IndexFunc(s.Pages, func(p page) bool {
		return p.CellSize == cellSize && slices.Contains(p.Taken, false)
	})
	if n < 0 {
		var err error
		if n, err = s.newPage(surfaces, cellSize); err != nil {
			return pageCell{}, err
		}
	}
	cell := slices.Index(s.Pages[n].Taken, false)
	s.Pages[n].Taken[cell] = true
	return pageCell{n, cell}, nil
}

// newPage takes the slot of an empty page, or else the next.
func (s *paintedTexts) newPage(surfaces *surface.Store, cellSize image.Point) (n int, err error) {
	n = slices.IndexFunc(s.Pages, func(p page) bool { return !slices.Contains(p.Taken, true) })
	if n < 0 {
		n = len(s.Pages)
	}
	if n == maxPages {
		return 0, fmt.Errorf("the world's texts would pass the limit of %d pages", maxPages)
	}
	p := page{CellSize: cellSize}
	columns, rows := p.grid()
	p.Taken = make([]bool, columns*rows)
	if err := surfaces.Create(slotOf(n), columns*cellSize.X, rows*cellSize.Y, surface.Texture); err != nil {
		return 0, err
	}
	s.Pages = slices.Replace(s.Pages, n, min(n+1, len(s.Pages)), p)
	return n, nil
}

func (s *paintedTexts) remember(h components.Handle, l label) {
	if s.Labels == nil {
		s.Labels = map[components.Handle]label{}
	}
	s.Labels[h] = l
}

func (s *paintedTexts) forget(h components.Handle) {
	if l, known := s.Labels[h]; known {
		s.Pages[l.At.Page].Taken[l.At.Cell] = false
		delete(s.Labels, h)
	}
}

// isNewlyLacking reports whether a character that no font has is yet to be warned of.
func (s *paintedTexts) isNewlyLacking(char rune) bool {
	if s.Lacking == nil {
		s.Lacking = map[rune]bool{}
	}
	known := s.Lacking[char]
	s.Lacking[char] = true
	return !known
}

// Check refuses a state that would make the system panic.
func (s *paintedTexts) Check() error {
	impossible := func(p page) bool { return surface.CheckSize(p.CellSize) != nil }
	if len(s.Pages) > maxPages || slices.ContainsFunc(s.Pages, impossible) {
		return errors.New("the pages of text are impossible")
	}
	for _, l := range s.Labels {
		if uint(l.At.Page) >= uint(len(s.Pages)) || uint(l.At.Cell) >= uint(len(s.Pages[l.At.Page].Taken)) {
			return errors.New("a text lies on no page")
		}
	}
	return nil
}
