package saves

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/world"
)

// Only the scene rules tell these objects from others, so the original has no such flags.
const (
	coloredFlag = 1 << 30
	blankFlag   = 1 << 31
)

// The bits of an object's CellFlags, and of its Control.
const (
	keepsLastCell  = 1
	showsFirstCell = 2
	detached       = 1
)

// motion is what objects and the camera have in common. A channel with no Timing is idle.
type motion struct {
	pose      components.Pose
	scale     components.ScaleTo
	rotate    components.RotateTo
	translate components.TranslateTo
}

func storeCamera(c components.Camera) savefile.Camera {
	stored := savefile.Camera{First: int32(c.Range.First), Count: c.Range.Count}
	stored.Object = savefile.NewObject()
	motion{c.Pose, c.ScaleTo, c.RotateTo, c.TranslateTo}.store(&stored.Object)
	storeClocks(&stored.Object, c.Anim)
	return stored
}

func loadCamera(stored *savefile.Camera) components.Camera {
	m := loadMotion(&stored.Object)
	return components.Camera{
		Range: components.Range{First: components.Handle(stored.First), Count: stored.Count},
		Pose:  m.pose, ScaleTo: m.scale, RotateTo: m.rotate, TranslateTo: m.translate,
	}
}

func storeObject(w *ecs.World, h components.Handle) savefile.NamedObject {
	o := savefile.NewObject()
	o.Position = savefile.Vector(valueOf(w.Transform, h))
	if _, isDetached := w.Detached.Get(h); isDetached {
		o.Control = detached
	}
	storeLook(w, h, &o)

	pose, posed := w.Pose.Get(h)
	if !posed {
		pose = components.NeutralPose()
	}
	motion{pose, valueOf(w.ScaleTo, h), valueOf(w.RotateTo, h), valueOf(w.TranslateTo, h)}.store(&o)
	if c, ok := w.Fade.Get(h); ok {
		o.Delays.Color, o.Durations.Color = storeTiming(c.Timing)
		o.ToColor = uint32(c.To)
	}
	if c, ok := w.Cells.Get(h); ok {
		o.Delays.Cell, o.Durations.Cell = storeTiming(c.Timing)
		o.Cells, o.CellColumns = c.Sheet.Count, c.Sheet.Columns
		o.CellFlags = flagIf[int32](c.KeepLast, keepsLastCell) | flagIf[int32](c.ShowFirst, showsFirstCell)
	}
	storeLoops(w, h, &o)
	storeClocks(&o, valueOf(w.Anim, h))
	return savefile.NamedObject{Handle: int32(h), Object: o}
}

// loadObject leaves the start of one-shot channels unset. It is a time of the run
// that saved, and a script that waited for it might wait for days.
func loadObject(w *ecs.World, stored *savefile.NamedObject) {
	h, o := components.Handle(stored.Handle), &stored.Object
	w.Transform.Set(h, components.Transform(o.Position))
	setIf(o.Control&detached != 0, w.Detached, h, components.Detached{})
	loadLook(w, h, o)
	loadLoops(w, h, o)

	m := loadMotion(o)
	setIf(m.pose != components.NeutralPose(), w.Pose, h, m.pose)
	if o.Flags&savefile.Visible == 0 {
		return
	}
	setIf(m.scale.Duration > 0, w.ScaleTo, h, m.scale)
	setIf(m.rotate.Duration > 0, w.RotateTo, h, m.rotate)
	setIf(m.translate.Duration > 0, w.TranslateTo, h, m.translate)
	setIf(o.Durations.Color > 0, w.Fade, h, components.Fade{
		Timing: loadTiming(o.Delays.Color, o.Durations.Color),
		To:     components.ARGB(o.ToColor),
	})
	setIf(o.Durations.Cell > 0, w.Cells, h, components.Cells{
		Timing:    loadTiming(o.Delays.Cell, o.Durations.Cell),
		Sheet:     components.Sheet{Count: o.Cells, Columns: o.CellColumns},
		KeepLast:  o.CellFlags&keepsLastCell != 0,
		ShowFirst: o.CellFlags&showsFirstCell != 0,
	})
}

