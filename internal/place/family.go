package place

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Family is what an object hands down to its children, with all that it was handed.
type Family struct {
	Whole      bool // no ancestor is missing, and there are not too many
	OnlyShifts bool // it is whole, and neither warps, clips nor lags
	At         Placement
	Alpha      uint8
	Clip       image.Rectangle
	InCamera   bool

	order Order // for those without a depth, if an ancestor has one
	isLed bool
	lag   lag

	head  components.Handle
	known bool // the zero family is nobody's
}

// FamilyOf makes f the family that an object heads, unless it is that already, and
// returns it. It is safe for concurrent use.
func (v *Scene) FamilyOf(head components.Handle, f *Family) *Family {
	if !f.known || f.head != head {
		v.findFamily(head, f)
	}
	return f
}

func (v *Scene) findFamily(head components.Handle, f *Family) {
	*f = Family{head: head, known: true, Alpha: 255, Clip: AllPixels}
	p, h := planeAt(0, 0), head
	var c Columns
	var leader world.Batch
	isLed := false
	for range components.MaxAncestors {
		b, found := v.world.SharedBatchOf(h)
		if !found {
			return
		}
		v.Read(b, &c)
		c.pose3D(0, &p)
		f.Alpha = multiply(f.Alpha, c.Color(0).ARGB.Alpha())
		f.Clip = f.Clip.Intersect(c.clip(0))
		if !f.lag.has {
			f.lag = c.lag(0)
		}
		if !isLed && c.HasDepths() {
			leader, isLed = b, true
		}
		if c.Parents == nil {
			if isLed {
				v.lead(f, leader)
			}
			f.Whole, f.At, f.InCamera = true, p.flat(), v.Camera.Moves(&c, 0)
			f.OnlyShifts = f.At.OnlyShifts() && f.Clip == AllPixels && !f.lag.has
			return
		}
		h = c.Parents[0].Handle
	}
}

// carry takes a child's placement to where its family is.
func (f *Family) carry(at *Placement) {
	at.X, at.Y = f.At.point(at.X, at.Y)
	at.UX, at.UY = f.At.step(at.UX, at.UY)
	at.VX, at.VY = f.At.step(at.VX, at.VY)
}

// Fade returns a child's colour within the family.
func (f *Family) Fade(own components.ARGB) components.ARGB {
	return own.RGB().WithAlpha(multiply(own.Alpha(), f.Alpha))
}

// multiply rounds the product of two alphas to the nearest.
func multiply(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }
