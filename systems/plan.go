package systems

import (
	"image"
	"math"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/crowd"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

// Blend is how an object's texels meet the pixels below.
type Blend uint8

// The blends. A texel's own alpha counts in each.
const (
	Opaque   Blend = iota // the object was never given a colour
	Alpha                 // components.ModeNormal
	Additive              // components.ModeAdd
	Copy                  // components.ModeCopy
	Subtract              // components.ModeSubtract
)

// String returns the blend's name in lower case.
func (b Blend) String() string {
	return [...]string{"opaque", "alpha", "additive", "copy", "subtract"}[b]
}

// Plan is all that decides how a visible object is drawn.
type Plan struct {
	Slot     components.Slot
	Colorkey components.Colorkey // that the slot's picture was loaded with
	Fill     bool                // the slot is empty, and white stands in for it
	Source   components.Rect     // within the picture; zero if there is nothing to draw
	Place    Placement
	Alpha    uint8
	Tint     components.RGB
	Blend    Blend
}

// Placement takes the point (u, v) of a source rectangle to the point
// (X + u*UX + v*VX, Y + u*UY + v*VY) of the target.
type Placement struct{ X, Y, UX, UY, VX, VY float64 }

func (p *Placement) onlyShifts() bool { return p.UX == 1 && p.UY == 0 && p.VX == 0 && p.VY == 1 }

// Filtered reports whether texels fall between pixels, and so are interpolated.
func (p Placement) Filtered() bool {
	return !p.onlyShifts() || p.X != math.Floor(p.X) || p.Y != math.Floor(p.Y)
}

// view is what the plans of one frame share.
type view struct {
	stage       *stage.Stage
	canvas      image.Point
	cameraRange components.Range // empty if the camera moves nothing
	camera      components.Pose
}

func viewOf(w *ecs.World, s *stage.Stage) view {
	c := w.Camera()
	v := view{stage: s, canvas: w.Config().Size, camera: c.Pose}
	if c.ScaleTo.Timing != (components.Timing{}) {
		v.camera.Scale = c.ScaleTo.Value
	}
	if c.RotateTo.Timing != (components.Timing{}) {
		v.camera.Rotation = c.RotateTo.Value
	}
	if c.TranslateTo.Timing != (components.Timing{}) {
		v.camera.Translation = c.TranslateTo.Value
	}
	still := neutralPose
	if still.Anchor = v.camera.Anchor; v.camera != still {
		v.cameraRange = c.Range
	}
	return v
}

// looks is the columns of a batch that bear on its plans. Those that it lacks are nil.
type looks struct {
	handles    []components.Handle
	surfaces   []components.Surface
	transforms []components.Transform
	colors     []components.Color
	fades      []components.Fade
	pulses     []components.LoopColor
	poses      []components.Pose
	scales     []components.ScaleTo
	turns      []components.RotateTo
	shifts     []components.TranslateTo
	loopScales []components.LoopScale
	loopTurns  []components.LoopRotate
	loopShifts []components.LoopTranslate
	cells      []components.Cells
	loopCells  []components.LoopCells
}

func (l *looks) read(w *ecs.World, b ecs.Batch) {
	l.handles, l.surfaces, l.transforms = b.Handles(), w.Surface.Read(b), w.Transform.Read(b)
	l.colors, l.fades, l.pulses = w.Color.Read(b), w.Fade.Read(b), w.LoopColor.Read(b)
	l.poses, l.scales, l.turns, l.shifts = w.Pose.Read(b), w.ScaleTo.Read(b), w.RotateTo.Read(b), w.TranslateTo.Read(b)
	l.loopScales, l.loopTurns, l.loopShifts = w.LoopScale.Read(b), w.LoopRotate.Read(b), w.LoopTranslate.Read(b)
	l.cells, l.loopCells = w.Cells.Read(b), w.LoopCells.Read(b)
}

func (l *looks) colored() bool { return l.colors != nil || l.fades != nil || l.pulses != nil }

func (l *looks) mayWarp() bool {
	return l.scales != nil || l.turns != nil || l.loopScales != nil || l.loopTurns != nil
}

func (l *looks) color(i int) components.Color {
	c := components.Color{ARGB: components.White}
	if l.colors != nil {
		c = l.colors[i]
	}
	if l.pulses != nil {
		c.ARGB = l.pulses[i].Value
	} else if l.fades != nil {
		c.ARGB = l.fades[i].Value
	}
	return c
}

// picture is what an object shows.
type picture struct {
	area                 // clipped; it may be empty
	source raster.Source // a slot, or White
	dx, dy float64       // how far clipping has moved its corner
}

func (v *view) picture(l *looks, i int) picture {
	shown, rules := &l.surfaces[i], &v.stage.Rules
	size := v.stage.Surfaces.Size(shown.Slot)
	switch {
	case shown.Blank || l.cells != nil && l.cells[i].Value == noCell:
		return picture{}
	case size == image.Point{} && rules.Fills && l.colored():
		return picture{area: sourceOf(components.Rect{W: shown.Source.W, H: shown.Source.H}, v.canvas, rules), source: raster.White}
	}
	whole := sourceOf(shown.Source, size, rules)
	if l.cells != nil {
		whole = whole.cell(l.cells[i].Sheet, l.cells[i].Value)
	} else if l.loopCells != nil {
		whole = whole.cell(l.loopCells[i].Sheet, l.loopCells[i].Value)
	}
	part := whole.clip(size)
	return picture{part, raster.Source(shown.Slot), float64(part.x - whole.x), float64(part.y - whole.y)}
}

func (v *view) place(l *looks, i int, shown *picture) Placement {
	pose, loop := neutralPose, neutralPose
	if l.poses != nil {
		pose = l.poses[i]
	}
	if l.scales != nil {
		pose.Scale = l.scales[i].Value
	}
	if l.turns != nil {
		pose.Rotation = l.turns[i].Value
	}
	if l.shifts != nil {
		pose.Translation = l.shifts[i].Value
	}
	if l.loopScales != nil {
		loop.Scale = l.loopScales[i].Value
	}
	if l.loopTurns != nil {
		loop.Rotation = components.Rotation{Axis: l.loopTurns[i].Axis, Degrees: float32(l.loopTurns[i].Value)}
	}
	if l.loopShifts != nil {
		loop.Translation = l.loopShifts[i].Value
	}

	p := planeAt(float64(l.transforms[i].X)+shown.dx, float64(l.transforms[i].Y)+shown.dy)
	p.corner = p.corner.minus(vecOf(pose.Anchor))
	p.move(pose.Scale, pose.Rotation, pose.Translation)
	p.move(loop.Scale, loop.Rotation, loop.Translation)
	p.corner = p.corner.plus(vecOf(pose.Anchor))
	if c := &v.camera; v.cameraRange.Contains(l.handles[i]) {
		p.corner = p.corner.minus(vecOf(c.Anchor))
		p.move(c.Scale, c.Rotation, c.Translation)
		p.corner = p.corner.plus(vecOf(c.Anchor))
	}

	at := Placement{p.corner.x, p.corner.y, p.right.x, p.right.y, p.down.x, p.down.y}
	if v.stage.Rules.Snap && at.onlyShifts() {
		at.X, at.Y = crowd.Snap(at.X), crowd.Snap(at.Y)
	}
	return at
}

// shift is place for an object that is neither scaled nor turned, before snapping.
func (v *view) shift(l *looks, i int, shown *picture) (x, y float64, ok bool) {
	if l.mayWarp() {
		return 0, 0, false
	}
	pose := &neutralPose
	if l.poses != nil {
		pose = &l.poses[i]
	}
	by := &pose.Translation
	if l.shifts != nil {
		by = &l.shifts[i].Value
	}
	x = float64(l.transforms[i].X) + shown.dx - float64(pose.Anchor.X) + float64(by.X)
	y = float64(l.transforms[i].Y) + shown.dy - float64(pose.Anchor.Y) + float64(by.Y)
	if l.loopShifts != nil {
		x, y = x+float64(l.loopShifts[i].Value.X), y+float64(l.loopShifts[i].Value.Y)
	}
	x, y, ok = x+float64(pose.Anchor.X), y+float64(pose.Anchor.Y), onlyShifts(pose)
	if c := &v.camera; v.cameraRange.Contains(l.handles[i]) {
		x = x - float64(c.Anchor.X) + float64(c.Translation.X) + float64(c.Anchor.X)
		y = y - float64(c.Anchor.Y) + float64(c.Translation.Y) + float64(c.Anchor.Y)
		ok = ok && onlyShifts(c)
	}
	return x, y, ok
}

func onlyShifts(p *components.Pose) bool {
	return p.Scale.X == 1 && p.Scale.Y == 1 && p.Rotation.Degrees == 0
}

// PlanOf returns the plan of a visible object, from its components as they are.
func PlanOf(w *ecs.World, h components.Handle) (plan Plan, visible bool) {
	b, found := w.BatchOf(h)
	if !found || w.Surface.Read(b) == nil {
		return plan, false
	}
	var l looks
	l.read(w, b)
	v := viewOf(w, stage.Of(w))
	shown, color, slot := v.picture(&l, 0), l.color(0), l.surfaces[0].Slot
	plan = Plan{
		Slot: slot, Colorkey: v.stage.Surfaces.Info(slot).Colorkey, Place: v.place(&l, 0, &shown),
		Alpha: color.ARGB.Alpha(), Tint: color.ARGB.RGB(),
	}
	if !shown.empty() {
		plan.Fill = shown.source == raster.White
		plan.Source = components.Rect{X: int32(shown.x), Y: int32(shown.y), W: int32(shown.w), H: int32(shown.h)}
	}
	if l.colored() {
		plan.Blend = Alpha
		if color.Mode <= components.ModeSubtract {
			plan.Blend += Blend(color.Mode)
		}
	}
	return plan, true
}
