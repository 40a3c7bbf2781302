package systems

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/zorder"
)

// viewer plans the drawings of a view. The canvas's list lacks what the camera does not show,
// so it writes a list of its own each time, which costs only the objects that it is asked for.
type viewer struct {
	list   drawList
	passes builder
	stack  place.Stack
}

// plan returns the pass that draws some objects into a slot of the view's size.
func (v *viewer) plan(core *world.Core, slot components.Slot, objects world.Span, view stage.View) (stage.Pass, error) {
	l, area := &v.list, view.Area
	l.core, l.Scene, l.mirrors = core, place.SceneOf(core), core.Surfaces.HasRoomForMirrors()
	l.labels.err, l.labels.isGuest = nil, true
	if area == (components.Rect{}) {
		area = components.Rect{W: int32(core.Config.Size.X), H: int32(core.Config.Size.Y)}
	} else {
		l.Camera = place.Camera{}
	}
	averages := !view.Rough && (int(area.W) > view.Size.X || int(area.H) > view.Size.Y)
	samples := image.Pt(1, 1)
	if averages {
		samples = image.Pt(samplesFor(int(area.W), view.Size.X), samplesFor(int(area.H), view.Size.Y))
	}
	l.reach = image.Pt(view.Size.X*samples.X, view.Size.Y*samples.Y)
	v.write(objects, place.LensOn(area, l.reach), averages)

	pass := stage.Pass{Target: slot, Draw: v.passes.drawing(v.passes.parts, true)}
	pass.Draw.Backdrop, pass.Draw.CopyClear = premultiplied(view.Backdrop), false
	// Straight alpha, as a script draws it, would thin and darken what is translucent.
	if view.Backdrop.Alpha() < 255 || averages {
		pass.Samples = samples
	}
	return pass, l.labels.err
}

// samplesFor returns how many samples a pixel gets along a side that shrinks. A picture averages
// its own texels within each, so these only have to smooth the edges of objects and tiles.
func samplesFor(from, to int) int {
	const most, longestSide = 4, 4096
	return max(min((from+to-1)/to, most, longestSide/to), 1)
}

func premultiplied(c components.ARGB) components.ARGB {
	a, r, g, b := c.Unpack()
	times := func(level uint8) components.RGB { return (components.RGB(level)*components.RGB(a) + 127) / 255 }
	return (times(r)<<16 | times(g)<<8 | times(b)).WithAlpha(a)
}

// write makes the commands and the parts.
func (v *viewer) write(objects world.Span, lens place.Lens, averages bool) {
	l, b := &v.list, &v.passes
	b.list = l
	b.reset()
	l.Resize(0)
	var s place.Sprite
	var last place.Family
	from := 0
	v.stack.Each(&l.Scene, objects, func(c *place.Columns, i int) {
		if c.Polygons != nil {
			b.addRun(from, len(l.Boxes))
			b.parts, from = append(b.parts, raster.Part{Polygon: lens.Polygon(c.Polygons[i].Shown())}), len(l.Boxes)
		}
		if c.Surfaces == nil {
			return
		}
		l.FindSprite(&s, c, i, &last)
		if lens.Move(&s); averages {
			s.Sampling = components.SamplingAveraged
		}
		if s.IsComposite() {
			l.EachPiece(&s, image.Rectangle{Max: l.reach}, func(piece place.Sprite) bool { return v.add(&piece) })
		} else {
			v.add(&s)
		}
	})
	b.addRun(from, len(l.Boxes))
}

// add appends a piece's command, if that reaches the target.
func (v *viewer) add(piece *place.Sprite) bool {
	l, next := &v.list, len(v.list.Boxes)
	l.Resize(next + 1)
	l.AllowWarps()
	if l.write(zorder.Rank(next), piece); l.Boxes[next].Intersect(boxOf(l.reach)).Empty() {
		l.Resize(next)
	}
	return true
}
