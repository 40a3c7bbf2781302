package world

import (
	"slices"

	"example.com/maid/components"
)

// EachChild yields the children that a handle has now, in ascending order, unless
// they have left it by their turn. yield may change the world.
func (w *Core) EachChild(parent components.Handle, yield func(components.Handle) bool) {
	if w.InParallel() {
		panic("ecs: children cannot be looked for within Parallel")
	}
	w.tellOfOpenWrites()
	c, first := &w.children, len(w.children.found)
	defer func() { c.found = c.found[:first] }()
	for child := range w.Children(parent) {
		c.found = append(c.found, child)
	}
	slices.Sort(c.found[first:])
	for _, child := range c.found[first:] {
		now := (*components.Parent)(w.parent.Find(child))
		if now != nil && now.Handle == parent && !w.Erasing(child) && !yield(child) {
			return
		}
	}
}

// EraseTree removes an object and its descendants. In a loop that waits, and then
// takes those too that have come in the loop.
func (w *Core) EraseTree(root components.Handle) {
	q := &w.queue
	if q.active() {
		w.enqueue(change{verb: erase, tree: true, handle: root})
		if w.InParallel() {
			return
		}
		w.tellOfOpenWrites()
	}
	w.batches.refuseIfParallel()
	c, first := &w.children, len(w.children.found)
	c.found = append(c.found, root)
	for next := first; next < len(c.found); next++ {
		for child := range w.Children(c.found[next]) {
			// With one parent each, any circle that the walk meets goes through the root.
			if child != root && !w.Erasing(child) && !q.reparented[child] {
				c.found = append(c.found, child)
			}
		}
	}
	// Siblings are in no set order, and the order of erasing decides that of the rows.
	slices.Sort(c.found[first:])
	for _, h := range c.found[first:] {
		if q.active() {
			q.note(&change{verb: erase, handle: h}) // so that the loop sees it as gone
		} else {
			w.Erase(h)
		}
	}
	c.found = c.found[:first]
}