func storeLook(w *ecs.World, h components.Handle, o *savefile.Object) {
	s, visible := w.Surface.Get(h)
	o.Slot = int32(s.Slot)
	o.Left, o.Right = s.Source.X, s.Source.X+s.Source.W
	o.Top, o.Bottom = s.Source.Y, s.Source.Y+s.Source.H
	if s.Blank {
		o.Right, o.Bottom = o.Left, o.Top
	}
	c, colored := w.Color.Get(h)
	if colored {
		o.Color, o.Mode = uint32(c.ARGB), int32(c.Mode)
	}
	o.Flags |= flagIf[uint32](visible, savefile.Visible)
	if w.Config().Rules == components.SceneRules {
		o.Flags |= flagIf[uint32](colored, coloredFlag) | flagIf[uint32](s.Blank, blankFlag)
	}
}

func loadLook(w *ecs.World, h components.Handle, o *savefile.Object) {
	setIf(o.Flags&savefile.Visible != 0, w.Surface, h, world.Spanning(components.Surface{
		Slot:   components.Slot(o.Slot),
		Source: components.Rect{X: o.Left, Y: o.Top, W: o.Right - o.Left, H: o.Bottom - o.Top},
		Blank:  o.Flags&blankFlag != 0,
	}))
	c := components.Color{ARGB: components.ARGB(o.Color)}
	if o.Mode > 0 && o.Mode <= int32(components.ModeSubtract) { // AGE has no others
		c.Mode = components.Mode(o.Mode)
	}
	plain := c == components.Color{ARGB: components.White} && o.Flags&coloredFlag == 0
	setIf(!plain || o.Durations.Color > 0 || o.LoopPeriods.Color > 0, w.Color, h, c)
}

func (m motion) store(o *savefile.Object) {
	m.pose, m.rotate.To = world.PoseOf(m.pose), world.RotationOf(m.rotate.To)
	o.Anchor = savefile.Vector(m.pose.Anchor)
	o.Scale = savefile.ScaleMatrix(savefile.Vector(m.pose.Scale))
	o.Axis, o.Degrees, o.Rotation = storeRotation(m.pose.Rotation)
	o.Translation = savefile.TranslationMatrix(savefile.Vector(m.pose.Translation))

	o.Delays.Scale, o.Durations.Scale = storeTiming(m.scale.Timing)
	if o.Durations.Scale > 0 {
		o.ToScale = savefile.ScaleMatrix(savefile.Vector(m.scale.To))
	}
	o.Delays.Rotation, o.Durations.Rotation = storeTiming(m.rotate.Timing)
	o.ToAxis, o.ToDegrees, o.ToRotation = storeRotation(m.rotate.To)
	o.Delays.Translation, o.Durations.Translation = storeTiming(m.translate.Timing)
	o.ToTranslation = savefile.TranslationMatrix(savefile.Vector(m.translate.To))

	onlyAnchored := motion{pose: components.NeutralPose()}
	onlyAnchored.pose.Anchor = m.pose.Anchor
	o.Posed = flagIf[uint32](m != onlyAnchored, 1)
}

func loadMotion(o *savefile.Object) (m motion) {
	m.pose = components.Pose{
		Anchor:      components.Vector(o.Anchor),
		Scale:       world.Meant(components.Vector(o.Scale.Scale())),
		Rotation:    loadRotation(o.Axis, o.Degrees),
		Translation: components.Vector(o.Translation.Translation()),
	}
	if o.Durations.Scale > 0 {
		m.scale.Timing = loadTiming(o.Delays.Scale, o.Durations.Scale)
		m.scale.To = components.Vector(o.ToScale.Scale())
	}
	if o.Durations.Rotation > 0 {
		m.rotate.Timing = loadTiming(o.Delays.Rotation, o.Durations.Rotation)
		m.rotate.To = loadRotation(o.ToAxis, o.ToDegrees)
	}
	if o.Durations.Translation > 0 {
		m.translate.Timing = loadTiming(o.Delays.Translation, o.Durations.Translation)
		m.translate.To = components.Vector(o.ToTranslation.Translation())
	}
	return m
}

// storeRotation gives the axis and angle, and the matrix by which the original draws.
func storeRotation(r components.Rotation) (savefile.Vector, float32, savefile.Matrix) {
	axis := savefile.Vector(r.Axis)
	return axis, r.Degrees, savefile.RotationMatrix(axis, r.Degrees)
}

