package place

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// Camera is the pose that the world's camera and its focus come to. The zero value moves nothing.
type Camera struct {
	Handles world.Span // that it moves

	anchor, shift vec
	scale         components.Vector
	turn          components.Rotation
}

func (v *Scene) findCamera() Camera {
	stored := v.world.Camera()
	pose := cameraPose(&stored)
	c := Camera{
		Handles: world.SpanOf(stored.Range),
		anchor:  vecOf(pose.Anchor), shift: vecOf(pose.Translation), scale: pose.Scale, turn: pose.Rotation,
	}
	if h, found := v.world.Followed(); found && c.follow(v, h) {
		return c
	}
	pose.Anchor = components.Vector{}
	if pose == neutralPose || stored.Range.Count <= 0 {
		return Camera{}
	}
	return c
}

// follow brings an object to the centre of the canvas, unless it is nowhere.
func (c *Camera) follow(v *Scene, h components.Handle) bool {
	family, focus := v.FamilyOf(h, new(Family)), v.world.Focus(h)
	if !family.Whole {
		return false
	}
	if c.Handles.Empty() {
		c.Handles = world.AllHandles
	}
	if focus.Zoom > 0 {
		c.scale.X *= focus.Zoom
		c.scale.Y *= focus.Zoom
	}
	canvas := v.world.Config.Size
	middle, at := canvas.Div(2), vec{x: family.At.X, y: family.At.Y}
	followed := at
	if b := focus.Bounds; b.W > 0 && b.H > 0 {
		at.x = keepWithin(at.x, b.X, b.W, middle.X, canvas.X, c.scale.X)
		at.y = keepWithin(at.y, b.Y, b.H, middle.Y, canvas.Y, c.scale.Y)
	}
	if v.world.Rules.Snap {
		corner, lean := v.jumpingCorner(h, family, c.scale)
		at.x = scrollTo(at.x, corner.x, at.x == followed.x, c.scale.X) + lean.x
		at.y = scrollTo(at.y, corner.y, at.y == followed.y, c.scale.Y) + lean.y
	}
	c.anchor = at
	c.shift = c.shift.plus(vec{x: float64(middle.X), y: float64(middle.Y)}.minus(at))
	return true
}

// jumpingCorner returns how far an object's corner is from its position, if its
// picture moves by whole pixels under a camera of some scale. Otherwise it returns zero.
// The camera is to lean a hair further, if that keeps mirrored texels from ending on pixels' centres.
func (v *Scene) jumpingCorner(h components.Handle, own *Family, scale components.Vector) (corner, lean vec) {
	b, _ := v.world.BatchOf(h)
	var c Columns
	v.Read(b, &c)
	unscaled := own.At.OnlyShifts() && scale.X == 1 && scale.Y == 1
	sharp := c.sampling(0) == components.SamplingNearest && own.At.UY == 0 && own.At.VX == 0 && c.OnlyShifts()
	if c.Surfaces == nil || !unscaled && !sharp {
		return corner, lean
	}
	s := Sprite{tiles: optional(c.tileMaps, 0), panel: optional(c.panels, 0)}
	v.FindPicture(&s.Picture, &c, 0)
	width, height := s.size()
	corner.x, corner.y = own.At.step(c.FromPivot(0, 0, 0, width, height))
	if !unscaled { // it is not snapped, and so an edge that lies halfway covers the pixel before
		pixel := vec{x: 1 / float64(scale.X), y: 1 / float64(scale.Y)}
		if c.Flip(0) != (components.Flip{}) {
			lean = vec{x: 1.0 / 256, y: 1.0 / 256} // the least that sampling tells apart
		}
		corner = corner.minus(pixel.scaled(centre - 0.5)).minus(lean)
	}
	return corner, lean
}

// scrollTo returns the coordinate near another that is a whole pixel on the canvas, which
// keeps objects from jittering against each other. While the camera follows a picture,
// it scrolls just when that picture's corner passes a pixel, so that this stands still.
func scrollTo(at, corner float64, follows bool, scale float32) float64 {
	pixels := float64(at * float64(scale))
	if !follows {
		return Snap(pixels) / float64(scale)
	}
	corner = float64(corner * float64(scale))
	return (Snap(pixels+corner) - Snap(corner)) / float64(scale)
}

