package graphics

import (
	"cmp"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Pattern is a way of opening a picture in strips, as scripts number them.
type Pattern int32

// The first pattern of each kind. The next three open from the other sides.
const (
	Wipe = iota * Pattern(stage.Sides)
	Blinds
	StaggeredBlinds
	PatternLimit // is above every pattern
)

// Blinds returns the pattern with strips of some width.
func (p Pattern) Blinds(strip int) stage.Blinds {
	b := stage.Blinds{From: stage.Side(p) % stage.Sides, Staggered: p >= StaggeredBlinds}
	if p >= Blinds {
		b.Strip = strip
	}
	return b
}

// QueueTransition adds a transition in place of any with its key, and makes its slot a target.
func (s *Service) QueueTransition(by service.Caller, t stage.Transition) error {
	by.Pay(surfaceSteps)
	if err := s.stage.Queue(t); err != nil {
		return err
	}
	kind := cmp.Or(s.surfaces.Info(stage.OldSlot).Kind, surface.AlphaTarget)
	if !s.isEmpty(t.Slot) && s.surfaces.Info(t.Slot).Kind == kind {
		return nil
	}
	return s.Create(by, t.Slot, cmp.Or(s.surfaces.Size(t.Slot), s.core.Config.Size), kind)
}

// DropTransitions takes some of the script's transitions out of the queue.
func (s *Service) DropTransitions(hasKey func(components.Handle) bool) {
	before := len(s.stage.Transitions)
	s.stage.Transitions = slices.DeleteFunc(s.stage.Transitions, func(t stage.Transition) bool {
		return !t.IsGos() && hasKey(t.Key)
	})
	if len(s.stage.Transitions) < before {
		s.stage.Note(stage.ChangedEverywhere)
	}
}
