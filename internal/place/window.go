package place

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/world/label"
)

// A label is painted whole along a side of up to wholeSide texels. Along a longer one it
// is painted where it is seen, in steps, so that scrolling seldom calls for painting.
const wholeSide, windowStep = 1024, 256

// IsLarge reports whether only a window of a label's picture may be painted.
func (p *Picture) IsLarge() bool { return max(p.X+p.W, p.Y+p.H) > wholeSide }

// Window returns the texels to paint, of a label of some size, for its sprite to show in some pixels.
func (s *Sprite) Window(size image.Point, pixels image.Rectangle) image.Rectangle {
	window := image.Rectangle{Max: size}
	// Where a turned picture is cut decides how its texels are rounded.
	turned := s.At.UY != 0 || s.At.VX != 0
	if longest := max(size.X, size.Y); longest <= wholeSide || turned && longest <= label.MaxWindow {
		return window
	}
	const margin = 2 // for filtering, in pixels and then in texels
	back := s.At.inverse()
	seen := back.around(centresOf(pixels.Inset(-margin)))
	along := func(side int, first int32, from, to float64) (int, int) {
		if side <= wholeSide || !s.IsLarge() {
			return 0, min(side, wholeSide)
		}
		least := max(int(first)+toInt(math.Floor(from))-margin, 0) / windowStep * windowStep
		most := (int(first) + toInt(math.Ceil(to)) + margin + windowStep) / windowStep * windowStep
		return least, min(most, side, least+label.MaxWindow)
	}
	window.Min.X, window.Max.X = along(size.X, s.X, seen.X0, seen.X1)
	window.Min.Y, window.Max.Y = along(size.Y, s.Y, seen.Y0, seen.Y1)
	return window
}

// Crop leaves of the sprite what lies in a window of its picture, and counts its texels from there.
func (s *Sprite) Crop(window image.Rectangle) {
	whole := image.Rect(0, 0, int(s.W), int(s.H)).Add(image.Pt(int(s.X), int(s.Y)))
	part := whole.Intersect(window)
	if part.Min != whole.Min {
		s.At.X, s.At.Y = s.At.point(float64(part.Min.X-whole.Min.X), float64(part.Min.Y-whole.Min.Y))
	}
	part = part.Sub(window.Min)
	s.Rect = components.Rect{X: int32(part.Min.X), Y: int32(part.Min.Y), W: int32(part.Dx()), H: int32(part.Dy())}
}
