// Package stage holds what a script has asked of the frames to come, beside its
// objects: where to draw, when to clear, and the transitions that run.
package stage

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/maid/components"
)

// Stage is a resource of the world.
type Stage struct {
	Orders      `stored:"orders"`
	Pending     Pending      `stored:"pending"`
	Transitions []Transition `stored:"transitions"` // by ascending key
	// CopyClear makes copying store clear texels too, as later revisions of AGE do.
	CopyClear bool `stored:"copyClear"`
}

// StoredName names it in a snapshot.
func (*Stage) StoredName() string { return "stage" }

// Orders stand until the script gives others.
type Orders struct {
	Target      components.Slot `stored:"target"` // or Canvas
	Auto        bool            `stored:"auto"`   // ticks compose without being asked
	Blocks      int             `stored:"blocks"` // open statement blocks, which suspend Auto
	ClearFrames bool            `stored:"clearFrames"`
	ClearRanges bool            `stored:"clearRanges"`
	Backdrop    components.RGB  `stored:"backdrop"`
}

// Pending is what holds only until a frame has dealt with it.
type Pending struct {
	Change Change `stored:"change"`
	Clear  bool   `stored:"clear"`  // the canvas, when it is next drawn on
	Finish bool   `stored:"finish"` // the one-shot channels
}

// Change says how much has changed since the canvas was composed.
type Change uint8

// The changes, each of which includes those before it.
const (
	Unchanged         Change = iota
	ChangedObjects           // or surfaces, so that Resolve can tell where it shows
	ChangedEverywhere        // such as the backdrop
)

// Note records a change.
func (s *Stage) Note(c Change) { s.Pending.Change = max(s.Pending.Change, c) }

// Reset withdraws all that a script has asked.
func (s *Stage) Reset(rules Rules) {
	*s = Stage{
		Orders:      Orders{Target: Canvas, Auto: true, ClearFrames: rules.Clears},
		Pending:     Pending{Change: ChangedEverywhere},
		CopyClear:   s.CopyClear,
		Transitions: slices.DeleteFunc(s.Transitions, func(t Transition) bool { return !t.IsGos() }),
	}
}

// Queue adds a transition, in place of any with its key.
func (s *Stage) Queue(t Transition) error {
	at, found := slices.BinarySearchFunc(s.Transitions, t.Key, func(other Transition, key components.Handle) int {
		return cmp.Compare(other.Key, key)
	})
	switch {
	case found:
		s.Transitions[at] = t
	case len(s.Transitions) == MaxTransitions:
		return fmt.Errorf("the queue is at its limit of %d transitions", MaxTransitions)
	default:
		s.Transitions = slices.Insert(s.Transitions, at, t)
	}
	return nil
}

// InTransition reports whether a transition has yet to reach its last frame.
func (s *Stage) InTransition() bool {
	return slices.ContainsFunc(s.Transitions, func(t Transition) bool { return !t.Over })
}

// Check refuses a stage that no script could have set up.
func (s *Stage) Check() error {
	if s.Target != Canvas && !s.Target.Valid() {
		return fmt.Errorf("the target %d is no slot", s.Target)
	}
	if len(s.Transitions) > MaxTransitions {
		return fmt.Errorf("there are more than %d transitions", MaxTransitions)
	}
	for _, t := range s.Transitions {
		if !t.Slot.Valid() && !t.IsGos() || t.Elapsed < 0 || t.Elapsed > int64(max(t.Duration, 1)) {
			return fmt.Errorf("transition %d is out of range", t.Key)
		}
	}
	return nil
}

// Request is what the script asks of one tick's frame. The zero value asks nothing.
type Request struct {
	Present bool   // compose the canvas, changed or not
	Pause   bool   // the script is in a wait during which Auto rests
	Effect  Filter // if it has a kind, it paints the canvas in place of the objects
}

// HasEffect reports whether an effect takes the tick's frame.
func (r *Request) HasEffect() bool { return r.Effect.Kind != NoFilter }

// MayCompose reports whether a tick composes the canvas, given a reason to.
func (s *Stage) MayCompose(r *Request) bool {
	automatic := s.Auto && s.Blocks == 0 && !r.Pause
	return !r.HasEffect() && (r.Present || automatic)
}
