package place

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// EachPiece yields the pieces of a sprite that may show in some pixels, until
// yield returns false. A sprite that is no composite is its own one piece.
func (v *Scene) EachPiece(s *Sprite, within image.Rectangle, yield func(Sprite) bool) {
	v.eachPiece(s, within, nil, yield)
}

func (v *Scene) eachPiece(s *Sprite, within image.Rectangle, cutting *Cutting, yield func(Sprite) bool) {
	within = within.Intersect(s.Clip)
	const margin = 2 // for rounding
	switch near := centresOf(within.Inset(-margin)); {
	case s.Empty() || within.Empty():
	case !s.IsComposite():
		yield(*s)
	case s.Source == raster.White: // there is nothing to cut up
	case s.tiles != nil:
		v.eachTile(s, within, cutting, yield)
	case !near.Misses(s.Area()):
		s.eachSlice(yield)
	}
}

// piece returns a part of the sprite's picture, with its corner at a point of the whole.
func (s *Sprite) piece(part components.Rect, u, v float64) Sprite {
	p := Sprite{At: s.At, Color: s.Color, Sampling: s.Sampling, Clip: s.Clip, Flipped: s.Flipped}
	p.Rect, p.Source, p.Label = part, s.Source, s.Label
	p.At.X, p.At.Y = s.At.point(u, v)
	if p.Sampling != components.SamplingNearest && p.Sampling != components.SamplingAveraged {
		p.Sampling = components.SamplingClamped
	}
	return p
}

func pixelAt(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

func pointsIn(r image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func (s *Sprite) eachSlice(yield func(Sprite) bool) {
	p := s.panel
	for _, row := range slice(s.H, p.Top, p.Bottom, p.H) {
		for _, column := range slice(s.W, p.Left, p.Right, p.W) {
			if min(row.texels, row.pixels, column.texels, column.pixels) <= 0 {
				continue
			}
			part := components.Rect{X: s.X + column.from, Y: s.Y + row.from, W: column.texels, H: row.texels}
			piece := s.piece(part, float64(column.to), float64(row.to))
			piece.At.UX, piece.At.UY = s.At.step(float64(column.pixels)/float64(column.texels), 0)
			piece.At.VX, piece.At.VY = s.At.step(0, float64(row.pixels)/float64(row.texels))
			if !yield(piece) {
				return
			}
		}
	}
}

// stretch takes some texels along one side of a panel to some pixels.
type stretch struct{ from, texels, to, pixels int32 }

// slice cuts one side of a panel into its first border, its middle and its last border.
func slice(texels, first, last, pixels int32) [3]stretch {
	first = min(max(first, 0), texels)
	last = min(max(last, 0), texels-first)
	pixels = max(pixels, 0)
	before, after := first, last
	if first+last > pixels {
		before = pixels * first / (first + last)
		after = pixels - before
	}
	return [3]stretch{
		{0, first, 0, before},
		{first, texels - first - last, before, pixels - before - after},
		{texels - last, last, pixels - after, after},
	}
}
