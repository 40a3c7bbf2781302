package place

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

// Picker finds objects by where they are on the canvas, or beyond its edges. It
// goes by their components as they are, and not by the last frame.
type Picker struct {
	found []Stacked // of each search under way, the innermost last
}

// Showing yields the objects that show a texel at a pixel, from the front.
func (p *Picker) Showing(w *world.Core, at image.Point, yield func(components.Handle) bool) {
	p.search(w, pixelAt(at), true, yield)
}

// Overlapping yields the objects that cover any of some pixels, from the front.
func (p *Picker) Overlapping(w *world.Core, pixels image.Rectangle, yield func(components.Handle) bool) {
	p.search(w, pixels, false, yield)
}

// search lists the objects that are near, and tests each when its turn comes, so
// that yield may change the world. With showing, clear texels do not count.
func (p *Picker) search(w *world.Core, pixels image.Rectangle, showing bool, yield func(components.Handle) bool) {
	first := len(p.found)
	defer func() { p.found = p.found[:first] }()
	v := SceneOf(w)
	p.found = v.appendNear(p.found, pixels)
	slices.SortFunc(p.found[first:], Stacked.Compare)
	for _, near := range slices.Backward(p.found[first:]) {
		h := near.Handle
		s, _ := v.SpriteOf(h)
		hit := false
		v.EachPiece(&s, pixels, func(piece Sprite) bool {
			hit = piece.covers(pixels) && (!showing || v.shows(&piece, pixels.Min))
			return !hit
		})
		if hit && !w.Erasing(h) && !w.Hidden.Contains(h) && !w.ShowsTransition(h) && !yield(h) {
			return
		}
	}
}

// appendNear appends the objects whose bounds may overlap some pixels.
func (v *Scene) appendNear(near []Stacked, pixels image.Rectangle) []Stacked {
	pixels = pixels.Intersect(AllPixels)
	sought, sight := centresOf(pixels.Inset(-1)), v.Camera.sightOf(pixels)
	var c Columns
	var shown Picture
	var s Sprite
	var last Family
	for _, b := range v.world.Batches() {
		v.Read(b, &c)
		plain := c.Parents == nil && !c.IsComposite() && c.OnlyShifts()
		for i := range c.Surfaces {
			if plain { // most are ruled out before they are placed
				if !c.RepeatsPicture(i) {
					v.FindPicture(&shown, &c, i)
				}
				within := &sought
				if v.Camera.Moves(&c, i) {
					within = &sight
				}
				if own, shifted := c.OwnArea(i, &shown); shifted && within.Misses(own) {
					continue
				}
			}
			v.FindSprite(&s, &c, i, &last)
			if !sought.Misses(s.Area()) {
				near = append(near, Stacked{c.Handles[i], v.OrderOf(&c, i, &last)})
			}
		}
	}
	return near
}

// Area returns the upright area around the sprite.
func (s *Sprite) Area() Area {
	if s.tiles != nil && !s.Empty() {
		return s.At.around(s.mapArea())
	}
	w, h := s.size()
	return s.At.around(Area{X1: w, Y1: h})
}

// Bounds returns the pixels around it, within its clip.
func (s *Sprite) Bounds() image.Rectangle { return s.Area().pixels().Intersect(s.Clip) }

// covers reports whether a piece lies over any of some pixels. A turned one must
// also meet them as seen along its own sides.
func (s *Sprite) covers(pixels image.Rectangle) bool {
	pixels = pixels.Intersect(s.Bounds())
	if pixels.Empty() {
		return false
	}
	back := s.At.inverse()
	a := back.around(centresOf(pixels))
	return a.X1 >= 0 && a.Y1 >= 0 && a.X0 <= float64(s.W) && a.Y0 <= float64(s.H)
}

// shows reports whether the nearest texel of a piece is not clear, at a pixel that it covers.
func (v *Scene) shows(s *Sprite, at image.Point) bool {
	if s.Color.ARGB.Alpha() == 0 || s.Source == raster.White {
		return s.Color.ARGB.Alpha() > 0
	}
	back := s.At.inverse()
	a := back.around(centresOf(pixelAt(at)))
	x := int(s.X) + min(max(toInt(a.X0), 0), int(s.W)-1)
	y := int(s.Y) + min(max(toInt(a.Y0), 0), int(s.H)-1)
	if s.Label != 0 {
		return v.labelShows(s, at, image.Pt(x, y))
	}
	m := v.world.Surfaces.Read(components.Slot(s.Source))
	return m.Pix[4*(y*m.W+x)+3] > 0
}
