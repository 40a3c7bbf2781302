package reader

import (
	"image"
	"strings"
)

// Buttons returns where all that can be pressed lies in the window, by name.
func (r *Reader) Buttons() map[string]image.Rectangle {
	s, _ := r.refresh()
	areas := map[string]image.Rectangle{}
	add := func(n, y int) {
		for _, p := range s.row(n).parts {
			if name, _, _ := strings.Cut(p.name, "\n"); p.press != nil {
				areas[name] = p.area.Add(image.Pt(0, y))
			}
		}
	}
	add(fixedRow, 0)
	for n, y := range s.shown {
		add(n, y)
	}
	return areas
}

// Objects returns how many the layer has.
func (r *Reader) Objects() int { return r.layer.Len() }

// DropLayer makes the next frame that of a new layer.
func (r *Reader) DropLayer() { r.layer = nil }
