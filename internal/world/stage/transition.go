package stage

import (
	"image"
	"iter"

	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
)

// The slots that transitions draw their two pictures into.
const (
	OldSlot components.Slot = 36
	NewSlot components.Slot = 37
)

// Those that Go code starts have slots that no user names: two to draw in, and one each for the result.
const (
	firstGoScratch components.Slot = raster.FirstTransitionSlot
	FirstGoSlot                    = firstGoScratch + 2
	GoSlots                        = raster.FirstStorySlot - FirstGoSlot
)

// MaxTransitions bounds the work of a frame, each being several full pictures.
const MaxTransitions = 256

// TransitionKind says how a transition makes its picture.
type TransitionKind uint8

// The kinds. A blur has no new range: it smears the old one.
const (
	Crossfade TransitionKind = iota
	OpenBlinds
	LineBlur
	RadialBlur
)

// Transition changes from one range of objects to another, in a surface.
type Transition struct {
	components.Timing `stored:"timing"`
	Key               components.Handle `stored:"key"`
	Slot              components.Slot   `stored:"slot"`
	Old               components.Range  `stored:"old"`
	New               components.Range  `stored:"new"`
	Kind              TransitionKind    `stored:"kind"`
	Blinds            Blinds            `stored:"blinds"`
	// Of a blur.
	From Smear `stored:"from"`
	To   Smear `stored:"to"`

	Start   components.Start `stored:"start"`
	Elapsed int64            `stored:"elapsed"` // from 0 to Duration
	Over    bool             `stored:"over"`    // this is its last frame
}

// IsGos reports whether Go code has started the transition. The object of its key then comes and goes with it.
func (t *Transition) IsGos() bool { return t.Slot >= FirstGoSlot && t.Slot < FirstGoSlot+GoSlots }

// Scratch returns the slots that its two pictures are drawn into.
func (t *Transition) Scratch() (oldSlot, newSlot components.Slot) {
	if t.IsGos() {
		return firstGoScratch, firstGoScratch + 1
	}
	return OldSlot, NewSlot
}

// Progress scales how far the transition has come to the range 0 to whole.
func (t *Transition) Progress(whole int) int {
	if t.Over {
		return whole
	}
	return int(t.Elapsed * int64(whole) / int64(max(t.Duration, 1)))
}

// Smear is how far a blur reaches, and along what angle or from what centre.
type Smear struct {
	Length  int32 `stored:"length"`
	Degrees int32 `stored:"degrees"`
	X       int32 `stored:"x"`
	Y       int32 `stored:"y"`
}

// Smear returns how far the transition's blur has come.
func (t *Transition) Smear() Smear {
	from, to := t.From, t.To
	if t.Over {
		return to
	}
	whole := int64(max(t.Duration, 1))
	between := func(from, to int32) int32 {
		return int32((int64(from)*(whole-t.Elapsed) + int64(to)*t.Elapsed) / whole)
	}
	return Smear{
		Length: between(from.Length, to.Length), Degrees: between(from.Degrees, to.Degrees),
		X: between(from.X, to.X), Y: between(from.Y, to.Y),
	}
}

// Side is where a picture opens from.
type Side uint8

// The sides, as scripts number them.
const (
	Left Side = iota
	Right
	Top
	Bottom
	Sides
)

// Blinds open a rectangle in strips, each by a pixel a step. A wipe is one strip.
type Blinds struct {
	From      Side `stored:"from"`
	Strip     int  `stored:"strip"`     // pixels across; 0 for the whole rectangle
	Staggered bool `stored:"staggered"` // each strip starts a step after the one before
}

// Across returns a rectangle's length in the direction of opening.
func (b Blinds) Across(r image.Rectangle) int {
	if b.From >= Top {
		return r.Dy()
	}
	return r.Dx()
}

func (b Blinds) strip(r image.Rectangle) int {
	if b.Strip > 0 {
		return b.Strip
	}
	return max(b.Across(r), 1)
}

// Steps returns the step at which all of r is open.
func (b Blinds) Steps(r image.Rectangle) int {
	if b.Staggered {
		return b.strip(r) + (b.Across(r)-1)/b.strip(r)
	}
	return b.strip(r)
}

// Open yields the parts of r that are open at a step.
func (b Blinds) Open(r image.Rectangle, step int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		length, strip := b.Across(r), b.strip(r)
		for from := 0; from < length && step > 0; from += strip {
			if !yield(b.band(r, from, min(from+min(step, strip), length))) {
				return
			}
			if b.Staggered {
				step--
			}
		}
	}
}

// band returns the part of r between two distances from the opening side.
func (b Blinds) band(r image.Rectangle, near, far int) image.Rectangle {
	switch b.From {
	case Left:
		r.Min.X, r.Max.X = r.Min.X+near, r.Min.X+far
	case Right:
		r.Min.X, r.Max.X = r.Max.X-far, r.Max.X-near
	case Top:
		r.Min.Y, r.Max.Y = r.Min.Y+near, r.Min.Y+far
	default:
		r.Min.Y, r.Max.Y = r.Max.Y-far, r.Max.Y-near
	}
	return r
}
