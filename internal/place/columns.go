package place

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/zorder"
)

// Columns are those of a batch that bear on how it looks. Those that it lacks are nil.
//
// A channel that was set after Animate ran has no sample yet: its clock has not
// started and its Value is zero. Until it has one, the stored value stands.
type Columns struct {
	Handles    []components.Handle
	Ranks      []zorder.Rank
	Surfaces   []components.Surface
	Transforms []components.Transform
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
	LoopShifts []components.LoopTranslate
	loopCells  []components.LoopCells

	Pivots    []components.Pivot
	Flips     []components.Flip
	Parents   []components.Parent
	clips     []components.Clip
	fixed     []components.Fixed
	samplings []components.Sampling
	tileMaps  []components.TileMap
	panels    []components.Panel
	texts     []components.Text
	shapes    []components.Shape
	depths    []components.Depth
	sortsByY  []components.SortByY
	Polygons  []world.Polygon

	parallaxes []components.Parallax
}

// Colored reports whether the objects were given colours.
func (c *Columns) Colored() bool { return c.colors != nil || c.fades != nil || c.loopColors != nil }

// HasSheets reports whether they play sprite sheets.
func (c *Columns) HasSheets() bool { return c.cells != nil || c.loopCells != nil }

// IsPosed reports whether more than a loop shifts them.
func (c *Columns) IsPosed() bool { return c.poses != nil || c.shifts != nil }

// IsComposite reports whether they are drawn in pieces.
func (c *Columns) IsComposite() bool { return c.tileMaps != nil || c.panels != nil }

// OnlyShifts reports whether [Columns.Corner] finds each object's place, unless its
// stored pose scales or turns it.
func (c *Columns) OnlyShifts() bool { return c.keepsShape() && c.parallaxes == nil }

func (c *Columns) keepsShape() bool {
	return c.scales == nil && c.turns == nil && c.loopScales == nil && c.loopTurns == nil
}

// HasLabels reports whether they have Text or Shape components.
func (c *Columns) HasLabels() bool { return c.texts != nil || c.shapes != nil }

// HasShapes reports whether they show shapes.
func (c *Columns) HasShapes() bool { return c.shapes != nil && c.texts == nil && c.Surfaces != nil }

// HasClips reports whether the objects have clips of their own.
func (c *Columns) HasClips() bool { return c.clips != nil }

// RepeatsPicture reports whether an object is known to show what the one before it does.
func (c *Columns) RepeatsPicture(i int) bool {
	if i == 0 || c.tileMaps != nil || c.HasSheets() {
		return false
	}
	a, b := &c.Surfaces[i], &c.Surfaces[i-1] // == would be a call
	return a.Source == b.Source && a.Slot == b.Slot && a.Blank == b.Blank && a.Spans == b.Spans
}

// Flip returns how an object is mirrored.
func (c *Columns) Flip(i int) components.Flip {
	if c.Flips == nil {
		return components.Flip{}
	}
	return c.Flips[i]
}

// optional returns an object's component, or nil if its batch lacks them.
func optional[T any](column []T, i int) *T {
	if column == nil {
		return nil
	}
	return &column[i]
}

func (c *Columns) position(i int) vec {
	return vec{x: float64(c.Transforms[i].X), y: float64(c.Transforms[i].Y)}
}

func (c *Columns) sampling(i int) components.Sampling {
	if c.samplings == nil {
		return components.SamplingSmooth
	}
	return c.samplings[i]
}

func (c *Columns) clip(i int) image.Rectangle {
	if c.clips == nil {
		return AllPixels
	}
	r := c.clips[i]
	x, y := float64(r.X), float64(r.Y)
	return Area{x, y, x + float64(r.W), y + float64(r.H)}.pixels()
}

func (c *Columns) started(i int) bool { return c.clocks != nil && c.clocks[i].Start.Set }

// sampled returns a channel's value, or the stored one if it has no sample yet.
func sampled[T comparable](value, stored T, started bool) T {
	if !started && value == *new(T) {
		return stored
	}
	return value
}

// Color returns an object's own colour, as its channels have it.
func (c *Columns) Color(i int) components.Color {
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

func (c *Columns) storedPose(i int) *components.Pose {
	if c.poses == nil {
		return &neutralPose
	}
	return &c.poses[i]
}

// pose returns an object's pose as its one-shot channels have it. The parts stay in registers, as a Pose would not.
func (c *Columns) pose(i int) (scale components.Vector, turn components.Rotation, shift components.Vector) {
	stored := c.storedPose(i)
	scale, turn, shift = world.ScaleOf(stored.Scale), world.RotationOf(stored.Rotation), stored.Translation
	if c.scales != nil {
		scale = sampled(c.scales[i].Value, scale, c.started(i))
	}
	if c.turns != nil {
		turn = sampled(c.turns[i].Value, turn, c.started(i))
	}
	if c.shifts != nil {
		shift = sampled(c.shifts[i].Value, shift, c.started(i))
	}
	return scale, turn, shift
}

// loopPose returns the further pose that an object's loops give it.
func (c *Columns) loopPose(i int) (scale components.Vector, turn components.Rotation, shift components.Vector) {
	scale = neutralPose.Scale
	if c.loopScales != nil {
		scale = sampled(c.loopScales[i].Value, scale, c.loopScales[i].Start.Set)
	}
	if c.loopTurns != nil {
		turn = world.RotationOf(components.Rotation{Axis: c.loopTurns[i].Axis, Degrees: float32(c.loopTurns[i].Value)})
	}
	if c.LoopShifts != nil {
		shift = c.LoopShifts[i].Value
	}
	return scale, turn, shift
}
