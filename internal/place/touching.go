package place

import (
	"image"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// Collisions finds what overlaps in the world. It is a cache, which catches up when it is asked.
type Collisions struct {
	layers   map[components.Layer]*nearby // that were asked about
	pictures surface.Version
	found    []components.Handle // of each search under way, the innermost last
}

// Touching yields the other objects of a layer that overlap one, in ascending order.
func (c *Collisions) Touching(w *world.Core, h components.Handle, layer components.Layer, yield func(components.Handle) bool) {
	v := WorldOf(w)
	s, _ := v.SpriteOf(h)
	own, has := bodyOf(h, &s)
	if !has || w.Erasing(h) {
		return
	}
	c.search(&v, layer, &own.Area, yield, func(b *body) bool {
		if b.handle == h || b.fixed != own.fixed {
			return false
		}
		if b.isArea && own.isArea {
			return true
		}
		other, _ := v.SpriteOf(b.handle)
		return other.meetsSprite(&s)
	})
}

// TouchingArea is Touching for an area of the world.
func (c *Collisions) TouchingArea(w *world.Core, a Area, layer components.Layer, yield func(components.Handle) bool) {
	v := WorldOf(w)
	if !a.hasInside() {
		return
	}
	c.search(&v, layer, &a, yield, func(b *body) bool {
		if b.fixed || b.isArea {
			return !b.fixed
		}
		other, _ := v.SpriteOf(b.handle)
		return other.meets(new(outlineOf(a)))
	})
}

// TouchingTiles yields the cells of a map that are not empty and overlap an area.
func TouchingTiles(w *world.Core, a Area, h components.Handle, yield func(image.Point, components.Tile) bool) {
	v := WorldOf(w)
	s, _ := v.SpriteOf(h)
	if s.tiles != nil {
		s.tiles = new(*s.tiles) // since yield may move the component
	}
	s.eachCell(new(outlineOf(a)), func(cell image.Point, t components.Tile, _ *outline) bool { return yield(cell, t) })
}

// search lists all that meet before it yields any, so that yield may change the world.
func (c *Collisions) search(
	v *Scene, layer components.Layer, a *Area, yield func(components.Handle) bool, meets func(*body) bool,
) {
	first := len(c.found)
	defer func() { c.found = c.found[:first] }()
	c.current(v, layer).each(a, func(b *body) {
		if meets(b) {
			c.found = append(c.found, b.handle)
		}
	})
	slices.Sort(c.found[first:])
	for _, h := range c.found[first:] {
		if v.world.Has(h) && !yield(h) {
			return
		}
	}
}

func bodyOf(h components.Handle, s *Sprite) (b body, has bool) {
	b = body{Area: s.Area(), handle: h, fixed: !s.InCamera, isArea: s.tiles == nil && s.At.keepsUpright()}
	b.square = b.Area.square()
	return b, b.hasInside() && s.At.determinant() != 0
}

// current brings all layers' lists up to date where that is little work, and one of them in any case.
func (c *Collisions) current(v *Scene, layer components.Layer) *nearby {
	w := v.world
	listed := w.DrainOutlines(func(h components.Handle) {
		if own, inLayer := world.LayerOf(h); inLayer && c.layers[own] != nil && c.layers[own].current {
			s, _ := v.SpriteOf(h)
			c.layers[own].put(bodyOf(h, &s))
		}
	})
	if !listed || w.Surfaces.ResizedSince(c.pictures) {
		for _, n := range c.layers {
			n.current = false
		}
	}
	c.pictures = w.Surfaces.Version()
	if c.layers[layer] == nil {
		if c.layers == nil {
			c.layers = map[components.Layer]*nearby{}
		}
		c.layers[layer] = new(nearby)
	}
	n := c.layers[layer]
	if !n.current {
		n.fill(v, layer)
	}
	return n
}

// fill lists a whole layer.
func (n *nearby) fill(v *Scene, layer components.Layer) {
	w, handles := v.world, world.SpanOf(layer.Range())
	n.bodies, n.current = n.bodies[:0], true
	clear(n.numbers)
	var c Columns
	var s Sprite
	var last Family
	add := func(b world.Batch) {
		v.Read(b, &c)
		for i := range c.Surfaces {
			if handles.Contains(c.Handles[i]) {
				v.FindSprite(&s, &c, i, &last)
				if found, has := bodyOf(c.Handles[i], &s); has {
					n.bodies = append(n.bodies, found)
				}
			}
		}
	}
	const scannedPerLookup = 128
	if w.Order().Count(layer.Range().First, handles.End) < w.Len()/scannedPerLookup {
		for h := range w.Handles(handles) {
			b, _ := w.BatchOf(h)
			add(b)
		}
	} else {
		for _, b := range w.Batches() {
			add(b)
		}
	}
	n.linkAll()
}
