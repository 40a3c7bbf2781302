package resolve

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
)

// columns are those of a batch that bear on how it looks. Those that it lacks are nil.
//
// A channel that was set after Animate ran has no sample yet: its clock has not
// started and its Value is zero. Until it has one, the stored value stands.
type columns struct {
	handles    []components.Handle
	surfaces   []components.Surface
	transforms []components.Transform
	colors     []components.Color
	poses      []components.Pose

	clocks []components.Anim
	fades  []components.Fade
	scales []components.ScaleTo
	turns  []components.RotateTo
	shifts []components.TranslateTo
	cells  []components.Cells

	loopColors []components.LoopColor
	loopScales []components.LoopScale
	loopTurns  []components.LoopRotate
	loopShifts []components.LoopTranslate
	loopCells  []components.LoopCells

	pivots    []components.Pivot
	flips     []components.Flip
	parents   []components.Parent
	clips     []components.Clip
	fixed     []components.Fixed
	samplings []components.Sampling
	tileMaps  []components.TileMap
	panels    []components.Panel
}

func (c *columns) read(w *world.World, b world.Batch) {
	c.handles = b.Handles()
	c.surfaces = w.Surface.Read(b)
	c.transforms = w.Transform.Read(b)
	c.colors = w.Color.Read(b)
	c.poses = w.Pose.Read(b)

	c.clocks = w.Anim.Read(b)
	c.fades = w.Fade.Read(b)
	c.scales = w.ScaleTo.Read(b)
	c.turns = w.RotateTo.Read(b)
	c.shifts = w.TranslateTo.Read(b)
	c.cells = w.Cells.Read(b)

	c.loopColors = w.LoopColor.Read(b)
	c.loopScales = w.LoopScale.Read(b)
	c.loopTurns = w.LoopRotate.Read(b)
	c.loopShifts = w.LoopTranslate.Read(b)
	c.loopCells = w.LoopCells.Read(b)

	c.pivots = w.Pivot.Read(b)
	c.flips = w.Flip.Read(b)
	c.parents = w.Parent.Read(b)
	c.clips = w.Clip.Read(b)
	c.fixed = w.Fixed.Read(b)
	c.samplings = w.Sampling.Read(b)
	c.tileMaps = w.TileMap.Read(b)
	c.panels = w.Panel.Read(b)
}

func (c *columns) colored() bool { return c.colors != nil || c.fades != nil || c.loopColors != nil }

func (c *columns) hasSheets() bool { return c.cells != nil || c.loopCells != nil }

func (c *columns) isPosed() bool { return c.poses != nil || c.shifts != nil }

func (c *columns) isComposite() bool { return c.tileMaps != nil || c.panels != nil }

// isUpright reports whether a corner says all about where each object is, unless
// its stored pose scales or turns it.
func (c *columns) isUpright() bool {
	warps := c.scales != nil || c.turns != nil || c.loopScales != nil || c.loopTurns != nil
	placed := c.pivots != nil || c.flips != nil || c.parents != nil || c.clips != nil
	return !warps && !placed && !c.isComposite()
}

// optional returns an object's component, or nil if its batch lacks them.
func optional[T any](column []T, i int) *T {
	if column == nil {
		return nil
	}
	return &column[i]
}

func (c *columns) position(i int) vec {
	return vec{x: float64(c.transforms[i].X), y: float64(c.transforms[i].Y)}
}

func (c *columns) sampling(i int) components.Sampling {
	if c.samplings == nil {
		return components.SamplingSmooth
	}
	return c.samplings[i]
}

func (c *columns) clip(i int) image.Rectangle {
	if c.clips == nil {
		return allPixels
	}
	r := c.clips[i]
	x, y := float64(r.X), float64(r.Y)
	return area{x, y, x + float64(r.W), y + float64(r.H)}.pixels()
}

func (c *columns) started(i int) bool { return c.clocks != nil && c.clocks[i].Start.Set }

// sampled returns a channel's value, or the stored one if it has no sample yet.
func sampled[T comparable](value, stored T, started bool) T {
	if !started && value == *new(T) {
		return stored
	}
	return value
}

func (c *columns) color(i int) components.Color {
	color := components.Color{ARGB: components.White}
	if c.colors != nil {
		color = c.colors[i]
	}
	if c.fades != nil {
		color.ARGB = sampled(c.fades[i].Value, color.ARGB, c.started(i))
	}
	if c.loopColors != nil {
		color.ARGB = sampled(c.loopColors[i].Value, color.ARGB, c.loopColors[i].Start.Set)
	}
	return color
}

var neutralPose = components.NeutralPose()

func (c *columns) storedPose(i int) *components.Pose {
	if c.poses == nil {
		return &neutralPose
	}
	return &c.poses[i]
}

// pose returns an object's pose as its one-shot channels have it.
func (c *columns) pose(i int) components.Pose {
	pose := *c.storedPose(i)
	if c.scales != nil {
		pose.Scale = sampled(c.scales[i].Value, pose.Scale, c.started(i))
	}
	if c.turns != nil {
		pose.Rotation = sampled(c.turns[i].Value, pose.Rotation, c.started(i))
	}
	if c.shifts != nil {
		pose.Translation = sampled(c.shifts[i].Value, pose.Translation, c.started(i))
	}
	return pose
}

// loopPose returns the further pose that an object's loops give it.
func (c *columns) loopPose(i int) components.Pose {
	pose := neutralPose
	if c.loopScales != nil {
		pose.Scale = sampled(c.loopScales[i].Value, pose.Scale, c.loopScales[i].Start.Set)
	}
	if c.loopTurns != nil {
		pose.Rotation = components.Rotation{Axis: c.loopTurns[i].Axis, Degrees: float32(c.loopTurns[i].Value)}
	}
	if c.loopShifts != nil {
		pose.Translation = c.loopShifts[i].Value
	}
	return pose
}
