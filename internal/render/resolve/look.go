package resolve

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Placement takes the point (u, v) of a source rectangle to the point
// (X + u*UX + v*VX, Y + u*UY + v*VY) of the target.
type Placement struct{ X, Y, UX, UY, VX, VY float64 }

func (p *Placement) onlyShifts() bool { return p.UX == 1 && p.UY == 0 && p.VX == 0 && p.VY == 1 }

// Filtered reports whether texels fall between pixels, and so are interpolated.
func (p Placement) Filtered() bool {
	return !p.onlyShifts() || p.X != math.Floor(p.X) || p.Y != math.Floor(p.Y)
}

// view is what all objects of one frame share.
type view struct {
	rules       stage.Rules
	surfaces    *surface.Store
	canvas      image.Point
	cameraRange components.Range // empty if the camera moves nothing
	camera      components.Pose
}

func viewOf(w *world.World) view {
	camera := w.Camera()
	v := view{
		rules:    stage.RulesOf(w.Config.Rules),
		surfaces: w.Surfaces,
		canvas:   w.Config.Size,
		camera:   cameraPose(&camera),
	}
	still := neutralPose
	still.Anchor = v.camera.Anchor
	if v.camera != still {
		v.cameraRange = camera.Range
	}
	return v
}

// picture is what an object shows.
type picture struct {
	stage.Area               // clipped; it may be empty
	source     raster.Source // a slot, or White
	dx, dy     float64       // how far clipping has moved its corner
}

func (v *view) picture(c *columns, i int) picture {
	shown := &c.surfaces[i]
	if shown.Blank || c.cells != nil && c.cells[i].Value == -1 {
		return picture{}
	}
	size := v.surfaces.Size(shown.Slot)
	if size == (image.Point{}) && v.rules.Fills && c.colored() {
		fill := components.Rect{W: shown.Source.W, H: shown.Source.H}
		return picture{Area: v.rules.Source(fill, v.canvas), source: raster.White}
	}
	whole := v.rules.Source(shown.Source, size)
	if c.cells != nil {
		whole = whole.Cell(c.cells[i].Sheet, c.cells[i].Value)
	} else if c.loopCells != nil {
		whole = whole.Cell(c.loopCells[i].Sheet, c.loopCells[i].Value)
	}
	part := whole.Clip(size)
	return picture{part, raster.Source(shown.Slot), float64(part.X - whole.X), float64(part.Y - whole.Y)}
}

func (v *view) place(c *columns, i int, shown *picture) Placement {
	pose, loop := c.pose(i), c.loopPose(i)
	p := planeAt(float64(c.transforms[i].X)+shown.dx, float64(c.transforms[i].Y)+shown.dy)
	p.corner = p.corner.minus(vecOf(pose.Anchor))
	p.move(pose.Scale, pose.Rotation, pose.Translation)
	p.move(loop.Scale, loop.Rotation, loop.Translation)
	p.corner = p.corner.plus(vecOf(pose.Anchor))
	if v.cameraRange.Contains(c.handles[i]) {
		p.corner = p.corner.minus(vecOf(v.camera.Anchor))
		p.move(v.camera.Scale, v.camera.Rotation, v.camera.Translation)
		p.corner = p.corner.plus(vecOf(v.camera.Anchor))
	}

	at := Placement{p.corner.x, p.corner.y, p.right.x, p.right.y, p.down.x, p.down.y}
	if v.rules.Snap && at.onlyShifts() {
		at.X, at.Y = crowd.Snap(at.X), crowd.Snap(at.Y)
	}
	return at
}

// shift is place for an object that is neither scaled nor turned, before snapping.
// It adds in the same order, so that it rounds in the same way.
func (v *view) shift(c *columns, i int, shown *picture) (x, y float64, ok bool) {
	pose := c.storedPose(i)
	if c.mayWarp() || !onlyShifts(pose) {
		return 0, 0, false
	}
	by := pose.Translation
	if c.shifts != nil {
		by = sampled(c.shifts[i].Value, by, c.started(i))
	}
	x = float64(c.transforms[i].X) + shown.dx - float64(pose.Anchor.X) + float64(by.X)
	y = float64(c.transforms[i].Y) + shown.dy - float64(pose.Anchor.Y) + float64(by.Y)
	if c.loopShifts != nil {
		x += float64(c.loopShifts[i].Value.X)
		y += float64(c.loopShifts[i].Value.Y)
	}
	x += float64(pose.Anchor.X)
	y += float64(pose.Anchor.Y)
	if !v.cameraRange.Contains(c.handles[i]) {
		return x, y, true
	}
	camera := &v.camera
	x = x - float64(camera.Anchor.X) + float64(camera.Translation.X) + float64(camera.Anchor.X)
	y = y - float64(camera.Anchor.Y) + float64(camera.Translation.Y) + float64(camera.Anchor.Y)
	return x, y, onlyShifts(camera)
}

func onlyShifts(p *components.Pose) bool {
	return p.Scale.X == 1 && p.Scale.Y == 1 && p.Rotation.Degrees == 0
}

// Look is all that decides how one visible object is drawn.
type Look struct {
	Slot    components.Slot
	Fill    bool            // the slot is empty, and white stands in for it
	Source  components.Rect // within the picture; zero if there is nothing to draw
	Place   Placement
	Color   components.Color
	Colored bool // it was given a colour
}

// LookOf resolves one object from its components as they are.
func LookOf(w *world.World, h components.Handle) (look Look, visible bool) {
	b, found := w.BatchOf(h)
	if !found || w.Surface.Read(b) == nil {
		return look, false
	}
	var c columns
	c.read(w, b)
	v := viewOf(w)
	shown := v.picture(&c, 0)
	look = Look{Slot: c.surfaces[0].Slot, Place: v.place(&c, 0, &shown), Color: c.color(0), Colored: c.colored()}
	if !shown.Empty() {
		look.Fill = shown.source == raster.White
		look.Source = components.Rect{X: int32(shown.X), Y: int32(shown.Y), W: int32(shown.W), H: int32(shown.H)}
	}
	return look, true
}