func loadRotation(axis savefile.Vector, degrees float32) components.Rotation {
	return components.Rotation{Axis: world.Meant(components.Vector(axis)), Degrees: degrees}
}

// storeTiming makes the last millisecond of a mere delay a duration, since none means idle.
func storeTiming(t components.Timing) (delay, duration int32) {
	if t.Delay > 0 && t.Duration <= 0 {
		return t.Delay - 1, 1
	}
	return t.Delay, t.Duration
}

func loadTiming(delay, duration int32) components.Timing {
	return components.Timing{Delay: delay, Duration: duration}
}

// storeClocks comes last, since it sums up the channels.
func storeClocks(o *savefile.Object, anim components.Anim) {
	var idle savefile.PerChannel
	o.Start = int32(anim.Start.At)
	o.Flags |= flagIf[uint32](o.Durations != idle, savefile.HasOneShot)
	o.Flags |= flagIf[uint32](o.LoopPeriods != idle, savefile.HasLoop)
}

func storeLoops(w *ecs.World, h components.Handle, o *savefile.Object) {
	starts, periods := &o.LoopStarts, &o.LoopPeriods
	if l, ok := w.LoopColor.Get(h); ok {
		starts.Color, periods.Color = storeLoop(l.Loop)
		o.LoopColor = uint32(l.To)
	}
	if l, ok := w.LoopScale.Get(h); ok {
		starts.Scale, periods.Scale = storeLoop(l.Loop)
		o.LoopScale = savefile.ScaleMatrix(savefile.Vector(l.To))
	}
	if l, ok := w.LoopRotate.Get(h); ok {
		starts.Rotation, periods.Rotation = storeLoop(l.Loop)
		o.LoopAxis = savefile.Vector(world.RotationOf(components.Rotation{Axis: l.Axis, Degrees: 1}).Axis)
	}
	if l, ok := w.LoopTranslate.Get(h); ok {
		starts.Translation, periods.Translation = storeLoop(l.Loop)
		o.LoopTranslation = savefile.TranslationMatrix(savefile.Vector(l.To))
	}
	if l, ok := w.LoopCells.Get(h); ok {
		starts.Cell, periods.Cell = storeLoop(l.Loop)
		o.Cells, o.CellColumns = l.Sheet.Count, l.Sheet.Columns
	}
}

func loadLoops(w *ecs.World, h components.Handle, o *savefile.Object) {
	starts, periods := &o.LoopStarts, &o.LoopPeriods
	setIf(periods.Color > 0, w.LoopColor, h, components.LoopColor{
		Loop: loadLoop(starts.Color, periods.Color),
		To:   components.ARGB(o.LoopColor),
	})
	setIf(periods.Scale > 0, w.LoopScale, h, components.LoopScale{
		Loop: loadLoop(starts.Scale, periods.Scale),
		To:   components.Vector(o.LoopScale.Scale()),
	})
	setIf(periods.Rotation > 0, w.LoopRotate, h, components.LoopRotate{
		Loop: loadLoop(starts.Rotation, periods.Rotation),
		Axis: world.Meant(components.Vector(o.LoopAxis)),
	})
	setIf(periods.Translation > 0, w.LoopTranslate, h, components.LoopTranslate{
		Loop: loadLoop(starts.Translation, periods.Translation),
		To:   components.Vector(o.LoopTranslation.Translation()),
	})
	setIf(periods.Cell > 0, w.LoopCells, h, components.LoopCells{
		Loop:  loadLoop(starts.Cell, periods.Cell),
		Sheet: components.Sheet{Count: o.Cells, Columns: o.CellColumns},
	})
}

func storeLoop(l components.Loop) (start, period int32) { return int32(l.Start.At), l.Period }

func loadLoop(start, period int32) components.Loop {
	began := components.Start{At: components.Millis(start), Set: start != 0}
	return components.Loop{Period: period, Start: began}
}

// valueOf returns a component, or zero if the object has none.
func valueOf[T any](column ecs.Column[T], h components.Handle) T {
	value, _ := column.Get(h)
	return value
}

func setIf[T any](wanted bool, column ecs.Column[T], h components.Handle, value T) {
	if wanted {
		column.Set(h, value)
	}
}

func flagIf[T int32 | uint32](set bool, flag T) T {
	if set {
		return flag
	}
	return 0
}
