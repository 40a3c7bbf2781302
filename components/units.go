package components

// Handle names an object. Higher handles are drawn on top, unless a [Depth] says otherwise.
type Handle int32

// Slot is the number of a place for a picture, from 0 to Slots-1. Leave slot 0 empty, so that a
// [Surface] that names no slot is a plain box.
type Slot int32

// Slots is the number of surface slots.
const Slots = 1000

// Valid reports whether s names a surface slot.
func (s Slot) Valid() bool { return s >= 0 && s < Slots }

// Millis is a time on the frame clock. It wraps at 32 bits.
type Millis uint32

// Range is the handles from First up to, but not including, First+Count.
type Range struct {
	First Handle
	Count int32
}

// Contains reports whether h is in the range.
func (r Range) Contains(h Handle) bool {
	return h >= r.First && int64(h) < int64(r.First)+int64(r.Count)
}

// Rules selects how objects turn into pixels.
type Rules uint8

const (
	// SceneRules are made for writing scenes: a coloured object on an empty
	// slot is a fill, a size of 0 is the whole surface, unscaled objects land on
	// whole pixels, and each frame starts from a cleared canvas.
	SceneRules Rules = iota
	// AGERules follow the original engine, which does none of that.
	AGERules
)

// String returns "scene" or "age".
func (r Rules) String() string {
	if r == AGERules {
		return "age"
	}
	return "scene"
}
