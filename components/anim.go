package components

// Start is the time at which an animation began. Leave it zero: the first frame that draws the
// object sets it.
type Start struct {
	At  Millis
	Set bool
}

// Anim is the clock that the one-shot channels of an object share. The world adds it with the first
// of them, and removes it with the last.
type Anim struct{ Start Start }

// Detached keeps a script's wait from waiting for an object's one-shot channels, and its finish
// from ending them early. It is removed when they end.
type Detached struct{}

// Timing says when a one-shot channel runs, in milliseconds.
//
// The channel goes from the object's own value to its target, To. At the end the target becomes the
// object's own value, and the channel is removed. The engine sets the channel's Value to where it
// is in the present frame.
type Timing struct{ Delay, Duration int32 }

// Fade changes an object's [Color] over time, with its alpha.
type Fade struct {
	Timing
	To, Value ARGB
}

// ScaleTo changes the scale of an object's [Pose] over time. To grow an object from nothing, give
// it an empty Pose and a target of 1.
type ScaleTo struct {
	Timing
	To, Value Vector
}

// RotateTo changes the rotation of an object's [Pose] over time.
type RotateTo struct {
	Timing
	To, Value Rotation
}

// TranslateTo slides an object, by changing the translation of its [Pose] over time. Its
// [Transform] stays as it is.
type TranslateTo struct {
	Timing
	To, Value Vector
}

// Sheet describes a sprite sheet. Cell 0 is the Source of the object's [Surface], and the others
// follow it in rows, with the same size. A Count or Columns below 1 counts as 1.
type Sheet struct{ Count, Columns int32 }

// Cells plays a sprite sheet once. The object shows nothing before and after that, unless you set
// ShowFirst and KeepLast.
type Cells struct {
	Timing
	Sheet     Sheet
	ShowFirst bool  // shows the first cell up to and including the end of the delay
	KeepLast  bool  // shows the last cell after the end
	Value     int32 // the cell, or -1 for nothing
}

// Loop is the clock of a looping channel, whose Period is in milliseconds. A loop runs until you
// remove it, and never changes the object's own values. The engine sets its Value to where it is in
// the present frame. With a Period of 0 or less, it does nothing.
type Loop struct {
	Period int32
	Start  Start
}

// LoopColor swings an object's colour to To and back.
type LoopColor struct {
	Loop
	To, Value ARGB
}

// LoopScale swings an object's size to To times its own, and back.
type LoopScale struct {
	Loop
	To, Value Vector
}

// LoopRotate spins an object about its [Pivot] or its anchor, once in each period. Without an Axis
// it spins clockwise.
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
