package engine_test

import (
	"cmp"
	"slices"

	"example.com/maid/components"
)

// depthOf returns an object's depth, and the object that it has this from.
func (m *plainWorld) depthOf(h components.Handle) (depth float32, leader components.Handle) {
	if _, _, _, _, drawn := m.inherited(h); !drawn {
		return 0, h
	}
	for leader = h; m.objects[leader].depth == nil && m.objects[leader].byY == nil; {
		if m.objects[leader].parent == nil {
			return 0, h
		}
		leader = m.objects[leader].parent.Handle
	}
	o := m.objects[leader]
	if o.byY != nil {
		depth = o.at.Y
		for above := o; above.parent != nil; depth += above.at.Y {
			above = m.objects[above.parent.Handle]
		}
	}
	if o.depth != nil {
		depth += float32(*o.depth)
	}
	return depth, leader
}

func (m *plainWorld) backToFront() []components.Handle {
	type placed struct {
		layer          int
		depth          float32
		leader, handle components.Handle
	}
	var all []placed
	for h := range m.objects {
		p := placed{handle: h}
		for layer := components.Layer(-1); layer <= 1; layer++ {
			if layer.Range().Contains(h) {
				p.layer = 2*int(layer) + 1 // which leaves 0 to scripts
			}
		}
		p.depth, p.leader = m.depthOf(h)
		all = append(all, p)
	}
	slices.SortFunc(all, func(a, b placed) int {
		return cmp.Or(a.layer-b.layer, cmp.Compare(a.depth, b.depth), cmp.Compare(a.leader, b.leader), cmp.Compare(a.handle, b.handle))
	})
	handles := make([]components.Handle, len(all))
	for i, p := range all {
		handles[i] = p.handle
	}
	return handles
}
