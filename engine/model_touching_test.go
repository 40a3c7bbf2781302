package engine_test

import (
	"slices"

	"example.com/maid/components"
)

// boxesOf returns an object's rectangle in the world, or those of its cells.
func (m *plainWorld) boxesOf(h components.Handle) (boxes []components.Box, fixed bool) {
	o := m.objects[h]
	if o == nil || o.surface == nil || o.surface == &shapesOwn && o.shape == nil {
		return nil, false
	}
	fromX, fromY, _, root, drawn := m.inherited(h)
	if !drawn {
		return nil, false
	}
	tiles, _, side, x, y, _, _ := o.grid()
	for i, tile := range tiles.Tiles {
		column, row := i%tiles.Columns, i/tiles.Columns
		if o.flip != nil && o.flip.X {
			column = tiles.Columns - 1 - column
		}
		if o.flip != nil && o.flip.Y {
			row = tiles.Rows() - 1 - row
		}
		if tile != 0 {
			corner := components.Box{X: float32(fromX + x), Y: float32(fromY + y), W: float32(side.X), H: float32(side.Y)}
			corner.X, corner.Y = corner.X+float32(column*side.X), corner.Y+float32(row*side.Y)
			boxes = append(boxes, corner)
		}
	}
	return boxes, m.objects[root].fixed != nil
}

func (r *trial) checkTouching(h components.Handle) {
	layer := components.Layer(r.IntN(3) - 1)
	got := slices.Collect(r.world.Touching(h, layer))
	r.model.showShapes()
	own, fixed := r.model.boxesOf(h)
	meetsOwn := func(a components.Box) bool {
		return slices.ContainsFunc(own, func(b components.Box) bool {
			return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
		})
	}
	want := slices.DeleteFunc(r.model.handles(), func(other components.Handle) bool {
		boxes, otherFixed := r.model.boxesOf(other)
		gone := r.erased[h] || r.erased[other]
		return gone || other == h || !layer.Range().Contains(other) || fixed != otherFixed || !slices.ContainsFunc(boxes, meetsOwn)
	})
	if !slices.Equal(want, got) {
		r.fail("%d touches %v, not %v", h, got, want)
	}
}

func (r *trial) checkChildren(h components.Handle) {
	want := slices.DeleteFunc(r.model.handles(), func(child components.Handle) bool {
		parent := r.model.objects[child].parent
		return parent == nil || parent.Handle != h || r.erased[child]
	})
	if got := slices.Collect(r.world.Children(h)); !slices.Equal(want, got) {
		r.fail("%d has the children %v, not %v", h, got, want)
	}
}
