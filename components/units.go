package components

// Handle names an object and is its depth: higher handles are drawn on top.
type Handle int32

// Slot names a surface, from 0 to Slots-1.
type Slot int32

// Slots is the number of surface slots.
const Slots = 1000

// Valid reports whether s names a surface slot.
func (s Slot) Valid() bool { return s >= 0 && s < Slots }

// Millis is a time on the frame clock. It wraps at 32 bits.
type Millis uint32
