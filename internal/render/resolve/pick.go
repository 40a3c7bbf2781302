package resolve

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
	world.Machinery
	world *world.World
	found []components.Handle // of each search under way, the innermost last
}

// PickerOf returns a world's picker.
func PickerOf(w *world.World) *Picker {
	if w.InParallel() {
		panic("ecs: objects cannot be looked for within Parallel")
	}
	p := world.Resource[Picker](w)
	p.world = w
	return p
}

// Bounds returns the pixels around an object, within its clip.
func (p *Picker) Bounds(h components.Handle) image.Rectangle {
	v := viewOf(p.world)
	s, _ := v.spriteOf(h, new(columns))
	return s.bounds()
}

// Unproject returns the point of the world that the camera puts at a pixel's corner.
func (p *Picker) Unproject(at image.Point) (x, y float64) {
	v := viewOf(p.world)
	back := v.camera.back()
	return back.point(float64(at.X), float64(at.Y))
}

// Showing yields the objects that show a texel at a pixel, from the front.
func (p *Picker) Showing(at image.Point, yield func(components.Handle) bool) {
	p.search(pixelAt(at), true, yield)
}

// Overlapping yields the objects that cover any of some pixels, from the front.
func (p *Picker) Overlapping(pixels image.Rectangle, yield func(components.Handle) bool) {
	p.search(pixels, false, yield)
}

// search lists the objects that are near, and tests each when its turn comes, so
// that yield may change the world. With showing, clear texels do not count.
func (p *Picker) search(pixels image.Rectangle, showing bool, yield func(components.Handle) bool) {
	first := len(p.found)
	defer func() { p.found = p.found[:first] }()
	v := viewOf(p.world)
	p.found = v.appendNear(p.found, pixels)
	slices.Sort(p.found[first:])

	for _, h := range slices.Backward(slices.Compact(p.found[first:])) {
		s, _ := v.spriteOf(h, new(columns))
		hit := false
		v.eachPiece(&s, pixels, func(piece sprite) bool {
			hit = piece.covers(pixels) && (!showing || v.shows(&piece, pixels.Min))
			return !hit
		})
		if hit && !yield(h) {
			return
		}
	}
}

// appendNear appends the objects whose bounds may overlap some pixels.
func (v *view) appendNear(near []components.Handle, pixels image.Rectangle) []components.Handle {
	const snapping = 1
	sought := centresOf(pixels.Intersect(allPixels).Inset(-snapping))
	var c columns
	var s sprite
	var last family
	for _, b := range v.world.Rows() {
		c.read(v.world, b)
		upright := c.isUpright() && !v.camera.turns()
		for i := range c.surfaces {
			if !upright || !v.findUpright(&s, &c, i) {
				v.findSprite(&s, &c, i, &last)
			}
			if !sought.misses(s.area()) {
				near = append(near, c.handles[i])
			}
		}
	}
	return near
}

// findUpright finds the picture and the unsnapped place of an object that has a corner.
func (v *view) findUpright(s *sprite, c *columns, i int) bool {
	v.findPicture(&s.picture, c, i)
	x, y, upright := c.corner(i, s.dx, s.dy)
	s.at, s.tiles, s.panel = Placement{X: x, Y: y, UX: 1, VY: 1}, nil, nil
	if v.camera.moves(c, i) {
		s.at.X, s.at.Y = v.camera.moveCorner(x, y)
		s.at.UX, s.at.VY = float64(v.camera.scale.X), float64(v.camera.scale.Y)
	}
	return upright
}

func (s *sprite) area() area {
	w, h := s.size()
	return s.at.around(area{x1: w, y1: h})
}

func (s *sprite) bounds() image.Rectangle { return s.area().pixels().Intersect(s.clip) }

// covers reports whether a piece lies over any of some pixels. A turned one must
// also meet them as seen along its own sides.
func (s *sprite) covers(pixels image.Rectangle) bool {
	pixels = pixels.Intersect(s.bounds())
	if pixels.Empty() {
		return false
	}
	back := s.at.inverse()
	a := back.around(centresOf(pixels))
	return a.x1 >= 0 && a.y1 >= 0 && a.x0 <= float64(s.W) && a.y0 <= float64(s.H)
}

// shows reports whether the nearest texel of a piece is not clear, at a pixel that it covers.
func (v *view) shows(s *sprite, at image.Point) bool {
	if s.color.ARGB.Alpha() == 0 || s.source == raster.White {
		return s.color.ARGB.Alpha() > 0
	}
	back := s.at.inverse()
	a := back.around(centresOf(pixelAt(at)))
	x := int(s.X) + min(max(toInt(a.x0), 0), int(s.W)-1)
	y := int(s.Y) + min(max(toInt(a.y0), 0), int(s.H)-1)
	m := v.world.Surfaces.Images()[s.source]
	return m.Pix[4*(y*m.W+x)+3] > 0
}
