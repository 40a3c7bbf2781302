package surface

import (
	"maps"
	"slices"
	"sync"

	"example.com/maid/components"
)

// History finds out which drawings into slots matter, so that a second run of the same
// ticks can leave out the rest. A store without one draws everything.
//
// It knows a drawing by its tick and its slot, and keeps one only while some slot's
// pixels come from it.
type History struct {
	Tick int // which its owner keeps up to date

	blind, repeating bool
	latest           map[components.Slot]*change // of each slot that owes something to a drawing
	kept             Origins

	reading sync.Mutex // a system may pick on all workers
	needed  map[drawing]bool
	misled  bool
}

type drawing struct {
	tick int
	slot components.Slot
}

// change is a drawing or a copy, with the changes that its pixels come from.
type change struct {
	drawing
	isCopy, needed bool
	sources        []*change
}

// NewHistory returns one for a first run. In a blind one, nothing is drawn into any slot.
func NewHistory(blind bool) *History {
	return &History{blind: blind, latest: map[components.Slot]*change{}, needed: map[drawing]bool{}}
}

// Draws notes a drawing, and reports whether it is to be carried out. reads tells
// the slots that it depends on, which include its own unless it overwrites that.
func (h *History) Draws(slot components.Slot, reads func(components.Slot) bool) bool {
	if h == nil {
		return true
	}
	c := &change{drawing: drawing{h.Tick, slot}}
	if h.repeating {
		return h.needed[c.drawing]
	}
	for other, latest := range h.latest {
		if reads(other) {
			c.sources = append(c.sources, latest)
		}
	}
	h.latest[slot] = c
	return !h.blind
}

// Origins are the drawings that the slots' pixels come from at one time.
type Origins []*change

// Now returns the origins of all slots.
func (h *History) Now() Origins { return slices.Collect(maps.Values(h.latest)) }

// Keep asks for the slots as they were at one time, in place of those of an earlier call.
func (h *History) Keep(o Origins) { h.kept = o }

// Misled reports whether a blind run has read pixels that it did not draw, after which it may go another way.
func (h *History) Misled() bool { return h.misled }

// Repeat readies the history for the second run, which draws only what was read or kept.
func (h *History) Repeat() {
	h.need(h.kept...)
	h.repeating, h.latest, h.kept = true, nil, nil
}

func (h *History) need(changes ...*change) {
	for len(changes) > 0 {
		c := changes[len(changes)-1]
		changes = changes[:len(changes)-1]
		if c.needed {
			continue
		}
		if !c.isCopy {
			h.needed[c.drawing] = true
		}
		changes = append(changes, c.sources...)
		c.needed, c.sources = true, nil
	}
}

// lacks reports whether a slot's pixels may be wrong, since the run is blind.
func (h *History) lacks(slot components.Slot) bool {
	return h != nil && h.blind && h.latest[slot] != nil
}

func (h *History) read(slot components.Slot) {
	if h == nil || h.latest[slot] == nil {
		return
	}
	h.reading.Lock()
	defer h.reading.Unlock()
	h.misled = h.blind
	h.need(h.latest[slot])
}

func (h *History) overwritten(slot components.Slot) {
	if h != nil {
		delete(h.latest, slot)
	}
}

func (h *History) copied(from, to components.Slot) {
	if h == nil || h.latest[from] == nil {
		return
	}
	c := &change{isCopy: true, sources: []*change{h.latest[from]}}
	if under := h.latest[to]; under != nil {
		c.sources = append(c.sources, under)
	}
	h.latest[to] = c
}
