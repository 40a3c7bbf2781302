package raster

import "example.com/maid/components"

// Slots counts those that users name, and after them the engine's own, which hold text.
const Slots = components.Slots + 1024

// HasSlot reports whether a command can show a slot.
func HasSlot(slot components.Slot) bool { return slot >= 0 && slot < Slots }
