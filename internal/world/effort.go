package world

import "example.com/maid/components"

// Effort counts the work on objects that takes far longer than a usual edit. It
// goes by what was asked alone, never by what is cached, so scripts can pay for it.
type Effort struct {
	Moves int64 // of an object to other components
	Jumps int64 // to a distant handle, in a world too large for a processor's caches
	Paid  int64 // for them so far, in steps
	Drew  bool  // some objects into a target, in this tick
	last  components.Handle
}

// visit notes that an object is looked up.
func (w *Core) visit(h components.Handle) {
	const largeWorld, near = 1 << 17, 256
	e := &w.Effort
	if distance := int64(h) - int64(e.last); max(distance, -distance) > near && w.order.Len() > largeWorld {
		e.Jumps++
	}
	e.last = h
}
