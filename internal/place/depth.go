package place

import (
	"cmp"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Order is what puts an object behind or before the others of its layer. Where two
// are equal, the handles decide.
type Order struct {
	Depth  DepthKey
	Leader components.Handle // whose depth that is: an ancestor's, or else its own
}

// DepthKey is a depth as a number that sorts alike.
type DepthKey uint32

const signBit = 1 << 31

// KeyOf takes NaN and -0 for 0.
func KeyOf(depth float32) DepthKey {
	bits := math.Float32bits(depth)
	if !(depth < 0 || depth > 0) {
		bits = 0
	}
	return DepthKey(bits ^ (uint32(int32(bits)>>31) | signBit))
}

// Stacked is an object with its order.
type Stacked struct {
	Handle components.Handle
	Order
}

// Compare orders two objects from back to front.
func (a Stacked) Compare(b Stacked) int {
	if !world.LayerAround(a.Handle).Contains(b.Handle) {
		return cmp.Compare(a.Handle, b.Handle)
	}
	return cmp.Or(cmp.Compare(a.Depth, b.Depth), cmp.Compare(a.Leader, b.Leader), cmp.Compare(a.Handle, b.Handle))
}

// HasDepths reports whether the objects have depths of their own.
func (c *Columns) HasDepths() bool { return c.depths != nil || c.sortsByY != nil }

// OrderOf returns an object's order. It keeps the last family that it has needed.
func (v *Scene) OrderOf(c *Columns, i int, last *Family) Order {
	if c.Parents == nil {
		return c.OwnOrder(i)
	}
	return c.orderIn(v.FamilyAbove(c, i, last), i)
}

// OwnOrder is [Scene.OrderOf] for an object that has no parent.
func (c *Columns) OwnOrder(i int) Order { return c.orderAt(i, c.Transforms[i].Y) }

func (c *Columns) orderIn(f *Family, i int) Order {
	if f.isLed && !c.HasDepths() {
		return f.order
	}
	_, y := f.At.point(float64(c.Transforms[i].X), float64(c.Transforms[i].Y))
	return c.orderAt(i, float32(y))
}

func (c *Columns) orderAt(i int, y float32) Order {
	if c.sortsByY == nil {
		y = 0
	}
	if c.depths != nil {
		y += float32(c.depths[i])
	}
	return Order{KeyOf(y), c.Handles[i]}
}

// lead gives a whole family the order of an ancestor, exactly as that finds its own.
func (v *Scene) lead(f *Family, leader world.Batch) {
	var c Columns
	v.Read(leader, &c)
	if f.isLed = true; c.Parents == nil {
		f.order = c.OwnOrder(0)
		return
	}
	var above Family
	v.findFamily(c.Parents[0].Handle, &above)
	f.order = c.orderIn(&above, 0)
}
