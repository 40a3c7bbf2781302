package place

import (
	"sync/atomic"

	"example.com/maid/components"
	"example.com/maid/internal/render/pool"
	"example.com/maid/internal/world"
)

// Families is a cache of the families that objects' parents head, so that each is
// found once however its children lie. Its owner must renew those that change.
type Families struct {
	heads   []head
	numbers map[components.Handle]int32 // of the heads
	byRank  []int32                     // a guess at the number of each object's parent
	missed  atomic.Bool                 // a guess was wrong
	room    int                         // for heads, before those without children are dropped

	scene *Scene
	job   pool.Job // renewSome, bound once
}

type head struct {
	Family
	object world.Batch // where it was last found
}

// FamilyAbove returns the family of an object that has a parent. If the scene has
// none at hand, it makes last that family. It is safe for concurrent use.
func (v *Scene) FamilyAbove(c *Columns, i int, last *Family) *Family {
	if f := v.Families.Above(c, i); f != nil {
		return f
	}
	if v.Families != nil && !v.Families.missed.Load() {
		v.Families.missed.Store(true)
	}
	return v.FamilyOf(c.Parents[i].Handle, last)
}

// Above is the part of [Scene.FamilyAbove] that a loop can inline. It gives nil for the rest.
func (t *Families) Above(c *Columns, i int) *Family {
	if rank := c.Ranks[i]; t != nil && uint(rank) < uint(len(t.byRank)) {
		if f := &t.heads[t.byRank[rank]].Family; f.head == c.Parents[i].Handle {
			return f
		}
	}
	return nil
}

// RenewAbove finds anew the family of one object that has a parent.
func (t *Families) RenewAbove(v *Scene, c *Columns) {
	t.heads[t.enrol(c, 0)].renew(v)
}

func (t *Families) enrol(c *Columns, i int) int32 {
	parent, rank := c.Parents[i].Handle, int(c.Ranks[i])
	number, known := t.numbers[parent]
	if !known {
		if t.numbers == nil {
			t.numbers = map[components.Handle]int32{}
		}
		number = int32(len(t.heads))
		t.numbers[parent], t.heads = number, append(t.heads, head{Family: Family{head: parent}})
	}
	if rank >= len(t.byRank) {
		t.byRank = append(t.byRank, make([]int32, rank+1-len(t.byRank))...)
	}
	t.byRank[rank] = number
	return number
}

// Crowded reports whether it has come to hold many families that may have no children left.
func (t *Families) Crowded() bool { return len(t.heads) > t.room+leastRoom }

const leastRoom, headsPerTask = 1024, 512

// RenewAll finds every family anew.
func (t *Families) RenewAll(v *Scene) {
	if crowded := t.Crowded(); t.missed.Swap(false) || crowded {
		if crowded {
			t.heads, t.byRank = t.heads[:0], t.byRank[:0]
			clear(t.numbers)
		}
		t.enrolAll(v)
		if crowded {
			t.room = 2 * len(t.heads)
		}
	}
	if len(t.heads) == 0 {
		return
	}
	if t.scene = v; t.job == nil {
		t.job = t.renewSome
	}
	v.world.Workers.Run((len(t.heads)+headsPerTask-1)/headsPerTask, t.job)
}

// Expect says that there may be children that it has not met.
func (t *Families) Expect() { t.missed.Store(true) }

func (t *Families) enrolAll(v *Scene) {
	var c Columns
	for _, b := range v.world.Batches() {
		v.Read(b, &c)
		for i := range c.Parents {
			if t.Above(&c, i) == nil {
				t.enrol(&c, i)
			}
		}
	}
}

func (t *Families) renewSome(_, task int) {
	heads := t.heads[task*headsPerTask:]
	for i := range heads[:min(headsPerTask, len(heads))] {
		heads[i].renew(t.scene)
	}
}

// heritage has the columns that make a family more than its head's position.
type heritage struct {
	_ []components.Color
	_ []components.Pose
	_ []components.Anim
	_ []components.Fade
	_ []components.ScaleTo
	_ []components.RotateTo
	_ []components.TranslateTo
	_ []components.LoopColor
	_ []components.LoopScale
	_ []components.LoopRotate
	_ []components.LoopTranslate
	_ []components.Parent
	_ []components.Clip
	_ []components.Fixed
	_ []components.Parallax
	_ []components.Depth
	_ []components.SortByY
}

func (h *head) renew(v *Scene) {
	found := h.object.IsOf(h.head)
	if !found {
		h.object, found = v.world.SharedBatchOf(h.head)
	}
	if !found || v.heritage.AnyIn(h.object) {
		v.findFamily(h.head, &h.Family)
		return
	}
	at, f := h.object.Position(), &h.Family
	f.At = Placement{X: float64(at.X), Y: float64(at.Y), UX: 1, VY: 1}
	f.Whole, f.OnlyShifts, f.Alpha, f.Clip = true, true, 255, AllPixels
	f.InCamera, f.isLed, f.known = v.Camera.Handles.Contains(h.head), false, true
	f.lag.has = false
}