// keepWithin moves the coordinate that shows at the middle of a canvas's side,
// until the whole side shows a part of some bounds. If they are too small for
// that, it centres them.
func keepWithin(at float64, first, length int32, middle, side int, scale float32) float64 {
	least := float64(first) + float64(middle)/float64(scale)
	most := float64(first) + float64(length) - float64(side-middle)/float64(scale)
	if least > most {
		return (least + most) / 2
	}
	return min(max(at, least), most)
}

// Moves reports whether the camera moves an object that has no parent.
func (c *Camera) Moves(objects *Columns, i int) bool {
	return c.Handles.Contains(objects.Handles[i]) && objects.fixed == nil
}

// Moved counts the objects of a batch that it moves, if they have no parents.
func (c *Camera) Moved(objects *Columns) (count int) {
	switch {
	case c.Handles.Empty() || objects.fixed != nil:
		return 0
	case c.Handles == world.AllHandles:
		return len(objects.Handles)
	}
	for _, h := range objects.Handles {
		if c.Handles.Contains(h) {
			count++
		}
	}
	return count
}

// AtRest returns a camera over the same objects that leaves them where they are.
func (c *Camera) AtRest() Camera { return Camera{Handles: c.Handles, scale: neutralPose.Scale} }

// Turns reports whether it does.
func (c *Camera) Turns() bool { return c.turn.Degrees != 0 }

// Warps reports whether it does more to any object than shift it.
func (c *Camera) Warps() bool {
	return !c.Handles.Empty() && (c.Turns() || c.scale.X != 1 || c.scale.Y != 1)
}

// Pan returns what a camera that does not warp adds to each point.
func (c *Camera) Pan() (x, y float64) { return c.shift.x, c.shift.y }

func (c *Camera) move(at *Placement) {
	switch scaleX, scaleY := float64(c.scale.X), float64(c.scale.Y); {
	case c.Turns():
		*at = c.turned(plane{vec{x: at.X, y: at.Y}, vec{x: at.UX, y: at.UY}, vec{x: at.VX, y: at.VY}})
	case c.Warps():
		at.X = float64((at.X-c.anchor.x)*scaleX) + c.shift.x + c.anchor.x
		at.Y = float64((at.Y-c.anchor.y)*scaleY) + c.shift.y + c.anchor.y
		at.UX, at.UY, at.VX, at.VY = at.UX*scaleX, at.UY*scaleY, at.VX*scaleX, at.VY*scaleY
	default:
		at.X, at.Y = at.X+c.shift.x, at.Y+c.shift.y
	}
}

func (c *Camera) turned(p plane) Placement {
	p.corner = p.corner.minus(c.anchor)
	p.move(c.scale, c.turn, c.shift)
	p.corner = p.corner.plus(c.anchor)
	return p.flat()
}

// back returns the way from the canvas to the points that the camera puts there.
func (c *Camera) back() Placement {
	forth := Placement{UX: 1, VY: 1}
	if !c.Handles.Empty() {
		c.move(&forth)
	}
	return forth.inverse()
}

// Unproject returns the point of the world that the camera puts at a pixel's corner.
func (c *Camera) Unproject(at image.Point) (x, y float64) {
	back := c.back()
	return back.point(float64(at.X), float64(at.Y))
}

// Sight returns an area outside which the camera shows no point on a target.
func (c *Camera) Sight(target image.Point) Area { return c.sightOf(image.Rectangle{Max: target}) }

func (c *Camera) sightOf(pixels image.Rectangle) Area {
	if c.Turns() && (c.turn.Axis.X != 0 || c.turn.Axis.Y != 0) {
		return Everywhere // since an object's depth counts too
	}
	const margin = 2 // for snapping and rounding
	back := c.back()
	return back.around(centresOf(pixels.Inset(-margin)))
}

// cameraPose returns the camera's pose as its channels have it.
func cameraPose(c *components.Camera) components.Pose {
	var off components.Timing
	pose, started := world.PoseOf(c.Pose), c.Anim.Start.Set
	if c.ScaleTo.Timing != off {
		pose.Scale = sampled(c.ScaleTo.Value, pose.Scale, started)
	}
	if c.RotateTo.Timing != off {
		pose.Rotation = sampled(c.RotateTo.Value, pose.Rotation, started)
	}
	if c.TranslateTo.Timing != off {
		pose.Translation = sampled(c.TranslateTo.Value, pose.Translation, started)
	}
	return pose
}
