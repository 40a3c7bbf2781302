package place

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/asset/shape"
	"example.com/maid/internal/world/label"
)

// A shape is placed by its picture at its own size. What is painted may be another view of it,
// which comes to lie on the same pixels.

// MayBeLevelled reports whether the picture is so large that, if it is a slanted line's, that
// line is painted level and then turned. It then costs by its length, and not by the box around it.
func (p *Picture) MayBeLevelled() bool { return int(p.W)*int(p.H) > 128*128 }

// ChooseView returns the view in which to paint a sprite's shape for some pixels, and the size of
// that picture. It makes the sprite show that picture.
func (s *Sprite) ChooseView(l *label.Label, pixels image.Rectangle) (shape.View, image.Point) {
	view, size := shape.Plain(l.Corner), l.Size
	if int(s.W) != size.X || int(s.H) != size.Y { // a panel or a sheet has cut it up by texels
		return view, size
	}
	onTarget, bounds, levelled := s.shapeOnTarget(l), image.Rectangle{Max: size}, false
	if s.MayBeLevelled() {
		if level, around, is := shape.Level(&l.Shape); is {
			view, bounds, levelled = level, around, true
		}
	}
	if !levelled && !s.At.Filtered() {
		return view, size
	}

	at := onTarget.after(Placement(view.Inverse()))
	across, down := s.texelsFor(at.UX, at.UY), s.texelsFor(at.VX, at.VY)
	w, h := math.Ceil(float64(bounds.Dx())*across), math.Ceil(float64(bounds.Dy())*down)
	fits := max(w, h) < farthest
	if at.UY != 0 || at.VX != 0 { // then it is painted whole: see Window
		fits = w*h <= wholeSide*wholeSide && max(w, h) <= label.MaxWindow-2
	}
	if !fits {
		return s.viewOnTarget(onTarget, pixels)
	}
	// A clear texel all round keeps the edge smooth where the shape reaches that of its picture.
	finer := Placement{UX: across, VY: down}
	finer.X, finer.Y = 1-float64(float64(bounds.Min.X)*across), 1-float64(float64(bounds.Min.Y)*down)
	s.At, s.Rect = at.after(finer.inverse()), components.Rect{W: int32(w) + 2, H: int32(h) + 2}
	return shape.View(finer.after(Placement(view))), image.Pt(int(s.W), int(s.H))
}

// texelsFor returns how many texels to paint for a step of some pixels. It is a power of two,
// so that a zoom seldom calls for painting, and objects of many scales share a few pictures.
func (s *Sprite) texelsFor(x, y float64) float64 {
	const mostStretch = 1.25
	_, exponent := math.Frexp(math.Sqrt(float64(x*x)+float64(y*y)) / mostStretch)
	if s.Sampling == components.SamplingNearest {
		exponent = min(exponent, 0) // its pixels are meant to show
	}
	return math.Ldexp(1, min(max(exponent, -64), 64))
}

// viewOnTarget is ChooseView for painting just what is seen, in the target's own pixels.
func (s *Sprite) viewOnTarget(onTarget Placement, pixels image.Rectangle) (shape.View, image.Point) {
	seen := s.Area().pixels().Inset(-1).Intersect(pixels)
	s.At, s.Rect = Placement{UX: 1, VY: 1}, components.Rect{
		X: int32(seen.Min.X), Y: int32(seen.Min.Y), W: int32(seen.Dx()), H: int32(seen.Dy()),
	}
	s.At.X, s.At.Y = float64(s.X), float64(s.Y)
	return shape.View(onTarget), seen.Max
}

// shapeOnTarget returns where the points of a sprite's shape go.
func (s *Sprite) shapeOnTarget(l *label.Label) Placement {
	return s.At.after(Placement(shape.Plain(l.Corner.Add(image.Pt(int(s.X), int(s.Y))))))
}

// after returns the placement that is another and then this one.
func (p *Placement) after(first Placement) (both Placement) {
	both.X, both.Y = p.point(first.X, first.Y)
	both.UX, both.UY = p.step(first.UX, first.UY)
	both.VX, both.VY = p.step(first.VX, first.VY)
	return both
}

// labelShows reports whether a sprite's label is not clear at a pixel, to which some texel is the nearest.
func (v *Scene) labelShows(s *Sprite, pixel, texel image.Point) bool {
	l := v.world.Labels.Labels[s.Label]
	switch {
	case !l.IsShape():
		laidOut, err := v.world.LayOut(l.Text)
		return err == nil && laidOut.Shows(texel)
	case s.Sampling == components.SamplingNearest:
		return v.world.Shapes.Shows(&l.Shape, shape.Plain(l.Corner), texel)
	}
	return v.world.Shapes.Shows(&l.Shape, shape.View(s.shapeOnTarget(&l)), pixel)
}
