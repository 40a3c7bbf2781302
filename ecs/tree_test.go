package ecs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// withParents makes the objects from 0 on, each with its parent unless that is negative.
func withParents(parents ...components.Handle) *ecs.World {
	w := withSheet()
	for h, parent := range parents {
		w.Draw(components.Handle(h), tile, 0, 0)
		if parent >= 0 {
			w.Parent.Set(components.Handle(h), components.Parent{Handle: parent})
		}
	}
	return w
}

func TestEraseTreeGoesRoundACircleOnce(t *testing.T) {
	w := withParents(2, 0, 1, 1, 4, -1)
	w.EraseTree(0)
	w.EraseTree(4)
	assert.Equal(t, []components.Handle{5}, slices.Collect(w.All()))
}

func TestEraseTreeInALoopDoesWhatItDoesOutside(t *testing.T) {
	for name, before := range map[string]func(*ecs.World){
		"nothing":         func(*ecs.World) {},
		"a new child":     func(w *ecs.World) { w.Spawn(0, components.Parent{Handle: 3}) },
		"a child let go":  func(w *ecs.World) { w.Parent.Remove(2) },
		"a child erased":  func(w *ecs.World) { w.Erase(2) },
		"a child swapped": func(w *ecs.World) { w.Swap(3, 4) },
		"an adoption":     func(w *ecs.World) { w.Parent.Set(4, components.Parent{Handle: 1}) },
	} {
		outside, inside := withParents(-1, -1, 1, 2, -1), withParents(-1, -1, 1, 2, -1)
		before(outside)
		outside.EraseTree(1)
		var visited []components.Handle
		ecs.Each(inside, func(h components.Handle, _ *components.Transform) {
			if visited = append(visited, h); h == 0 {
				before(inside)
				inside.EraseTree(1)
			}
		})
		assert.Equal(t, slices.Collect(outside.All()), slices.Collect(inside.All()), name)
		assert.NotContains(t, visited, components.Handle(1), name)
		assert.Equal(t, outside.Has(3) && name != "a child swapped", slices.Contains(visited, 3), name)
	}
}

func TestEraseTreeInParallel(t *testing.T) {
	w := withParents(-1, 0, 1, -1)
	w.Parallel(func(b ecs.Batch) {
		ecs.Each(b, func(h components.Handle, _ *components.Transform) {
			if h == 0 {
				w.EraseTree(h)
			}
		})
	})
	assert.Equal(t, []components.Handle{3}, slices.Collect(w.All()))
}

func TestALoopOverChildrenMayChangeTheWorld(t *testing.T) {
	w := withParents(-1, 0, 0, 0, 0, 1)
	var seen []components.Handle
	for child := range w.Children(0) {
		seen = slices.AppendSeq(append(seen, child), w.Children(child))
		w.Erase(2)
		w.Parent.Set(3, components.Parent{Handle: 4})
		w.Spawn(0, components.Parent{Handle: 0})
	}
	assert.Equal(t, []components.Handle{1, 5, 4, 3}, seen)
}

func TestChildrenSeesWhatALoopWrites(t *testing.T) {
	w := withParents(-1, 0, 0, 0)
	ecs.Each(w, func(h components.Handle, parent *components.Parent) {
		parent.Handle = 9
		assert.Equal(t, []components.Handle{h}, slices.Collect(w.Children(9)))
		parent.Handle = 0
	})
	assert.Equal(t, []components.Handle{1, 2, 3}, slices.Collect(w.Children(0)))
}

func TestAnErasedObjectStaysGoneWithItsOrphans(t *testing.T) {
	w := emptyWorld()
	card, erased := w.Spawn(0, tile), w.Spawn(0)
	orphan := w.Spawn(0, tile, components.Parent{Handle: erased})
	w.Erase(erased)

	w.Clone(card, erased)
	assert.False(t, w.Has(erased))

	w.Swap(card, erased)
	assert.Empty(t, slices.Collect(w.Children(erased)), "the card has taken the handle, but not its children")
	assert.Empty(t, w.Bounds(orphan))

	w.Swap(erased, card)
	assert.True(t, w.Has(card), "an object may go back to a handle that it has left")
	assert.Equal(t, []components.Handle{orphan}, slices.Collect(w.Children(erased)))
}
