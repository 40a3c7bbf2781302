package reader

import (
	"image"
	"slices"
)

// screen is something that is open, with where the reader is in it.
type screen struct {
	kind  kind
	build func() sheet // as it is to look now
	sheet

	top    int // the first row that shows
	offset int // of its pixels, which lie above the view
	focus  spot
	isSeen bool
}

// kind tells apart the screens that have a key, or rules of their own.
type kind uint8

const (
	other kind = iota
	title
	history
	saving
	loading
)

// sheet is what a screen shows: some parts that stay, and a list of rows that scrolls. A row is made
// only once it is needed, since a history may have many thousands.
type sheet struct {
	heading string // as a screen reader says it
	fixed   []part
	view    image.Rectangle // of the list
	count   int
	makeRow func(n int) row
	rows    map[int]row
}

// row is some parts, whose areas count down from its top.
type row struct {
	height int
	parts  []part
}

// spot names a part of a sheet.
type spot struct{ row, part int }

const fixedRow = -1

var nowhere = spot{fixedRow, -1}

func (s *sheet) list(view image.Rectangle, rows []row) {
	s.view, s.count, s.makeRow = view, len(rows), func(n int) row { return rows[n] }
}

func (s *sheet) row(n int) row {
	if n == fixedRow {
		return row{parts: s.fixed}
	}
	made, known := s.rows[n]
	if !known && n < s.count {
		made = s.makeRow(n)
		s.rows[n] = made
	}
	return made
}

func (s *sheet) part(at spot) part {
	if parts := s.row(at.row).parts; at.part >= 0 && at.part < len(parts) {
		return parts[at.part]
	}
	return part{}
}

// rebuild makes the sheet anew, and keeps the reader's place in it.
func (s *screen) rebuild() {
	s.sheet = s.build()
	s.rows = map[int]row{}
	s.scroll(0)
	if !s.isSeen {
		s.isSeen = true
		s.reveal(s.focus.row)
	}
}

// shown yields the rows that are in the view, each with its top in the window.
func (s *screen) shown(yield func(n, y int) bool) {
	for n, y := s.top, s.view.Min.Y-s.offset; n < s.count && y < s.view.Max.Y; n++ {
		if !yield(n, y) {
			return
		}
		y += s.row(n).height
	}
}

// foot returns the last row in the view, and how far that reaches below it.
func (s *screen) foot() (last, below int) {
	below = -s.view.Dy()
	for n, y := range s.shown {
		last, below = n, y+s.row(n).height-s.view.Max.Y
	}
	return last, below
}

// scroll moves down the list by some pixels, as far as there are rows.
func (s *screen) scroll(by int) {
	s.top = max(min(s.top, s.count-1), 0)
	s.shift(by)
	if _, below := s.foot(); below < 0 {
		s.shift(below)
	}
}

func (s *screen) shift(by int) {
	for s.offset += by; s.offset < 0 && s.top > 0; s.offset += s.row(s.top).height {
		s.top--
	}
	for ; s.top < s.count-1 && s.offset >= s.row(s.top).height; s.top++ {
		s.offset -= s.row(s.top).height
	}
	s.offset = max(min(s.offset, s.row(s.top).height-1), 0)
}

// reveal scrolls no further than it takes to show a row.
func (s *screen) reveal(n int) {
	last, below := s.foot()
	switch {
	case n < 0 || n >= s.count || n > s.top && (n < last || n == last && below <= 0):
	case n <= s.top:
		s.top, s.offset = n, 0
		s.scroll(0)
	default:
		s.top, s.offset = n, 0
		s.scroll(min(s.row(n).height-s.view.Dy(), 0))
	}
}

// scrolls reports whether the list is longer than its view.
func (s *screen) scrolls() bool {
	last, below := s.foot()
	return s.count > 0 && (s.top > 0 || s.offset > 0 || last < s.count-1 || below > 0)
}

// spotAt returns the part that a pointer would press.
func (s *screen) spotAt(at image.Point) spot {
	find := func(n int, at image.Point) spot {
		for i, p := range slices.Backward(s.row(n).parts) {
			if p.press != nil && at.In(p.area) {
				return spot{n, i}
			}
		}
		return nowhere
	}
	for n, y := range s.shown {
		if found := find(n, at.Sub(image.Pt(0, y))); found != nowhere && at.In(s.view) {
			return found
		}
	}
	return find(fixedRow, at)
}

// focusOn lights the part of a row that is nearest to the lit one, and reports whether it has any.
func (s *screen) focusOn(n int) bool {
	from, best := s.part(s.focus).area.Min.X, nowhere
	distance := func(p part) int { return max(p.area.Min.X-from, from-p.area.Min.X) }
	for i, p := range s.row(n).parts {
		if p.takesFocus && (best == nowhere || distance(p) < distance(s.part(best))) {
			best = spot{n, i}
		}
	}
	if best != nowhere {
		s.focus = best
		s.reveal(n)
	}
	return best != nowhere
}

// moveDown moves the focus by some rows, or up if they are negative.
func (s *screen) moveDown(rows int) {
	from, step := s.focus.row, min(max(rows, -1), 1)
	if last, _ := s.foot(); from < s.top || from > last { // it was scrolled away from, or is on a fixed part
		from = s.top - 1
		if step < 0 {
			from = last + 1
		}
	}
	for n := min(max(from+rows, 0), s.count-1); n >= 0 && n < s.count; n += step {
		if s.focusOn(n) {
			return
		}
	}
	s.scroll(step * s.view.Dy())
}

// moveRight changes the lit value by a step, or else moves the focus within its row.
func (s *screen) moveRight(step int) {
	if change := s.part(s.focus).change; change != nil {
		change(step)
		return
	}
	for at := s.focus; at.part >= 0 && at.part < len(s.row(at.row).parts); {
		if at.part += step; s.part(at).takesFocus {
			s.focus = at
			return
		}
	}
}

// track returns where the scroll bar lies, which is beside the view.
func (s *screen) track(l layout) image.Rectangle {
	if !s.scrolls() {
		return image.Rectangle{}
	}
	return image.Rect(s.view.Max.X, s.view.Min.Y, s.view.Max.X+l.em*2/3, s.view.Max.Y)
}

// thumb returns the part of the track that stands for the rows on show.
func (s *screen) thumb(l layout) image.Rectangle {
	const steps = 64 // to a row
	track := s.track(l)
	last, below := s.foot()
	inSteps := func(pixels, n int) int { return pixels * steps / max(s.row(n).height, 1) }
	before, after := s.top*steps+inSteps(s.offset, s.top), (s.count-1-last)*steps+inSteps(below, last)
	height := max(track.Dy()*(s.count*steps-before-after)/(s.count*steps), l.em)
	track.Min.Y += (track.Dy() - height) * before / max(before+after, 1)
	track.Max.Y = track.Min.Y + height
	return track
}

// scrollTo follows a pointer on the scroll bar.
func (s *screen) scrollTo(l layout, y int) {
	last, _ := s.foot()
	thumb := s.thumb(l).Dy()
	travel := max(s.view.Dy()-thumb, 1)
	s.top, s.offset = (s.count-(last-s.top))*(y-s.view.Min.Y-thumb/2)/travel, 0
	s.scroll(0)
}
