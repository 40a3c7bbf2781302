package world

import (
	"slices"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/filter"

	"example.com/maid/components"
)

// Selection is the objects that have any of some components. Finding them costs
// by their number alone, and leaves a loan open.
type Selection struct {
	w       *World
	filter  arche.CachedFilter
	query   arche.Query // which would be allocated anew if it were local
	handles []components.Handle
}

// Selections are the few objects that bear on others, or depend on them.
type Selections struct {
	Children   Selection
	Focused    Selection
	Composites Selection // that are drawn in pieces

	guides []components.Handle
}

func newSelections(w *World) Selections {
	anyOf := func(ids ...arche.ID) Selection {
		return Selection{w: w, filter: w.arche.Cache().Register(filter.Any(ids...))}
	}
	return Selections{
		Children:   anyOf(w.Parent.id),
		Focused:    anyOf(w.Focus.id),
		Composites: anyOf(w.TileMap.id, w.Panel.id),
	}
}

// Len returns their number, which during a loan may be too high.
func (s *Selection) Len() int {
	s.w.finishDraft()
	s.query = s.w.arche.Query(&s.filter)
	defer s.query.Close()
	return s.query.Count()
}

// Handles returns them in ascending order. The slice holds until the next call.
func (s *Selection) Handles() []components.Handle {
	w, order := s.w, s.w.Order()
	s.handles = s.handles[:0]
	for s.query = w.arche.Query(&s.filter); s.query.Next(); {
		h := w.Handle.at(s.query.Entity())
		if h == nil {
			continue
		}
		if e, _ := order.Find(*h); e == s.query.Entity() {
			s.handles = append(s.handles, *h)
		}
	}
	slices.Sort(s.handles)
	return s.handles
}

// Guides returns the objects that show nothing, but that a child or the camera
// follows. Their channels run as those of visible objects do. The slice holds
// until the next call.
func (w *World) Guides() []components.Handle {
	guides := append(w.guides[:0], w.Focused.Handles()...)
	for _, b := range w.Batches() {
		parents := w.Parent.Read(b)
		for i, parent := range parents {
			if i == 0 || parent != parents[i-1] {
				guides = append(guides, parent.Handle)
			}
		}
	}
	guides = slices.DeleteFunc(guides, func(h components.Handle) bool {
		_, visible := w.Surface.Get(h)
		return visible || !w.Has(h)
	})
	slices.Sort(guides)
	w.guides = slices.Compact(guides)
	return w.guides
}
