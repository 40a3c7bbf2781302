package reader

import (
	"image"

	"example.com/maid/components"
)

// grip is a press of the left button or a finger. It acts when it ends, unless it has become a drag.
type grip struct {
	kind gripKind
	spot spot
	y    int // to which the list has followed it
}

type gripKind uint8

const (
	loose gripKind = iota
	pressing
	dragging
	onTheBar
)

// grasp reports whether the pointer has gone down on something of the reader's.
func (r *Reader) grasp(s *screen) bool {
	h := &r.hands
	g := grip{pressing, s.spotAt(h.pointer), h.pointer.Y}
	switch {
	case h.pointer.In(s.track(r.layout)):
		g.kind = onTheBar
	case h.speed != 0: // it only stops the list
		g.kind = dragging
	case g.spot == nowhere && !r.IsOpen() && !h.pointer.In(s.view) && !r.showsOptions():
		return false
	}
	h.grip, h.speed = g, 0
	r.point(s)
	return true
}

// point follows the pointer's move.
func (r *Reader) point(s *screen) {
	h := &r.hands
	by := h.grip.y - h.pointer.Y
	if h.grip.kind == pressing && max(by, -by) > r.layout.em/2 && s.scrolls() {
		h.grip.kind = dragging
	}
	switch under := s.spotAt(h.pointer); {
	case h.grip.kind == onTheBar:
		s.scrollTo(r.layout, h.pointer.Y)
	case h.grip.kind == dragging:
		s.scroll(by)
		h.grip.y, h.speed = h.pointer.Y, by
	case under == s.focus || under == nowhere && r.IsOpen():
		return
	default:
		s.focus = under
	}
	r.redraw()
}

func (r *Reader) release(s *screen) {
	g := r.hands.grip
	r.hands.grip = grip{}
	switch {
	case g.kind != pressing || g.spot != s.spotAt(r.hands.pointer):
	case g.spot != nowhere:
		r.use(s.part(g.spot))
	case !r.IsOpen() && !r.showsOptions():
		r.click(r.Pointer())
	}
	if r.window.IsTouched && s == &r.own { // a finger does not stay where it was
		s.focus = nowhere
		r.redraw()
	}
}

// click gives the story one, at a point of the canvas.
func (r *Reader) click(at image.Point) {
	r.hands.onCanvas = at
	r.pass(components.Click(int32(at.X), int32(at.Y))...)
}

// glide lets a list that was flicked run on for a little.
func (r *Reader) glide() {
	h := &r.hands
	if h.speed == 0 {
		return
	}
	if h.grip.kind != loose {
		h.speed = h.speed * 2 / 3 // the finger is resting
		return
	}
	r.front().scroll(h.speed)
	h.speed = h.speed * 15 / 16
	r.redraw()
}
