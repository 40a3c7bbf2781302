package components

// Start is when an animation began. The zero value has not begun: it is set by
// the first frame that draws the object.
type Start struct {
	At  Millis
	Set bool
}

// Anim is the clock that all one-shot channels of an object share. An object
// has it only while one of them runs.
type Anim struct{ Start Start }

// Detached lets an object's one-shot channels run without holding up a script's
// wait, and exempts them from being finished early. It goes when they end.
type Detached struct{}

// Timing places a one-shot channel on its object's [Anim] clock.
//
// A channel moves evenly from the object's stored value to its target, and
// stores the target when it ends. Its Value field is this frame's sample.
type Timing struct{ Delay, Duration int32 }

// Fade is the one-shot channel of an object's [Color].
type Fade struct {
	Timing
	To, Value ARGB
}

// ScaleTo is the one-shot channel of a [Pose]'s scale. With a target of 1, it grows an
// object whose Pose has no Scale from nothing.
type ScaleTo struct {
	Timing
	To, Value Vector
}

// RotateTo is the one-shot channel of a [Pose]'s rotation.
type RotateTo struct {
	Timing
	To, Value Rotation
}

// TranslateTo is the one-shot channel of a [Pose]'s translation.
type TranslateTo struct {
	Timing
	To, Value Vector
}

// Sheet is a grid of cells, each the size of the [Surface]'s source rectangle,
// which is cell 0. Numbers below 1 count as 1.
type Sheet struct{ Count, Columns int32 }

// Cells is the one-shot channel that plays a sprite sheet.
type Cells struct {
	Timing
	Sheet     Sheet
	ShowFirst bool  // during the delay, instead of nothing
	KeepLast  bool  // after the end, instead of nothing
	Value     int32 // the cell, or -1 for nothing
}

// Loop is the clock of one looping channel. A loop never ends and never changes
// a stored value. Its Value field is this frame's sample. With a period of 0 or
// less it does nothing.
type Loop struct {
	Period int32
	Start  Start
}

// LoopColor swings an object's colour to To and back.
type LoopColor struct {
	Loop
	To, Value ARGB
}

// LoopScale swings a further scale from 1 to To and back.
type LoopScale struct {
	Loop
	To, Value Vector
}

// LoopRotate spins an object about its anchor, one turn a period. Without an axis it spins clockwise.
type LoopRotate struct {
	Loop
	Axis  Vector
	Value int32 // whole degrees
}

// LoopTranslate swings an object out by To and back.
type LoopTranslate struct {
	Loop
	To, Value Vector
}

// LoopCells plays a sprite sheet over and over, one cell a period.
type LoopCells struct {
	Loop
	Sheet Sheet
	Value int32
}
