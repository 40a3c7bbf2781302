package world

import (
	"iter"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
	"example.com/maid/internal/world/zorder"
)

// Selection is a cache of the objects that have any of some components, in handle
// order. It catches up with their log when it is asked.
type Selection struct {
	w       *Core
	columns []*Column
	log     Log
	order   zorder.Index
	version uint64
}

func (s *Selection) add(c *Column) { s.columns, c.index = append(s.columns, c), &s.log }

// Len returns their number.
func (s *Selection) Len() int { return s.current().Len() }

// Last returns the one with the highest handle.
func (s *Selection) Last() (components.Handle, bool) { return s.current().Last() }

// In yields those of a span.
func (s *Selection) In(span Span) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) { eachIn(s.current(), span, yield) }
}

func eachIn(order *zorder.Index, span Span, yield func(components.Handle) bool) {
	for h := range order.From(components.Handle(span.First)) {
		if !span.Contains(h) || !yield(h) {
			return
		}
	}
}

// Version returns a count that grows when one of the components comes, changes or goes.
func (s *Selection) Version() uint64 {
	s.current()
	return s.version
}

func (s *Selection) current() *zorder.Index {
	if s.log.Any() {
		s.catchUp()
	}
	return &s.order
}

func (s *Selection) catchUp() {
	before := s.order.Len()
	if s.log.All() {
		s.order.Clear()
	}
	s.w.drain(&s.log, s.columns, func(h components.Handle, e arche.Entity) {
		s.order.Delete(h)
		if !e.IsZero() {
			s.order.Put(h, e)
		}
	})
	if before+s.order.Len() > 0 {
		s.version++
	}
}

// drain visits each object of a log, with its entity if it has any of some components
// and with the zero entity if not. If the log is full, it visits all that have one.
// It then clears the log.
func (w *Core) drain(log *Log, columns []*Column, visit func(components.Handle, arche.Entity)) {
	order := w.Order()
	hasAny := func(e arche.Entity) bool {
		return slices.ContainsFunc(columns, func(c *Column) bool { return c.at(e) != nil })
	}
	visitEach := func(handles []components.Handle) {
		for _, h := range handles {
			e, found := order.Find(h)
			if found && !hasAny(e) {
				e = arche.Entity{}
			}
			visit(h, e)
		}
	}
	if log.All() {
		for _, b := range w.Batches() {
			if hasAny(b.first) {
				visitEach(b.Handles())
			}
		}
	} else {
		visitEach(log.Handles())
	}
	log.Clear()
}
