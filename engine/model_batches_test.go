package engine_test

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// heldRow is an object that a batch listed when the loop began.
type heldRow struct {
	object   *plainObject
	reshaped int
}

func (r *trial) loopOverBatches() {
	if r.holding && r.loops == 0 {
		return // asking again would end the outer loop's batches
	}
	defer func(was bool) { r.holding = was }(r.holding)
	r.holding = true
	batches := slices.Clone(r.world.Batches())
	rows, listed := make([][]heldRow, len(batches)), []components.Handle(nil)
	for i, b := range batches {
		listed = append(listed, b.Handles()...)
		for _, h := range b.Handles() {
			o := r.model.objects[h]
			if o == nil {
				r.fail("a batch lists %d, which has gone", h)
			}
			o.listedAs = h
			rows[i] = append(rows[i], heldRow{o, o.reshaped})
		}
	}
	if slices.Sort(listed); !slices.Equal(r.model.handles(), listed) {
		r.fail("the batches list %v, not %v", listed, r.model.handles())
	}
	for i, b := range batches {
		for row := range rows[i] {
			if r.oneIn(1 + len(listed)/4) {
				r.actOn(b.Handles()[row])
			}
		}
		r.useBatch(b, rows[i])
	}
}

// useBatch checks that a batch still lists its objects, by their present handles, and writes to them.
func (r *trial) useBatch(b ecs.Batch, rows []heldRow) {
	handles := b.Handles()
	if len(handles) != len(rows) {
		r.fail("a batch of %d now lists %d", len(rows), len(handles))
	}
	exists := func(o *plainObject) bool { return r.model.objects[o.listedAs] == o }
	var left []components.Handle
	for i, row := range rows {
		if h := row.object.listedAs; exists(row.object) {
			if left = append(left, h); handles[i] != h {
				r.fail("a batch lists %d in place of %d", handles[i], h)
			}
		}
	}
	if c := r.column(); r.oneIn(2) {
		c.each(r, b, left)
	} else {
		c.write(r, b, func(i int) bool {
			return exists(rows[i].object) && rows[i].object.reshaped == rows[i].reshaped
		})
	}
}
