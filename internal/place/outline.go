package place

import (
	"image"
	"math"

	"example.com/maid/components"
)

// outline is a convex figure of the world, by which collisions are found.
type outline struct {
	Area             // around it
	corners [6]Point // which go round, and may repeat
	upright bool     // it is all of its area
}

func outlineOf(a Area) outline {
	return outline{Area: a, upright: true, corners: [6]Point{
		{a.X0, a.Y0}, {a.X1, a.Y0}, {a.X1, a.Y0}, {a.X1, a.Y1}, {a.X0, a.Y1}, {a.X0, a.Y1},
	}}
}

// AreaOf returns a box's.
func AreaOf(b components.Box) Area {
	return Area{float64(b.X), float64(b.Y), float64(b.X) + float64(b.W), float64(b.Y) + float64(b.H)}
}

// hasInside is false too if the area has a coordinate that is no number.
func (a *Area) hasInside() bool { return a.X0 < a.X1 && a.Y0 < a.Y1 }

// overlaps is false of areas that only share an edge.
func (a *Area) overlaps(b *Area) bool {
	return a.X0 < b.X1 && b.X0 < a.X1 && a.Y0 < b.Y1 && b.Y0 < a.Y1
}

// keepsUpright reports whether it takes upright rectangles to upright ones.
func (p *Placement) keepsUpright() bool { return p.UY == 0 && p.VX == 0 || p.UX == 0 && p.VY == 0 }

// placed returns the figure where a placement puts it.
func (o outline) placed(at *Placement) outline {
	o.upright = o.upright && at.keepsUpright()
	o.Area = Area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for i := range o.corners {
		p := &o.corners[i]
		p.X, p.Y = at.point(p.X, p.Y)
		o.Area = Area{min(o.X0, p.X), min(o.Y0, p.Y), max(o.X1, p.X), max(o.Y1, p.Y)}
	}
	return o
}

func (o *outline) meets(other *outline) bool {
	return o.overlaps(&other.Area) && (o.upright || !o.isPartedFrom(other)) && (other.upright || !other.isPartedFrom(o))
}

// isPartedFrom reports whether a line along one of its sides runs between it and another.
func (o *outline) isPartedFrom(other *outline) bool {
	for i, from := range o.corners {
		to := o.corners[(i+1)%len(o.corners)]
		if from == to {
			continue
		}
		across := Point{from.Y - to.Y, to.X - from.X}
		least, most := o.extent(across)
		if otherLeast, otherMost := other.extent(across); most <= otherLeast || otherMost <= least {
			return true
		}
	}
	return false
}

func (o *outline) extent(along Point) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, p := range o.corners {
		at := float64(p.X*along.X) + float64(p.Y*along.Y)
		least, most = min(least, at), max(most, at)
	}
	return least, most
}

// outline returns that of a sprite that is no map.
func (s *Sprite) outline() outline {
	if s.At.keepsUpright() {
		return outlineOf(s.Area())
	}
	w, h := s.size()
	return outlineOf(Area{X1: w, Y1: h}).placed(&s.At)
}

// eachCell yields the cells of a map's sprite that are not empty and meet a figure, with
// their tiles and outlines, until yield returns false.
func (s *Sprite) eachCell(sought *outline, yield func(image.Point, components.Tile, *outline) bool) {
	if s.tiles == nil || s.Empty() || !sought.hasInside() {
		return
	}
	g, back := s.grid(), s.At.inverse()
	near := back.around(Area{
		max(sought.X0, -farthest), max(sought.Y0, -farthest), min(sought.X1, farthest), min(sought.Y1, farthest),
	})
	var o outline
	g.eachNear(near, func(cell image.Point) bool {
		stored := g.wrap(cell)
		t := s.tiles.At(stored.X, stored.Y)
		if t == 0 {
			return true
		}
		o = outline{corners: g.Outline(cell), upright: g.Kind == components.GridOrthogonal}.placed(&s.At)
		return !o.meets(sought) || yield(cell, t, &o)
	})
}

// meets reports whether a sprite overlaps a figure. A map does so with its cells.
func (s *Sprite) meets(sought *outline) (met bool) {
	if s.tiles == nil {
		own := s.outline()
		return own.hasInside() && own.meets(sought)
	}
	s.eachCell(sought, func(image.Point, components.Tile, *outline) bool {
		met = true
		return false
	})
	return met
}

// meetsSprite is meets for another sprite, which may be a map too.
func (s *Sprite) meetsSprite(other *Sprite) (met bool) {
	if other.tiles == nil {
		sought := other.outline()
		return s.meets(&sought)
	}
	around := outlineOf(s.Area())
	other.eachCell(&around, func(_ image.Point, _ components.Tile, cell *outline) bool {
		met = s.meets(cell)
		return !met
	})
	return met
}
