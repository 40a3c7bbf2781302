package resolve

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/world"
)

// camera is the pose that the world's camera and its focus come to.
type camera struct {
	handles       world.Span // empty if it moves nothing
	anchor, shift vec
	scale         components.Vector
	turn          components.Rotation
}

func (v *view) findCamera() camera {
	stored := v.world.Camera()
	pose := cameraPose(&stored)
	c := camera{
		handles: world.SpanOf(stored.Range),
		anchor:  vecOf(pose.Anchor), shift: vecOf(pose.Translation), scale: pose.Scale, turn: pose.Rotation,
	}
	if focus, at, found := v.findFocus(); found {
		c.follow(v, focus, at)
		return c
	}
	pose.Anchor = components.Vector{}
	if pose == neutralPose || stored.Range.Count <= 0 {
		return camera{}
	}
	return c
}

// findFocus also returns where the object that has it is.
func (v *view) findFocus() (focus components.Focus, at vec, found bool) {
	focused := v.world.Focused.Handles()
	if len(focused) == 0 {
		return focus, at, false
	}
	h := focused[len(focused)-1]
	focus, _ = v.world.Focus.Get(h)
	f := v.familyOf(h)
	return focus, vec{x: f.place.X, y: f.place.Y}, f.whole
}

// follow brings a point to the centre of the canvas.
func (c *camera) follow(v *view, focus components.Focus, at vec) {
	if c.handles.First >= c.handles.End {
		c.handles = world.AllHandles
	}
	if focus.Zoom > 0 {
		c.scale.X *= focus.Zoom
		c.scale.Y *= focus.Zoom
	}
	middle := v.canvas.Div(2)
	if b := focus.Bounds; b.W > 0 && b.H > 0 {
		at.x = keepWithin(at.x, b.X, b.W, middle.X, v.canvas.X, c.scale.X)
		at.y = keepWithin(at.y, b.Y, b.H, middle.Y, v.canvas.Y, c.scale.Y)
	}
	if v.rules.Snap {
		// Scrolling by whole pixels keeps objects from jittering against each other.
		at.x = crowd.Snap(float64(at.x*float64(c.scale.X))) / float64(c.scale.X)
		at.y = crowd.Snap(float64(at.y*float64(c.scale.Y))) / float64(c.scale.Y)
	}
	c.anchor = at
	c.shift = c.shift.plus(vec{x: float64(middle.X), y: float64(middle.Y)}.minus(at))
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

// moves reports whether the camera moves an object that has no parent.
func (c *camera) moves(objects *columns, i int) bool {
	return c.handles.Contains(objects.handles[i]) && objects.fixed == nil
}

// moved counts the objects of a batch that it moves.
func (c *camera) moved(objects *columns) (count int) {
	if c.handles.First >= c.handles.End {
		return 0
	}
	for i := range objects.handles {
		if c.moves(objects, i) {
			count++
		}
	}
	return count
}

func (c *camera) turns() bool { return c.turn.Degrees != 0 }

// warps reports whether it does more to any object than shift it.
func (c *camera) warps() bool {
	return c.handles.First < c.handles.End && (c.turns() || c.scale.X != 1 || c.scale.Y != 1)
}

func (c *camera) move(p *plane) {
	p.corner = p.corner.minus(c.anchor)
	p.move(c.scale, c.turn, c.shift)
	p.corner = p.corner.plus(c.anchor)
}

// moveCorner is move for an upright picture, under a camera that does not turn.
// It adds in the same order, so that it rounds in the same way.
func (c *camera) moveCorner(x, y float64) (float64, float64) {
	return float64((x-c.anchor.x)*float64(c.scale.X)) + c.shift.x + c.anchor.x,
		float64((y-c.anchor.y)*float64(c.scale.Y)) + c.shift.y + c.anchor.y
}

// pan is moveCorner for a crowd, under a camera that does not warp.
func (c *camera) pan() crowd.Pan {
	return crowd.Pan{
		{X: -c.anchor.x, Y: -c.anchor.y}, {X: c.shift.x, Y: c.shift.y}, {X: c.anchor.x, Y: c.anchor.y},
	}
}

// back returns the way from the canvas to the points that the camera puts there.
func (c *camera) back() Placement {
	p := planeAt(0, 0)
	if c.handles.First < c.handles.End {
		c.move(&p)
	}
	forth := p.flat()
	return forth.inverse()
}

// sight returns an area outside which the camera shows no point on a target.
func (c *camera) sight(target image.Point) area {
	if c.turns() && (c.turn.Axis.X != 0 || c.turn.Axis.Y != 0) {
		return everywhere // since an object's depth counts too
	}
	const margin = 2 // for snapping and rounding
	back := c.back()
	return back.around(centresOf(image.Rectangle{Max: target}.Inset(-margin)))
}

// cameraPose returns the camera's pose as its channels have it.
func cameraPose(c *components.Camera) components.Pose {
	var off components.Timing
	pose, started := c.Pose, c.Anim.Start.Set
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
