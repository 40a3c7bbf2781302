package shape

import (
	"image"
	"math"
	"slices"
)

// blockSide is that of the squares of texels which share a list of the sides that are near.
const blockSide = 16

// softener fades the texels of a painted figure by how deep in it they lie.
type softener struct {
	*figure
	back View
	// The fade is half a texel wider either way, so that a narrow one is no harder than none.
	lead, perDepth float64

	near      []int // the sides that may be the nearest in a block, by their first points
	distances []float64
}

func (s *softener) soften(m *image.NRGBA, f *figure, view View) {
	texel := 1 / view.scale()
	s.figure, s.back, s.lead, s.perDepth = f, view.Inverse(), float64(texel/2), 1/(f.soft+texel)
	radius := float64(blockSide * s.back.scale()) // no texel of a block is further from its middle
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y += blockSide {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x += blockSide {
			middle := s.back.at(point{float64(x + blockSide/2), float64(y + blockSide/2)})
			s.findNear(middle, radius)
			if s.depth(middle)-radius < f.soft+texel {
				s.softenBlock(m, image.Rect(x, y, x+blockSide, y+blockSide).Intersect(m.Rect))
			}
		}
	}
	s.figure = nil
}

func (s *softener) softenBlock(m *image.NRGBA, block image.Rectangle) {
	for y := block.Min.Y; y < block.Max.Y; y++ {
		row := m.Pix[m.PixOffset(block.Min.X, y):]
		for x := range block.Dx() {
			if alpha := &row[4*x+3]; *alpha > 0 {
				at := s.back.at(point{float64(block.Min.X+x) + 0.5, float64(y) + 0.5})
				*alpha = min(*alpha, fade(float64((s.depth(at)+s.lead)*s.perDepth)))
			}
		}
	}
}

// fade rises from 0 to 255, and is level at both ends so that neither shows as a ring.
func fade(t float64) uint8 {
	switch {
	case t >= 1:
		return 255
	case t > 0:
		return uint8(float64(float64(t*t)*(765-float64(510*t))) + 0.5)
	}
	return 0
}

func (s *softener) findNear(middle point, radius float64) {
	s.near, s.distances = s.near[:0], s.distances[:0]
	if len(s.path) == 0 {
		return
	}
	for side := range len(s.path) - 1 {
		s.distances = append(s.distances, math.Sqrt(s.squareTo(side, middle)))
	}
	most := slices.Min(s.distances) + radius + radius
	for side, distance := range s.distances {
		if distance <= most {
			s.near = append(s.near, side)
		}
	}
}

// depth returns how far a point of the figure is from its edge.
func (s *softener) depth(p point) float64 {
	if len(s.path) == 0 {
		depth := s.box.depth(p)
		if !s.hole.isEmpty() && s.stroke-depth < depth {
			return s.stroke - depth
		}
		return depth
	}
	least := math.Inf(1)
	for _, side := range s.near {
		if square := s.squareTo(side, p); square < least {
			least = square
		}
	}
	if s.reach > 0 {
		return s.reach - math.Sqrt(least)
	}
	return math.Sqrt(least)
}

// squareTo returns the square of a point's distance from a side of the path.
func (f *figure) squareTo(side int, p point) float64 {
	along := f.path[side+1].minus(f.path[side])
	p = p.minus(f.path[side])
	if ahead, whole := p.dot(along), along.dot(along); ahead >= whole {
		p = p.minus(along)
	} else if ahead > 0 {
		p = p.minus(along.times(ahead / whole))
	}
	return p.dot(p)
}

func (b *box) depth(p point) float64 {
	// How far the point lies beyond the centre of the nearest corner's arc.
	x, y := math.Abs(p.x-b.centre.x)-(b.half.x-b.radius), math.Abs(p.y-b.centre.y)-(b.half.y-b.radius)
	switch {
	case x > 0 && y > 0:
		return b.radius - point{x, y}.length()
	case x > y:
		return b.radius - x
	}
	return b.radius - y
}
