package world

import (
	"iter"

	arche "github.com/mlange-42/arche/ecs"

	"example.com/maid/components"
)

// children is a cache of the Parent components, the other way round. It catches up
// with their log when it is asked.
type children struct {
	log   Log
	first map[components.Handle]components.Handle // child, by parent
	links map[components.Handle]link              // by child
	moved []arche.Entity                          // scratch, for Swap
	found []components.Handle                     // of each walk under way, the innermost last
}

// link puts a child in a ring with its siblings.
type link struct{ parent, previous, next components.Handle }

// HasChildren reports whether any object names a handle as its parent.
func (w *Core) HasChildren(parent components.Handle) bool {
	_, has := w.currentChildren().first[parent]
	return has
}

// Children yields the objects that name a handle as their parent, in no set order.
// The loop must not change the world.
func (w *Core) Children(parent components.Handle) iter.Seq[components.Handle] {
	return func(yield func(components.Handle) bool) {
		c := w.currentChildren()
		first, more := c.first[parent]
		for child := first; more && yield(child); more = child != first {
			child = c.links[child].next
		}
	}
}

func (w *Core) currentChildren() *children {
	c := &w.children
	if c.log.Any() {
		w.catchUpOnChildren()
	}
	return c
}

func (w *Core) catchUpOnChildren() {
	c := &w.children
	if c.links == nil {
		c.first, c.links = map[components.Handle]components.Handle{}, map[components.Handle]link{}
	}
	if c.log.All() {
		clear(c.first)
		clear(c.links)
	}
	w.drain(&c.log, []*Column{w.parent}, func(h components.Handle, e arche.Entity) {
		c.unlink(h)
		if !e.IsZero() {
			c.link(h, (*components.Parent)(w.parent.at(e)).Handle)
		}
	})
}

func (c *children) link(child, parent components.Handle) {
	first, has := c.first[parent]
	if !has {
		c.first[parent], c.links[child] = child, link{parent, child, child}
		return
	}
	last := c.links[first].previous
	c.links[child] = link{parent: parent}
	c.join(last, child)
	c.join(child, first)
}

func (c *children) unlink(child components.Handle) {
	l, linked := c.links[child]
	switch {
	case !linked:
		return
	case l.next == child:
		delete(c.first, l.parent)
	default:
		c.first[l.parent] = l.next
		c.join(l.previous, l.next)
	}
	delete(c.links, child)
}

func (c *children) join(previous, next components.Handle) {
	l := c.links[previous]
	l.next = next
	c.links[previous] = l
	l = c.links[next]
	l.previous = previous
	c.links[next] = l
}
